"""No two foes share a name, and no name in sight depends on a hidden one."""

import random

import pytest

from rules.easyplay.views.table import table
from rules.views.tokens import Token, told_apart
from tests.rules.easyplay.battles import Battle


def add(battle, name="Ogre", **fields):
    return battle.do("add-foes", name=name, **fields)


def key_of(battle, name):
    return next(foe.id for foe in battle.scene.foes.values() if foe.name == name)


def test_a_hidden_foe_takes_a_letter_and_then_the_next_number():
    battle = add(add(Battle()), hidden=True)
    assert battle.names == ["orc", "Ogre", "Ogre A"]
    battle.do("edit-foe", foe=key_of(battle, "Ogre A"), name="Ogre A")
    assert battle.names == ["orc", "Ogre", "Ogre 2"]


def test_a_hidden_foe_yields_its_name_to_one_in_sight():
    assert add(add(Battle(), hidden=True)).names == ["orc", "Ogre B", "Ogre"]


@pytest.mark.parametrize("command", ["edit-foe", "disguise"])
@pytest.mark.parametrize(("hidden", "names"), [(True, ["Ogre", "Ogre B"]), (False, ["Ogre 2", "Ogre"])])
def test_a_typed_name_that_is_taken(command, hidden, names):
    assert add(Battle(), hidden=hidden).do(command, foe="orc", name="Ogre").names == names


@pytest.mark.parametrize("seed", range(10))
def test_names_stay_apart_whatever_the_guide_does(seed):
    rng, battle = random.Random(seed), Battle(start=False)
    for number in range(25):
        name, hidden = rng.choice(["Ogre", "Ogre 1", "Ogre 2", "Ogre A"]), rng.random() < 0.5
        foe = rng.choice(list(battle.scene.foes.values()))
        match rng.randrange(3):
            case _ if number == 12:
                battle.do("start", as_listed=True)
            case 0:
                add(battle, name, hidden=hidden, number=rng.randint(1, 2))
            case 1:
                battle.do("edit-foe", foe=foe.id, name=rng.choice([name, foe.name]), hidden=hidden)
            case 2:
                battle.do("disguise", foe=foe.id, name="" if foe.true_name else name)
        assert len(set(battle.names)) == len(battle.names), battle.names


def test_tokens_that_would_read_alike_take_a_second_letter():
    battle = add(add(Battle(orc=None), "", number=2), "", role="sniper")
    assert [token.initials for token in table(battle.scene, guide=True).foes.tokens] == ["St1", "S2", "Sn1"]


def initials(*names, hidden=()):
    alike = {"status": "up", "standing": True, "is_hero": False, "at": None}
    tokens = [Token(id=name, name=name, hidden=name in hidden, **alike) for name in names]
    return [token.initials for token in told_apart(tokens)]


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["Rancor", "Raider Captain", "Sniper"], ["Rn", "RC", "Sn"]),
        (["Kai", "Kael", "Kira"], ["K1", "Ke", "Ki"]),
        (["Dust Raider 1", "Dust Rat 1", "Dust Rat 2"], ["DR1", "Du1", "D2"]),
        (["X", "The X", "X 1"], ["X2", "X3", "X1"]),
    ],
)
def test_no_two_tokens_of_a_side_read_alike(names, expected):
    assert initials(*names) == expected


def test_a_hidden_foe_changes_no_other_token():
    assert initials("Rancor", "Raider", hidden=["Rancor"]) == ["Rn", *initials("Raider")]

"""Players get a disguised foe's numbers, but no word that names its tier, role or trait."""

import re

import pytest

from rules.easyplay.foes.roles import ROLES
from rules.easyplay.foes.tiers import TIERS
from tests.cast import Cast
from tests.rules.intrepid.cast import EventCast
from tests.rules.quickstart.squad import Squad
from tests.tools.forms import form_values
from tests.tools.reading import answer, ok, questions, refusal, strike, unbolded

TELLING = re.compile(
    "Minion|Standard|Elite|Boss|Brute|Sniper|Disrupt|Protect|Commander|Swarm|Hard Target|Frenzy|Tier Mod"
    "|in the open|escalates|Apex"
)


def beggars(cast, tier, role, number=1):
    """Alone against the party, in a fight that was made from a template."""
    fight = cast.prepare("apex-boss-fight")
    for foe in cast.scene(fight).foes:
        cast.guide.do("remove", fight, target=foe)
    cast.guide.do("add-foes", fight, tier=tier, role=role, number=number)
    for n, foe in enumerate(foes := list(cast.scene(fight).foes)):
        cast.guide.do("disguise", fight, foe=foe, name=f"Beggar {n}")
    return fight, foes[0]


@pytest.mark.parametrize(
    ("tier", "role"), [*zip([*TIERS, "elite", "boss"], ROLES, strict=True), ("boss", "brute")]
)
def test_a_disguised_foe_attacks_and_is_attacked(cast, dice, tier, role):
    fight, foe = beggars(cast, tier, role, 3)
    seen = []

    def look():
        draft = {"by": cast.bram, "ability": "attack", "target": foe}
        seen.extend(
            page.text for page in (cast.owner.get("fight", fight, **draft), cast.owner.get("history"))
        )

    dice += [1, 20, 20]
    cast.guide.do("start", fight)
    if role == "protector":
        cast.guide.do("set-effect", fight, target=foe, effect="off-duty", on=True)
    look()
    dice += [2] * 9
    ok(cast.owner.send("act", by=cast.bram, ability="attack", target=foe))
    cast.guide.do("next-phase", fight)
    for n in range(3):
        ok(strike(cast, fight, f"Beggar {n}", cast.bram))
    look()
    ok(answer(cast.owner, questions(cast)[cast.bram]))
    look()
    assert "Bram is hit by Beggar 0" in unbolded(seen[-1])
    assert TELLING.findall("".join(seen)) == []


def test_the_numbers_stay_and_the_guide_keeps_the_labels(cast, dice):
    fight, foe = beggars(cast, "elite", "brute")
    cast.guide.do("start", fight, as_listed=True)
    dice += [19, 2, 2]
    cast.owner.do("act", fight, by=cast.bram, ability="attack", target=foe)
    cast.guide.do("next-phase", fight)
    ok(strike(cast, fight, "Beggar 0", cast.bram))
    ok(answer(cast.owner, questions(cast)[cast.bram]))
    told = ok(cast.owner.get("history"))
    assert "Bram misses Beggar 0" in told
    assert "Bram takes 8 damage" in told
    assert re.search(r"Damage 8 .{0,40}Elite.{0,10}Brute", ok(cast.guide.get("fight", fight, by=foe)))


def test_neither_an_escalation_nor_a_refusal_names_a_disguised_boss(cast, dice):
    fight, foe = beggars(cast, "boss", "")
    cast.guide.do("correct-talents", hero=cast.bram, talents=["lethal-strike"])
    cast.guide.do("add-item", kind="light-melee", holder=cast.bram)
    cast.guide.do("start", fight, as_listed=True)
    said = refusal(cast.owner.send("act", by=cast.bram, ability="lethal-strike", target=foe))
    assert said == "Beggar 0 cannot be dropped that way."
    cast.guide.do("damage", fight, target=foe, amount=30)
    dice.append(15)
    ok(answer(cast.guide, questions(cast)[None]))
    assert "escalates" in ok(cast.guide.get("history"))
    assert TELLING.findall(ok(cast.owner.get("history"))) == []


@pytest.mark.parametrize("game", [Cast, Squad, EventCast])
def test_editing_a_disguised_foes_name_changes_the_true_one(db, game):
    cast = game()
    fight = cast.start()
    foe = next(iter(cast.scene(fight).foes.values()))
    cast.guide.do("disguise", fight, foe=foe.id, name="Beggar")
    form = form_values(cast.guide.get("command", "edit-foe", fight=fight, foe=foe.id), "command-form")
    assert form["name"] == foe.name
    ok(cast.guide.send("edit-foe", **form | {"name": "Ashen Regent"}))
    edited = cast.scene(fight).foes[foe.id]
    assert (edited.name, edited.true_name) == ("Beggar", "Ashen Regent")
    assert "Ashen" not in cast.owner.get("fight", fight).text + cast.owner.get("history").text

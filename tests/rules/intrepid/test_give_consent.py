import pytest

from tests.fixtures import Admin
from tests.rules.intrepid.cast import SCOUT
from tests.tools.reading import last, ok, redo, refusal, undo

CONSENTS = pytest.mark.parametrize(
    ("command", "field"), [("allow-attacks", "pvp"), ("accept-consequence", "accepts")]
)
REFUSED = "Only Kai’s player can give that consent"


@pytest.fixture
def fight(cast):
    return cast.start(lasting="Captured")


def given(cast, fight, field):
    return getattr(cast.scene(fight).heroes[cast.kai], field)


@CONSENTS
def test_only_its_owner_undoes_a_withdrawal(cast, fight, command, field):
    cast.guide.do("damage", target=cast.lia, amount=1)
    for on in (True, False):
        cast.owner.do(command, hero=cast.kai, on=on)
    assert cast.guide.sees("fight", fight)["undo"].back.text == "Lia takes 1 damage."
    assert REFUSED in refusal(undo(cast), status=403)
    assert not given(cast, fight, field)
    ok(undo(cast, by=cast.owner))
    assert given(cast, fight, field)


@CONSENTS
def test_a_redo_does_not_give_it_again(cast, fight, command, field):
    cast.owner.do(command, hero=cast.kai, on=True)
    ok(undo(cast, by=cast.owner))
    assert REFUSED in refusal(redo(cast), status=403)
    assert not given(cast, fight, field)


@CONSENTS
def test_the_guide_can_withdraw_it_but_not_give_it(cast, fight, command, field):
    cast.owner.do(command, hero=cast.kai, on=True)
    ok(cast.guide.send(command, hero=cast.kai))
    assert REFUSED in refusal(cast.guide.send(command, hero=cast.kai, on="on"), status=403)
    assert REFUSED in refusal(undo(cast, last(cast)), status=403)
    assert not given(cast, fight, field)


def test_the_guide_speaks_for_a_hero_with_no_player(cast):
    hero = cast.guide.do("create-hero", name="Max", **SCOUT).created("hero")
    ok(cast.guide.send("allow-attacks", hero=hero, on="on"))
    assert cast.hero(hero).pvp


def test_the_admin_does_not_give_it(cast):
    kai = cast.campaign.characters.get(key=cast.kai)
    assert REFUSED in ok(Admin().save(kai, {"pvp": "on"}))
    assert not cast.hero(cast.kai).pvp


def test_heroes_who_consent_are_offered_as_targets_after_the_hostiles(cast, fight):
    def offered(person):
        return [each.figure.name for each in person.sees("fight", fight)["view"].targets]

    cast.owner.do("allow-attacks", hero=cast.kai, on=True)
    assert (offered(cast.other)[2:], offered(cast.owner)[2:]) == (["Kai"], [])
    cast.other.do("allow-attacks", hero=cast.lia, on=True)
    for name in ("Droid 1", "Droid 2"):
        cast.guide.do("remove", fight, target=cast.foe(fight, name))
    assert "Attack Lia" in ok(cast.owner.get("fight", fight))
    assert "Attack Kai" in ok(cast.other.get("fight", fight))

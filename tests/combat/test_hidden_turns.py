"""The Enemy Phase, when some of those who act in it are hidden."""

import re

import pytest

from tests.cast import Cast
from tests.places.dungeons import dungeon
from tests.rules.intrepid.cast import DROID, EventCast
from tests.rules.quickstart.squad import Squad
from tests.tools.reading import ok


@pytest.fixture
def ambush(cast):
    """The Enemy Phase of an Ogre, with a Lurker that is hidden."""
    fight = cast.prepare("")
    cast.guide.do("add-foes", fight, name="Ogre")
    cast.guide.do("add-foes", fight, name="Lurker", hidden=True)
    cast.guide.do("start", fight, as_listed=True)
    cast.guide.do("next-phase", fight)
    return fight


def what_players_see(cast, fight):
    page = cast.owner.get("fight", fight).text
    return re.findall(r'id="waiting">.*?</p>|id="(?:roster-foes|log)".*?</section>', page, re.DOTALL)


def test_players_cannot_tell_that_every_foe_in_sight_has_acted(cast, ambush):
    before = what_players_see(cast, ambush)
    cast.guide.do("end-turn", ambush, by=cast.foe(ambush, "Ogre"))
    assert what_players_see(cast, ambush) == before
    assert "The Guide is moving <b>the foes</b>" in before[0]


def test_the_guide_is_told_whom_the_phase_waits_for(cast, ambush):
    assert "Your move : 2 foes to act." in ok(cast.guide.get("fight", ambush))
    cast.guide.do("end-turn", ambush, by=cast.foe(ambush, "Ogre"))
    page = ok(cast.guide.get("fight", ambush))
    assert "Only hidden foes are left to act." in page
    assert "Lurker They lie low: next phase" in page


def test_a_phase_of_hidden_foes_alone_is_not_announced(cast, ambush):
    cast.guide.do("damage", ambush, target=cast.foe(ambush, "Ogre"), amount=12)
    for _ in range(2):
        cast.guide.do("next-phase", ambush)
    assert "Round 2: Enemy Phase" in ok(cast.guide.get("fight", ambush))
    page = cast.owner.get("fight", ambush)
    assert "Round 2: Enemy Phase" not in ok(page)
    assert 'aria-current="step"' not in page.text
    assert "No foe is left standing. Over to the Guide." in ok(page)


@pytest.mark.parametrize(
    ("game", "foe"),
    [(Cast, {"name": "Ogre"}), (Squad, {"kind": "dust-raider"}), (EventCast, {"name": "Droid"} | DROID)],
)
def test_players_are_not_told_that_they_have_won_while_a_foe_stands_in_the_fog(db, game, foe):
    cast = game()
    guide, key = cast.guide, dungeon(cast.campaign)
    guide.do("add-foes", key, at=(14, 2), **foe)
    if game is EventCast:
        guide.do("add-foes", key, at=(4, 2), **foe | {"name": "Scout"})
    guide.do("open-place", key)
    fight = guide.do("begin-fight", key, foes=list(cast.scene(key).foes)).created("fight")
    if game is EventCast:  # with one that has fallen in sight
        guide.do("declare", fight, mode="damage")
        guide.do("start", fight)
        guide.do("damage", fight, target=cast.foe(fight, "Scout"), amount=99)
    page = ok(cast.owner.get("fight", fight))
    assert re.search("No (foe|hostile) is in sight. Waiting for", page)
    assert not re.search("left standing|left to attack", page)

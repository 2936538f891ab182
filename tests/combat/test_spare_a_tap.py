"""What a table would otherwise do one press at a time."""

import re

import pytest

from tests.cast import Cast
from tests.rules.intrepid.cast import EventCast
from tests.rules.quickstart.squad import Squad
from tests.tools.reading import configure, last, ok, questions, refusal, undo

every_game = pytest.mark.parametrize("game", [Cast, Squad, EventCast])


def dash_and_walk(cast, short=0):
    """Bram spends his Action on a Dash, and walks all of its paces but `short`."""
    fight = cast.prepare("", map=True)
    cast.guide.do("add-foes", fight)
    cast.guide.do("set-map", fight, width=30, height=12)
    cast.guide.do("place", fight, target=cast.bram, to=(0, 5))
    cast.guide.do("start", fight, as_listed=True)
    cast.owner.do("act", fight, by=cast.bram, ability="dash")
    paces = cast.owner.sees("fight", fight)["view"].budget["paces"]
    cast.owner.do("act", fight, by=cast.bram, ability="move", to=(paces - short, 5))
    return fight


def test_a_turn_with_nothing_left_ends_by_itself_and_one_undo_opens_it(cast):
    fight = dash_and_walk(cast)
    assert cast.scene(fight).heroes[cast.bram].turn.ended
    ok(undo(cast))
    bram = cast.scene(fight).heroes[cast.bram]
    assert (bram.turn.open, bram.at) == (True, (0, 5))


def test_a_turn_with_a_pace_left_stays_open(cast):
    assert cast.scene(dash_and_walk(cast, short=1)).heroes[cast.bram].turn.open


def test_the_guide_can_have_every_turn_wait(cast):
    configure(cast, options={"end_spent": False})
    assert cast.scene(dash_and_walk(cast)).heroes[cast.bram].turn.open


def test_in_quickstart_a_swift_action_that_can_be_used_keeps_the_turn_open(db):
    squad = Squad()
    fight = squad.start()
    # Bram's Target Optics would serve no attack, so his turn does not wait for it.
    for player, hero in ((squad.owner, squad.bram), (squad.other, squad.wren)):
        for posture in ("crouched", "standing"):
            player.do("act", fight, by=hero, ability="posture", choice=posture)
        assert squad.scene(fight).fight.phase == squad.wren
    squad.other.do("act", fight, by=squad.wren, ability="mutate", choice="rock-skin")
    assert squad.scene(fight).fight.phase in squad.scene(fight).foes


def test_a_hostiles_phase_with_nobody_in_it_is_passed_over(db):
    event = EventCast()
    fight = event.start()
    for foe in event.scene(fight).foes:
        event.guide.do("damage", fight, target=foe, amount=999)
    assert "mode=orders" not in event.guide.get("fight", fight).text
    ok(event.guide.send("next-phase", fight=fight))
    assert event.scene(fight).fight.stamp == "2-heroes"
    ok(undo(event))
    assert event.scene(fight).fight.stamp == "1-heroes"


@pytest.mark.parametrize("game", [Cast, Squad])
def test_a_called_check_ticks_nobody_and_is_dismissed_for_all_at_once(db, game):
    cast = game()
    boxes = re.findall(r'<input[^>]*name="heroes"[^>]*>', cast.guide.get("command", "call-check").text)
    assert ["checked" in box for box in boxes] == [False, False]
    cast.guide.do("call-check", heroes=[cast.bram, cast.wren])
    assert "Dismiss all 2 checks" in ok(cast.guide.get("party"))
    first, second = (row.key for row in questions(cast).values())
    assert cast.owner.post("drop", first, also=[second]).status_code == 403
    ok(cast.guide.post("drop", first, also=[second]))
    assert not questions(cast)
    assert not any(line.roll for entry in cast.campaign.entries.all() for line in entry.told)


@every_game
def test_several_heroes_join_in_one_step(db, game):
    cast = game()
    heroes = list(cast.scene().heroes)
    fight = cast.guide.do("prepare").created("fight")
    assert refusal(cast.guide.send("join", fight=fight), "heroes") == "Pick at least one."
    ok(cast.guide.send("join", fight=fight, heroes=heroes))
    assert cast.scene(fight).party == heroes
    ok(undo(cast))
    ok(cast.guide.send("join", fight=fight, hero=heroes[1]))
    assert cast.scene(fight).party == heroes[1:]


def test_a_player_cannot_bring_anothers_hero_along(db):
    event = EventCast()
    fight = event.start()
    event.guide.do("remove", fight, target=event.lia)
    assert event.owner.send("join", fight=fight, hero=event.kai, heroes=[event.lia]).status_code == 403


def test_only_a_template_comes_with_terrain(cast):
    painted = [
        list(cast.scene(cast.prepare(each, map=True)).board.painted()) for each in ("", "light-skirmish")
    ]
    assert [bool(each) for each in painted] == [False, True]


@every_game
def test_a_reward_can_be_items(db, game):
    cast = game()
    fight = cast.start()
    assert "at most" in refusal(cast.guide.send("finish", fight=fight, items="x" * 200), "items")
    ok(cast.guide.send("finish", fight=fight, items="The abbot’s key, healing salve,"))
    salve = ("healing-salve", "") if game is Cast else ("other", "healing salve")
    assert [(item.kind, item.name) for item in cast.scene().stash] == [("other", "The abbot’s key"), salve]
    assert "The abbot’s key for the party’s stash." in [line.text for line in last(cast).told]
    ok(undo(cast))
    assert not cast.scene().stash

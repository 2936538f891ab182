from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from campaigns.absence import deadlines, overdue
from campaigns.models import Campaign, Pulse, Wait
from campaigns.play import table
from campaigns.turns import clock
from tests.campaigns.absence.test_standing_answers import told
from tests.campaigns.computer.stepping import hand_over, let_it_play
from tests.rules.intrepid.cast import EventCast
from tests.rules.quickstart.squad import Squad
from tests.tools.forms import form_values
from tests.tools.reading import answer, ok, questions, strike

pytestmark = pytest.mark.django_db


def allow(cast, minutes=60, *, turns=True):
    values = form_values(cast.guide.get("settings")) | {"patience": minutes, "plays_for_absent": turns}
    assert cast.guide.client.post(cast.guide.url("settings"), values).status_code == 302


def go_by(minutes=61, **whose):
    earlier = timedelta(minutes=minutes)
    Wait.objects.filter(**whose).update(since=F("since") - earlier, deadline=F("deadline") - earlier)


def wait_out(minutes=61, die=lambda sides: 1, **whose):
    go_by(minutes, **whose)
    overdue.step_in_for_the_absent(die)


def awaited(cast):
    return sorted(cast.campaign.waits.values_list("what", "hero"))


def undo(person):
    return ok(person.post("undo", person.sees("history")["undo"].back.key))


@pytest.fixture
def asked(cast, fight):
    cast.guide.do("next-phase", fight)
    ok(strike(cast, fight, "Standard 1", cast.bram))


def test_it_is_off_at_first_and_counts_from_when_it_is_turned_on(cast, asked):
    wait_out(100_000)
    allow(cast, turns=False)
    wait_out(59)
    assert list(questions(cast)) == [cast.bram]
    go_by(2)
    clock.tick()
    assert questions(cast) == {}
    assert "Time is up, so the computer answers for Bram: " in told(cast)


def test_the_table_shows_a_heros_deadline_and_only_the_guide_sees_their_own(cast, fight):
    allow(cast)
    due = Wait.objects.get(hero=cast.bram).deadline
    assert f'data-deadline="{int(due.timestamp())}"' in cast.other.pushed("fight", fight)
    cast.guide.do("next-phase", fight)
    assert "data-deadline" in cast.guide.pushed("fight", fight)
    assert "data-deadline" not in cast.other.pushed("fight", fight)


def test_turning_it_off_ends_the_deadlines(cast, asked):
    allow(cast)
    allow(cast, 0)
    assert not Wait.objects.exclude(deadline=None)


def test_it_rolls_for_real_dice_and_covers_that_wait_alone(cast, fight, asked):
    cast.owner.post("preferences", own_dice="on")
    allow(cast)
    wait_out()
    assert (questions(cast), cast.hero(cast.bram).hp, cast.scene().world.companions) == ({}, 19, [])
    ok(strike(cast, fight, "Standard 2", cast.bram))
    wait_out(0)
    assert list(questions(cast)) == [cast.bram]


def test_with_answers_only_a_turn_waits(cast, fight):
    allow(cast, turns=False)
    wait_out(100_000)
    assert len(awaited(cast)) == 2


def test_a_turn_is_played_with_no_consumables(cast, fight):
    cast.guide.do("add-item", holder=cast.bram, kind="healing-salve")
    cast.guide.do("damage", target=cast.bram, amount=21)
    cast.owner.post("preferences", own_dice="on")
    items = cast.hero(cast.bram).items
    allow(cast)
    wait_out(hero=cast.bram, die=lambda sides: min(sides, 15))
    assert (awaited(cast), cast.hero(cast.bram).items) == ([("turn", cast.wren)], items)
    assert "Bram hits" in told(cast)
    assert told(cast).count("Time is up") == 1
    assert "The computer, " in ok(cast.other.get("history"))


def test_the_guide_undoes_just_that_turn_and_it_is_not_played_again_at_once(cast, fight):
    allow(cast)
    cast.other.do("damage", target=cast.wren, amount=1)
    before = cast.scene(fight)
    wait_out(hero=cast.bram, die=lambda sides: min(sides, 15))
    assert "plays Bram’s turn" in undo(cast.guide)
    wait_out(59)
    now = cast.scene(fight)
    assert (now.heroes, now.foes) == (before.heroes, before.foes)
    wait_out(2, hero=cast.bram)
    assert "plays Bram’s turn" in told(cast)


def test_whoever_acts_gets_the_whole_time_again(cast, fight):
    allow(cast)
    go_by(59)
    ok(cast.owner.send("roll-dice", dice="d20", by=cast.bram))
    wait_out(2)
    assert awaited(cast) == [("turn", cast.bram)]


def test_of_two_workers_one_does_it(cast, fight, monkeypatch):
    """The second reads the game and plays the turn, and then finds that the first has had the lock."""
    allow(cast)
    go_by(hero=cast.bram)
    first, second = (Wait.objects.get(hero=cast.bram) for _ in range(2))
    writing = table.writing

    def overtaken(campaign):
        monkeypatch.setattr(table, "writing", writing)
        overdue.step_in(first)
        return writing(campaign)

    monkeypatch.setattr(table, "writing", overtaken)
    overdue.step_in(second)
    assert told(cast).count("plays Bram’s turn") == 1


def test_a_turn_that_cannot_be_played_yet_is_tried_again_after_the_next_write(cast, fight, monkeypatch):
    allow(cast)
    cast.other.post("preferences", own_dice="on")
    ok(
        cast.other.send(
            "act", fight=fight, by=cast.wren, ability="attack", target=cast.foe(fight, "Standard 1")
        )
    )
    wait_out(hero=cast.bram)
    with monkeypatch.context() as patch:
        patch.setattr(overdue, "step_in", None)
        wait_out(0)
    assert "Time is up" not in told(cast)
    ok(answer(cast.other, questions(cast)[cast.wren], typed="on", faces="2"))
    wait_out(0)
    assert "plays Bram’s turn" in told(cast)


def test_an_absent_guides_foes_are_played_without_a_second_wait(cast, fight):
    allow(cast)
    cast.guide.do("next-phase", fight)
    wait_out()
    while asking := questions(cast):
        hero, row = asking.popitem()
        ok(answer(cast.owner if hero == cast.bram else cast.other, row))
        wait_out(0)
    assert cast.scene(fight).fight.round == 2
    assert Campaign.objects.get().computer == ""


def test_a_guides_ruling_waits(cast, fight):
    allow(cast)
    cast.guide.do("damage", target=cast.bram, amount=23)
    cast.guide.do("damage", target=cast.bram, amount=1)
    wait_out(hero="")
    assert questions(cast)[None].value().question.moment == "killing-blow"


def test_quickstart_turns_go_round_to_the_player_who_is_there():
    cast = Squad()
    fight = cast.start(map=True)
    allow(cast)
    cast.owner.do("end-turn", fight, by=cast.bram)
    wait_out()
    wait_out()
    assert awaited(cast) == [("turn", cast.bram)]
    assert "plays Wren’s turn" in told(cast)
    assert "plays for the Guide" in told(cast)


def test_intrepid_phases_go_round_to_the_player_who_is_there():
    cast = EventCast()
    fight = cast.start()
    allow(cast)
    cast.owner.do("pass", fight, by=cast.kai)
    wait_out()
    wait_out()
    assert cast.scene(fight).fight.stamp == "2-heroes"
    assert "plays Lia’s turn" in told(cast)


@pytest.mark.parametrize("part", ["", "foes", "guide"])
def test_a_table_that_everyone_has_left_stops_within_a_round(cast, fight, part):
    for person in (cast.owner, cast.other):
        person.post("preferences", routine="plain")
    hand_over(cast.campaign, part)
    allow(cast)
    cast.owner.do("end-turn", fight, by=cast.bram)
    for _ in range(5):
        wait_out()
        let_it_play(cast.campaign, lambda sides: 1)
    assert cast.scene(fight).fight.round == 2
    assert told(cast).count("Nobody seems to be here") == 1
    ok(cast.owner.send("roll-dice", dice="d20", by=cast.bram))
    wait_out(0)
    assert told(cast).count("plays Wren’s turn") == 2


def test_a_restore_gives_everyone_the_whole_time_again(cast, asked):
    allow(cast)
    go_by(1000)
    deadlines.restart_after_restore()
    wait_out(50)
    assert list(questions(cast)) == [cast.bram]
    wait_out(11)
    assert questions(cast) == {}


def test_the_time_that_the_server_was_off_does_not_count(cast, asked):
    allow(cast)
    clock.tick()
    go_by(40 + 600)
    Pulse.objects.update(felt=F("felt") - timedelta(minutes=600))
    for _ in range(2):  # the second is another worker
        clock.tick()
    wait_out(15)
    assert list(questions(cast)) == [cast.bram]
    wait_out(6)
    assert questions(cast) == {}


def test_an_outage_gives_no_more_than_the_whole_time(cast, asked):
    Pulse.objects.create(pk=1, felt=timezone.now() - timedelta(days=9))
    allow(cast)
    clock.tick()
    wait_out()
    assert questions(cast) == {}

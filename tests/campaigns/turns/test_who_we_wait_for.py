from datetime import timedelta

import pytest
from django.db import DataError, connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext

from campaigns.members.seats import Seat
from campaigns.models import Campaign, Wait
from campaigns.play import table, undo
from campaigns.turns import clock, keeping
from tests.campaigns.computer.stepping import hand_over
from tests.rules.intrepid.cast import EventCast
from tests.rules.quickstart.squad import Squad

GUIDES_TURN = ("turn", "", None)


def waits(cast, **filters):
    return set(cast.campaign.waits.filter(**filters).values_list("what", "hero", "member"))


def turn_of(person, hero):
    return "turn", hero, person.membership.pk


def test_the_heroes_and_then_the_guide_are_waited_for_and_an_undo_goes_back(cast):
    fight = cast.prepare()
    assert not waits(cast)
    cast.guide.do("start", fight, as_listed=True)
    assert waits(cast) == {turn_of(cast.owner, cast.bram), turn_of(cast.other, cast.wren)}
    cast.owner.do("end-turn", fight, by=cast.bram)
    last = cast.other.do("end-turn", fight, by=cast.wren).entries[0]
    assert waits(cast) == {GUIDES_TURN}
    undo.undo(Seat(cast.guide.membership), last.key)
    assert waits(cast) == {turn_of(cast.other, cast.wren)}


def test_a_wait_keeps_its_time_through_other_writes_and_begins_once(cast):
    fight, heard = cast.start(), []
    Wait.objects.update(since=F("since") - timedelta(hours=3))
    before = Wait.objects.get(hero=cast.wren)

    def hear(waits, **kwargs):
        heard.extend(waits)

    keeping.begun.connect(hear)
    cast.guide.do("award-tags")
    cast.owner.do("end-turn", fight, by=cast.bram)
    with table.locked(cast.campaign):
        pass
    assert (Wait.objects.get().since, heard) == (before.since, [])
    cast.other.do("end-turn", fight, by=cast.wren)
    assert heard == [Wait.objects.get(member=None)]


def test_a_command_that_changes_no_wait_costs_one_query(cast):
    cast.start()
    with CaptureQueriesContext(connection) as queries:
        cast.guide.do("damage", target=cast.bram, amount=1)
    assert sum('"campaigns_wait"' in each["sql"] for each in queries) == 1


def test_a_question_waits_for_its_owner(cast):
    cast.guide.do("call-check", heroes=[cast.bram])
    assert waits(cast, secret=False) == {("answer", cast.bram, cast.owner.membership.pk)}
    table.take_back(Seat(cast.guide.membership), Wait.objects.get().command)
    assert not waits(cast)


def test_nobody_waits_for_the_computer_or_in_a_paused_fight(cast):
    fight = cast.start()
    cast.owner.do("set-companion", hero=cast.bram, on=True)
    assert waits(cast) == {turn_of(cast.other, cast.wren)}
    cast.guide.do("pause", fight)
    assert not waits(cast)
    cast.guide.do("resume", fight)
    hand_over(cast.campaign, "foes")
    cast.guide.do("next-phase", fight)
    assert not waits(cast)
    hand_over(cast.campaign, "")
    assert waits(cast) == {GUIDES_TURN}


def test_a_command_in_one_fight_leaves_the_waits_of_another(cast):
    first, second = cast.start(heroes=[cast.bram]), cast.start(heroes=[cast.wren])
    cast.owner.do("end-turn", first, by=cast.bram)
    assert waits(cast, site=first) == {GUIDES_TURN}
    assert waits(cast, site=second) == {turn_of(cast.other, cast.wren)}
    cast.guide.do("set-companion", first, hero=cast.wren, on=True)
    assert not waits(cast, site=second)


def test_players_cannot_tell_a_won_fight_from_one_with_hidden_foes(cast):
    fight = cast.start()
    before = waits(cast)
    for foe in cast.scene(fight).foes:
        cast.guide.do("damage", fight, target=foe, amount=99)
    assert waits(cast, secret=False) == before
    assert waits(cast, secret=True) == {GUIDES_TURN}


def test_a_hero_whose_player_has_left_falls_to_the_guide(cast, django_capture_on_commit_callbacks):
    cast.start()
    with django_capture_on_commit_callbacks(execute=True):
        cast.owner.membership.delete()
    assert waits(cast) == {("turn", cast.bram, None), turn_of(cast.other, cast.wren)}


def test_a_campaign_from_before_there_were_waits_gets_them(cast):
    cast.start()
    before = waits(cast)
    Wait.objects.all().delete()
    Campaign.objects.update(waits_stale=Campaign().waits_stale)
    clock.tick()
    assert waits(cast) == before


@pytest.mark.parametrize(("game", "onward"), [(Squad, "end-turn"), (EventCast, "next-phase")])
def test_the_other_games_wait_for_each_hero_and_for_the_guide(db, game, onward):
    cast, seen = game(), set()
    fight = cast.start()
    scene = cast.scene(fight)
    for _ in scene.combatants():
        now = {hero for _, hero, _ in waits(cast)}
        assert now
        seen |= now
        cast.guide.do(onward, fight)
    assert seen == {*scene.party, ""}


def test_a_campaign_whose_waits_cannot_be_stored_holds_up_no_other(cast, monkeypatch, caplog):
    cast.start()
    EventCast().start()
    Wait.objects.all().delete()
    Campaign.objects.update(waits_stale=True)
    keep_in_step = keeping.keep_in_step

    def but_for_one(campaign_id):
        if campaign_id == cast.campaign.pk:
            raise DataError("value too long")
        return keep_in_step(campaign_id)

    monkeypatch.setattr(keeping, "keep_in_step", but_for_one)
    clock.tick()
    clock.tick()
    assert Wait.objects.exclude(campaign=cast.campaign).exists()
    assert caplog.messages == [f"Could not tell whom campaign {cast.campaign.pk} waits for."]

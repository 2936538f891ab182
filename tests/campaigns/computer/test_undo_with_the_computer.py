from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.members.seats import Seat
from campaigns.models import Campaign
from campaigns.pages import Page
from tests.campaigns.computer.stepping import hand_over, let_it_play
from tests.places.dungeons import Delve
from tests.tools.reading import answer, ok, refusal, stored

pytestmark = pytest.mark.django_db


def buttons(person, fight=None):
    return Page(Seat(person.campaign.memberships.model.objects.get(pk=person.membership.pk)), fight).undo


@pytest.mark.parametrize("part", ["guide", "foes"])
def test_undo_goes_back_past_the_foes_attacks_and_play_goes_on(cast, part):
    campaign, fight = cast.campaign, cast.start()
    hand_over(campaign, part)
    cast.other.do("end-turn", fight, by=cast.wren)
    before = stored(cast)
    ended = cast.owner.do("end-turn", fight, by=cast.bram).entries[0].key
    let_it_play(campaign)
    first = campaign.waiting.get()
    assert buttons(cast.guide, fight).back.key == ended
    evader = cast.owner if first.value().question.who == cast.bram else cast.other
    while campaign.waiting.filter(key=first.key).exists():
        ok(answer(evader, campaign.waiting.get(key=first.key)))
    let_it_play(campaign)
    assert buttons(evader, fight).back is None
    assert refusal(evader.post("undo", first.key), status=403)

    second = campaign.waiting.get().key
    ok(cast.guide.post("undo", buttons(cast.guide, fight).back.key))
    assert not campaign.waiting.exists()
    assert Campaign.objects.get().computer_due > timezone.now() + timedelta(seconds=2)
    ok(cast.guide.post("redo", buttons(cast.guide, fight).again.key))
    assert campaign.waiting.get().key == second

    ok(cast.guide.post("undo", first.key))
    let_it_play(campaign)
    assert campaign.waiting.get().value().question.moment == "evasion"
    assert buttons(cast.guide, fight).back.key == ended
    ok(cast.guide.post("undo", ended))
    assert (let_it_play(campaign), stored(cast), campaign.waiting.count()) == ("", before, 0)


def test_a_player_cannot_take_back_the_computers_dice(cast):
    fight = cast.start()
    step = cast.owner.do("set-companion", fight, hero=cast.bram, on=True).entries[0].key
    assert buttons(cast.owner, fight).back.key == step
    let_it_play(cast.campaign)
    assert buttons(cast.owner, fight).back is None
    assert "Dice were rolled" in refusal(cast.owner.post("undo", step), status=403)


def test_the_owners_buttons_tell_no_secret(cast):
    step = cast.owner.do("damage", target=cast.bram, amount=1).entries[0].key
    fight = cast.prepare(name="The Traitor")
    secret = cast.guide.do("rename-fight", fight, name="The Butler").entries[0].key
    ok(cast.guide.post("undo", secret))
    hand_over(cast.campaign)
    undo = buttons(cast.guide)
    assert (undo.back.key, undo.again.text) == (step, "A step behind the scenes.")
    prepared = cast.campaign.entries.filter(secret=True).earliest("id").key
    assert "Take the Guide’s seat" in refusal(cast.guide.post("undo", prepared), status=403)


def test_the_owner_takes_back_a_players_command_that_waits(cast):
    hand_over(cast.campaign)
    cast.owner.membership.own_dice = True
    cast.owner.membership.save()
    cast.owner.do("roll-dice", dice="d20", by=cast.bram)
    assert "It was undone." in ok(cast.guide.post("undo", buttons(cast.guide).back.key))
    assert not cast.campaign.waiting.exists()


def test_an_undone_start_is_rolled_again_and_a_second_undo_leads_back_to_the_map(cast):
    d = Delve(cast)
    d.foes((4, 2), unaware=True)
    hand_over(cast.campaign)
    cast.campaign.memberships.update(own_dice=True)
    d.bram("attack-foes")
    fight = d.place.fight
    while row := cast.campaign.waiting.first():
        ok(answer(cast.owner if row.value().question.who == cast.bram else cast.other, row))
    ok(cast.guide.post("undo", buttons(cast.guide).back.key))
    assert cast.campaign.encounters.get().status == "prepared"
    let_it_play(cast.campaign)
    assert cast.campaign.waiting.get().value().command["do"] == "start"
    ok(cast.guide.post("undo", buttons(cast.guide).back.key))
    assert cast.other.get("fight", fight).url == cast.other.url("place", d.key)
    assert (let_it_play(cast.campaign), cast.campaign.waiting.count()) == ("", 0)


@pytest.mark.parametrize("tap", ["walk", "roll"])
def test_undo_and_redo_follow_the_computer_into_a_fight(cast, tap):
    d = Delve(cast, doors=())
    d.foes((10, 1) if tap == "walk" else (12, 2), tier="minion")
    cast.campaign.characters.filter(key=cast.wren).update(player=None)
    hand_over(cast.campaign)
    before = stored(cast), d.place
    if tap == "walk":
        d.bram("walk", to=(11, 2))
    else:
        cast.owner.do("roll-dice", dice="d6", by=cast.bram)
    assert "The Crypt begins" in let_it_play(cast.campaign, lambda sides: sides)
    after = stored(cast), d.place
    ok(cast.guide.post("undo", buttons(cast.guide).back.key))
    assert ((stored(cast), d.place), cast.campaign.encounters.count()) == (before, 0)
    ok(cast.guide.post("redo", buttons(cast.guide).again.key))
    assert (stored(cast), d.place) == after


def test_an_undo_does_not_hide_that_the_owner_has_seen_the_secrets(cast):
    d = Delve(cast)
    hand_over(cast.campaign)
    cast.guide.post("guide-seat", to="owner")
    d.undo()
    assert "sees every secret" in cast.other.get("history").text

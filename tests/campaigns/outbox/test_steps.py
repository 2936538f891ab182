"""What play posts."""

import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.members.seats import Seat
from campaigns.models import Campaign, Topic
from campaigns.play import undo
from tests.campaigns.outbox.conftest import connect, waiting
from tests.rules.intrepid.cast import EventCast


def test_a_campaign_with_no_channel_asks_the_outbox_nothing(cast):
    with CaptureQueriesContext(connection) as queries:
        cast.start()
        undo.undo(Seat(cast.guide.membership), cast.guide.do("roll-dice", dice="d20").entries[0].key)
    assert [each for each in queries if re.search("campaigns_(post|channel)", each["sql"])] == []


def test_a_roll_is_posted_with_its_dice(cast, monkeypatch):
    monkeypatch.setattr("campaigns.play.dice.randbelow", lambda sides: 3)
    connect(cast.campaign, Topic.ROLLS)
    cast.owner.do("roll-dice", dice="2d6+1", by=cast.bram)
    cast.guide.do("roll-dice", dice="d20 adv")
    cast.guide.do("roll-dice", dice="d20", secret=True)
    cast.guide.do("damage", target=cast.bram, amount=1)
    assert waiting(cast.campaign)[0] == "Bram rolls 2d6+1: 9. (2d6: 4, 4 +1 modifier = 9)"
    assert [text.partition(": 4. ")[2] for text in waiting(cast.campaign)[1:]] == ["(2d20: 4; 4 dropped)"]


def test_an_undo_withdraws_what_waits_and_corrects_what_has_left(cast):
    connect(cast.campaign, Topic.ROLLS)
    seat, key = Seat(cast.guide.membership), cast.guide.do("roll-dice", dice="d20").entries[0].key
    (roll,) = waiting(cast.campaign)
    undo.undo(seat, key)
    assert waiting(cast.campaign) == []
    undo.redo(seat, key)
    assert waiting(cast.campaign) == [roll]
    cast.campaign.posts.update(state="sent")
    for _ in range(2):
        undo.undo(seat, key)
        assert waiting(cast.campaign) == [f"**Undone:** {roll}"]
        undo.redo(seat, key)


def test_turns_name_all_who_are_waited_for_once(cast, settings):
    settings.PUBLIC_URL = "https://table.example.org"
    connect(cast.campaign, Topic.TURNS)
    fight, link = cast.start(), f"<https://table.example.org/campaigns/{cast.campaign.pk}/table/>"
    assert waiting(cast.campaign) == [f"**Round 1.** Waiting for Bram and Wren. {link}"]
    cast.campaign.posts.update(state="sent")
    cast.guide.do("damage", fight, target=cast.bram, amount=1)
    assert waiting(cast.campaign) == []
    cast.guide.do("next-phase", fight)
    assert waiting(cast.campaign) == [f"**Round 1.** Waiting for the Guide. {link}"]


def test_a_crowds_round_takes_a_line_for_each_attack_and_one_for_who_is_next(db, monkeypatch):
    monkeypatch.setattr("campaigns.play.dice.randbelow", lambda sides: 9)
    cast = EventCast()
    connect(cast.campaign, Topic.LINES, Topic.ROLLS, Topic.TURNS)
    fight = cast.start()
    assert "\nCharacters: " in waiting(cast.campaign)[0]
    cast.crowd(fight, 8)
    cast.guide.do("next-phase", fight)
    cast.campaign.posts.update(state="sent")
    orders = [{"foe": foe, "target": cast.kai} for foe in cast.scene(fight).foes]
    cast.guide.do("hostile-phase", fight, orders=orders)
    *attacks, turn = "\n".join(waiting(cast.campaign)).split("\n")
    assert attacks == [f"Droid {n} attacks Kai. 10 + 2 = 12. Kai takes 10 damage." for n in (1, 2)]
    assert re.fullmatch(r"\*\*Round 2\.\*\* Waiting for ([^,]+, ){6}[^,]+ and 3 others\.", turn)


def test_an_attacks_result_and_emote_follow_it_as_players_know_them(db, monkeypatch):
    monkeypatch.setattr("campaigns.play.dice.randbelow", lambda sides: 9)
    cast = EventCast()
    Campaign.objects.update(foe_hp="none")
    fight = cast.start()
    connect(cast.campaign, Topic.LINES)
    droid = next(iter(cast.scene(fight).foes))
    cast.owner.do("attack", fight, by=cast.kai, target=droid)
    cast.owner.do("emote", fight, by=cast.kai, text="Ducks *and* fires.")
    cast.guide.do("next-phase", fight)
    cast.guide.do("attack", fight, by=droid, target=cast.kai)
    cast.guide.do("damage", fight, target=cast.kai, amount=99)
    cast.guide.do("read-aloud", fight, words="The tide turns.")
    assert [text.rpartition(". ")[2] for text in waiting(cast.campaign)] == [
        "Droid 1 is hit.",
        r"Kai: Ducks \*and\* fires.",
        "Kai takes 10 damage.",
        "Kai is out of the scene.",
        "The tide turns.",
    ]

import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.models import Wait
from tests.campaigns.absence.test_run_out_of_time import allow, wait_out
from tests.campaigns.turns.ageing import later


def call(person, *page):
    return re.search(r'data-call="(.*?)"', person.pushed(*page))[1]


def test_every_page_says_whom_we_wait_for(cast):
    fight = cast.start()
    cast.other.do("end-turn", fight, by=cast.wren)
    later(hours=3)
    since = f'data-since="{int(Wait.objects.get().since.timestamp())}"'
    assert [call(each, "reference") for each in (cast.owner, cast.other, cast.guide)] == ["Your turn", "", ""]
    assert since in cast.other.pushed("fight", fight)
    assert f'Bram (you)<span class="since" {since}' in cast.owner.pushed("party").replace("\n", "")
    for person, words in ((cast.owner, "Your turn"), (cast.guide, "Waiting for Bram")):
        assert f'{words}<span class="since" {since}' in person.client.get("/").text


def test_a_secret_wait_shows_only_to_the_guide(cast):
    cast.guide.post("preferences", own_dice="on")
    cast.guide.do("roll-dice", dice="1d20", secret=True)
    assert call(cast.guide, "party") == "A question for you"
    assert "Waiting for" not in cast.owner.pushed("party") + cast.owner.client.get("/").text
    cast.guide.post("view-as", member=0)
    assert 'data-call=""' in cast.guide.get("party").text


def test_since_you_left_puts_my_hero_first_and_can_be_dismissed(cast):
    assert cast.owner.post("here").status_code == 204
    fight = cast.start()
    cast.guide.do("award-tags")
    cast.guide.do("damage", target=cast.wren, amount=21)
    cast.guide.do("damage", target=cast.bram, amount=3)
    cast.guide.do("damage", target=cast.bram, amount=2)
    cast.guide.post("undo", cast.guide.do("damage", fight, target=cast.bram, amount=9).entries[0].key)
    cast.campaign.chat.create(author=cast.guide.user, text="Hello")
    cast.campaign.chat.create(author=cast.guide.user, to=cast.other.user, text="Psst")
    later(hours=1)
    card = cast.owner.post("here").text
    mine, start, fall, loot = re.findall("<li>(.*?)</li>", card)
    assert mine == "Bram took 5 damage."
    assert (cast.scene(fight).fight.name in start, "Wren" in fall, "Tag" in loot) == (True, True, True)
    assert "1 unread line of chat" in card
    assert cast.owner.post("here").text == card
    cast.owner.post("here", dismiss="")
    assert cast.owner.post("here").status_code == 204


def test_it_says_what_the_computer_did_for_me_which_is_no_sign_of_life(cast):
    cast.start()
    cast.owner.post("here")
    later(hours=2)
    allow(cast)
    wait_out(hero=cast.bram)
    assert "The computer played 1 turn for Bram." in cast.owner.post("here").text


def test_a_short_break_has_no_summary_and_being_here_writes_once_a_minute(cast):
    cast.owner.post("here")
    cast.start()
    later(minutes=10)
    assert cast.owner.post("here").status_code == 204
    with CaptureQueriesContext(connection) as queries:
        cast.owner.post("here")
    assert all(each["sql"].startswith("SELECT") for each in queries)

"""The Guide puts a page, a picture or an area's words on people's screens."""

import re

import pytest
from django.urls import reverse

from campaigns.models import Campaign
from campaigns.play import undoable
from journal import syntax
from journal.models import Showing
from rules.places.state import Area
from tests.journal import pens
from tests.places.dungeons import Delve
from tests.tools.reading import ok, refusal


@pytest.fixture
def screen(cast):
    Campaign.objects.update(screen_token="wall")
    return lambda route="screen-showing", *args: cast.anonymous.client.get(
        reverse(route, args=["wall", *args])
    )


@pytest.fixture
def letter(cast):
    """A secret page, with one picture for players and one in the Guide's block. Its key and their names."""
    pens.write(cast.guide, "The traitor", audience="guides")
    key = pens.write(cast.guide, "The letter", audience="guides", picture=pens.png())
    pens.edit(cast.guide, key, picture=pens.png())
    seal, plan = syntax.PICTURE.findall(pens.row(key).text)
    text = f"""Come <b>alone</b>, says [[The traitor|a friend]]. %%It is a trap.%%

![A red seal](picture:{seal})

> [!guide-only]
> Ambush at dusk. ![](picture:{plan})
"""
    pens.edit(cast.guide, key, text=text)
    return key, seal, plan


def show(cast, key, *to, only="", **data):
    to = [each if each == "screen" else each.membership.pk for each in to]
    url = f"{cast.guide.url('show-page-now', key)}?picture={only}"
    return cast.guide.client.post(url, {"to": to, **data}, headers={"HX-Request": "true"})


def card(person):
    return person.get("showing").text.strip()


def test_only_the_chosen_get_a_page_and_only_its_part_for_players(cast, letter, screen):
    key, seal, plan = letter
    ok(show(cast, key, cast.owner, "screen"))
    showing = Showing.objects.get().key
    for html in (card(cast.owner), screen().text):
        assert "Come &lt;b&gt;alone&lt;/b&gt;, says a friend." in html
        assert not re.search(f"trap|Ambush|traitor|{plan}|{key}", html)
        assert cast.owner.client.get(re.search(r'<img src="([^"]+)', html)[1]).status_code == 200
    assert card(cast.other) == ""
    assert cast.other.get("shown-picture", showing, seal).status_code == 404
    assert cast.owner.get("shown-picture", showing, plan).status_code == 404
    assert screen("screen-shown-picture", showing, plan).status_code == 404
    assert cast.owner.get("journal-page", key).status_code == 404
    assert 'id="showing"' in cast.owner.pushed("loot")
    assert 'id="showing"' in screen("screen").text
    assert f"to {cast.owner.user} and the shared screen" in card(cast.guide)

    ok(cast.guide.post("take-down", showing))
    assert card(cast.owner) == screen().text.strip() == ""
    assert cast.owner.get("shown-picture", showing, seal).status_code == 404
    assert 'id="showing"' not in cast.owner.pushed("loot")


def test_a_picture_comes_with_nothing_of_its_page(cast, letter):
    key, seal, plan = letter
    assert re.findall(r'name="picture" value="(\w+)"', pens.html(cast.guide, key)) == [seal]
    assert "not in the part" in refusal(show(cast, key, cast.owner, only=plan))
    ok(show(cast, key, cast.owner, only=seal, keep="1"))
    assert 'alt="A red seal"' in card(cast.owner)
    assert not re.search("letter|alone", card(cast.owner))
    pens.edit(cast.guide, key, text=f"![](picture:{seal})")
    assert "letter" not in card(cast.owner)
    assert pens.listed(cast.owner) == []


def test_keeping_a_page_adds_to_its_readers(cast, screen):
    key, third = (
        pens.write(cast.guide, "The letter", audience="chosen", chosen=[cast.other]),
        cast.seat("player"),
    )
    assert "let them read it later" in cast.guide.get("show-page-now", key).text
    assert refusal(show(cast, key)) == "Tick at least one."
    assert "Tick the players" in refusal(show(cast, key, "screen", keep="1"))
    assert "no longer at the table" in refusal(show(cast, key, cast.guide))
    assert not Showing.objects.exists()
    ok(show(cast, key, cast.owner, keep="1"))
    assert [pens.listed(each) for each in (cast.owner, cast.other, third)] == [["The letter"]] * 2 + [[]]
    assert "read it in the journal" in card(cast.owner)
    ok(show(cast, key, cast.owner, cast.other, third, keep="1"))
    assert pens.row(key).audience == "all"


def test_each_has_the_latest_for_them_and_one_that_nobody_has_goes(cast):
    one, two = (pens.write(cast.guide, title, audience="guides") for title in ("Alpha", "Beta"))
    for _ in range(2):  # as when the answer was lost
        ok(cast.guide.post("show-page-now", one, to=cast.owner.membership.pk, key="samesame"))
    ok(show(cast, two, cast.other))
    assert ["Alpha" in card(cast.owner), "Beta" in card(cast.other)] == [True, True]
    ok(show(cast, two, cast.owner, cast.other))
    assert "Beta" in card(cast.owner)
    assert Showing.objects.count() == 1


@pytest.mark.parametrize("ending", ["deleted", "hidden again", "the computer guides"])
def test_it_does_not_outlast_its_page_or_its_guide(cast, ending):
    key = pens.write(cast.guide, "Alpha")
    ok(show(cast, key, cast.owner))
    assert card(cast.owner)
    if ending == "deleted":
        cast.guide.post("delete-page", key)
    elif ending == "hidden again":
        pens.show(cast.guide, key, "guides")
    else:
        Campaign.objects.update(computer="guide")
    assert card(cast.owner) == ""


def test_an_areas_words_come_without_its_notes_and_reach_the_log_if_asked(cast):
    words = "A <i> %%hungry%% [[Lair|chest]].\n\n[!guide-only] Teeth."
    area = Area(number=1, region="", name="Mimic", read_aloud=words, notes="It bites.")
    crypt, to = Delve(cast, areas=[area]).key, cast.owner.membership.pk
    ok(cast.guide.post("show-area-now", crypt, 1, to=to))
    assert "A &lt;i&gt; chest." in card(cast.owner)
    assert not re.search("Mimic|bites|Lair|Teeth", card(cast.owner))
    assert "chest." not in cast.other.pushed("place", crypt)
    ok(cast.guide.post("show-area-now", crypt, 1, to=to, keep="1"))
    assert "chest." in cast.other.pushed("place", crypt)
    assert not re.search("hungry|Teeth", cast.other.pushed("place", crypt) + cast.other.get("history").text)
    assert refusal(cast.guide.post("show-area-now", crypt, 9, to=to)) == "There is no such area."


def test_words_that_go_in_the_log_end_the_redo_as_any_command_does(cast):
    crypt = Delve(cast, areas=[Area(number=1, region="", name="Hall", read_aloud="A chest.")]).key
    cast.guide.post("undo", cast.guide.do("damage", target=cast.bram, amount=1).entries[0].key)
    assert undoable.redoable(Campaign.objects.get())
    ok(cast.guide.post("show-area-now", crypt, 1, to=cast.owner.membership.pk, keep="1"))
    assert not undoable.redoable(Campaign.objects.get())

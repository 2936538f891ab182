import re
from datetime import timedelta

import pytest
from django.utils import timezone

from tests.tools.forms import shared_links


@pytest.fixture
def link(cast):
    cast.guide.post("share-screen", on="1")
    return shared_links(cast.guide.get("members"))[0]


def test_it_shows_the_players_view_even_in_the_guides_browser_and_has_no_controls(cast, link, client):
    fight = cast.prepare(name="The Ford")
    cast.guide.do("add-foes", fight, name="Lurker", hidden=True)
    assert "The next place or fight will appear here." in client.get(link).text
    cast.guide.do("start", fight, as_listed=True)
    for browser in (client, cast.guide.client):
        text = browser.get(link).text
        assert "Minion 1" in text
        assert [word for word in ("Lurker", "csrfmiddlewaretoken", 'method="post"') if word in text] == []


def test_a_television_types_a_short_address_which_soon_ends(cast, link, client, monkeypatch):
    def leads_there(address, minutes):
        monkeypatch.setattr(timezone, "now", lambda: shown + timedelta(minutes=minutes))
        response = client.get(address, follow=True)
        return response.status_code == 200 and link.endswith(response.request["PATH_INFO"])

    shown = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: shown)
    code = re.search(r"/tv/(\w{8})<", cast.guide.get("members").text)[1]
    assert "/tv/" not in cast.owner.get("members").text
    assert [leads_there(f"/tv/{code.upper()}", minutes) for minutes in (0, 15, 30)] == [True, True, False]
    assert not leads_there(f"/tv/{code[:-1]}0", 0)
    cast.guide.post("share-screen")
    assert "Reload the Members page" in client.get(f"/tv/{code}/").text


def test_between_fights_it_shows_the_party(cast, link, client):
    cast.guide.do("damage", target=cast.bram, amount=3)
    assert "20 / 23 HP" in client.get(link).text


def test_players_are_not_shown_the_link(cast, link):
    assert link not in cast.owner.get("members").text


def test_a_revoked_link_stays_dead_with_its_picture(cast, link, client, add_picture):
    picture = f"{link}picture/{add_picture(cast.start(map=True))}.webp"
    assert client.get(picture).status_code == 200
    cast.guide.post("share-screen")
    assert shared_links(cast.guide.get("members")) == []
    cast.guide.post("share-screen", on="1")
    assert (client.get(link).status_code, client.get(picture).status_code) == (404, 404)
    assert client.get(shared_links(cast.guide.get("members"))[0]).status_code == 200

"""Pings, as a page that polls gets them. tests/campaigns/live/test_sockets.py has them pushed."""

from datetime import timedelta

import pytest
from django.db.models import F
from django.urls import reverse

from campaigns.live import pings
from campaigns.models import Campaign
from tests.places.dungeons import Delve, dungeon
from tests.tools.reading import ok, refusal


@pytest.fixture
def lasting(monkeypatch):
    """However slow the machine is."""
    monkeypatch.setattr(pings, "SECONDS", 3600)


pytestmark = pytest.mark.usefixtures("lasting")


def heard(person):
    return [(each["who"], each["square"]) for each in person.get("pings").json()["pings"]]


def on_the_screen(cast):
    Campaign.objects.update(screen_token="wall")
    return cast.anonymous.client.get(reverse("screen-pings", args=["wall"])).json()["pings"]


def test_a_ping_reaches_everyone_and_is_no_step(cast):
    fight = cast.start(map=True)
    before = Campaign.objects.get().revision, cast.campaign.entries.count()
    ok(cast.owner.post("point", fight, at="2,3"))
    assert heard(cast.guide) == heard(cast.other) == [(str(cast.owner.user), "C4")]
    assert [each["place"] for each in on_the_screen(cast)] == [cast.scene(fight).place.id]
    assert (Campaign.objects.get().revision, cast.campaign.entries.count()) == before


def test_no_player_hears_of_a_ping_on_a_page_that_is_not_theirs(cast):
    ambush, running = cast.prepare(map=True), cast.start(map=True)
    for site in (ambush, dungeon(cast.campaign), cast.scene(running).place.id):
        assert cast.guide.post("point", site, at="2,2").json()["secret"]
        assert "cannot be brought" in refusal(cast.guide.post("point", site, at="2,2", brings="1"))
        assert cast.owner.post("point", site, at="2,2").status_code == 404
        assert cast.owner.get("point", site).status_code == 404
    assert len(heard(cast.guide)) == 3
    assert heard(cast.owner) == on_the_screen(cast) == []
    cast.guide.post("view-as", member=cast.owner.membership.pk)
    assert heard(cast.guide) == []


def test_only_the_guide_brings_and_the_offer_leads_to_that_very_map(cast):
    crypt, cellar = Delve(cast).key, dungeon(cast.campaign, "cellar", status="visited")
    assert cast.owner.post("point", crypt, at="2,2", brings="1").status_code == 403
    for site, query in ((crypt, ""), (cellar, "?look")):
        ping = cast.guide.post("point", site, at="2,2", brings="1").json()
        assert ping["brings"]
        there = cast.owner.client.get(ping["url"], follow=True)
        assert there.redirect_chain == [(cast.owner.url("place", site) + query, 302)]


def test_a_ping_needs_a_square_of_the_map(cast):
    crypt = Delve(cast).key
    for at in ("", "here", "-1,0", "16,0", "1,2,3", f"{10**30},1"):
        assert refusal(cast.owner.post("point", crypt, at=at)) == "That is not a square on the map."


def test_each_member_has_their_own_limit_and_old_pings_go(cast):
    crypt = Delve(cast).key
    for _ in range(pings.MOST):
        ok(cast.owner.post("point", crypt, at="1,1"))
    assert "At most 10 pings in" in refusal(cast.owner.post("point", crypt, at="1,1"))
    ok(cast.other.post("point", crypt, at="1,1"))
    cast.campaign.pings.update(created=F("created") - timedelta(hours=2))
    assert heard(cast.guide) == []
    ok(cast.owner.post("point", crypt, at="1,1"))
    assert cast.campaign.pings.count() == 1

"""Every error is a page of ours, which says why and offers a way on."""

import re

import pytest
from django.test import Client
from django.urls import reverse


def ways_on(response):
    return re.findall(r'<a class="button[^"]*" href="([^"]*)"', response.text.partition("<main")[2])


@pytest.mark.parametrize(
    ("page", "status"), [("settings/", 403), ("nowhere/", 404), ("history/x/undo/", 405)]
)
def test_a_member_is_led_back_to_their_campaign_and_a_stranger_never_hears_of_it(cast, page, status):
    home = cast.campaign.get_absolute_url()
    response = cast.owner.client.get(home + page)
    assert (response.status_code, ways_on(response)) == (status, [home, "/"])
    for outsider in (cast.stranger, cast.anonymous):
        assert cast.campaign.name not in outsider.client.get(home + page).text


def test_a_wrong_method_still_says_which_is_right(cast):
    assert cast.owner.client.get(reverse("sign-out"))["Allow"] == "POST, OPTIONS"


@pytest.mark.parametrize(
    ("route", "advice"),
    [("guest-sign-in", "new personal link"), ("screen", "Members page"), ("first-admin", "admin-link")],
)
def test_a_dead_link_says_how_to_get_another(db, client, route, advice):
    response = client.get(reverse(route, args=["outdated"]))
    assert (response.status_code, advice in response.text) == (404, True)


@pytest.mark.parametrize(
    ("referer", "way"),
    [
        ("http://testserver/sign-in/?a", "http://testserver/sign-in/?a"),
        ("http://example.org/", "/"),
        ("javascript:x", "/"),
    ],
)
@pytest.mark.parametrize(("size", "status"), [(1, 403), (3_000_000, 413)])
def test_a_refused_form_leads_back_to_its_page_if_that_is_ours(db, referer, way, size, status):
    client = Client(enforce_csrf_checks=True, headers={"Referer": referer})
    response = client.post("/sign-in/", {"username": "x" * size})
    assert (response.status_code, ways_on(response)) == (status, [way])


def test_an_unknown_host_is_told_of_the_setting(db, client):
    response = client.get("/", headers={"Host": "table.example.org"})
    assert (response.status_code, "GUIDEPOST_URL" in response.text, ways_on(response)) == (400, True, [])


def test_a_crash_shows_nothing_of_its_cause(cast, monkeypatch):
    monkeypatch.setattr("campaigns.loot.views.genre_of", lambda scene: {}["the cause"])
    cast.owner.client.raise_request_exception = False
    response = cast.owner.get("loot")
    assert (response.status_code, "the cause" in response.text, ways_on(response)) == (500, False, ["", "/"])

"""A guest has no password, so nothing signs them out unasked."""

import pytest
from django.test import Client

from campaigns.accounts import tokens
from guidepost.hosting import links
from tests.factories import PASSWORD, UserFactory
from tests.tools.forms import shared_links, signed_in_as
from tests.tools.people import guest_of, words

NEW = "seven dry wells"


def test_another_guests_link_asks_first_and_is_used_up_only_by_the_post(invite, guest):
    kit = guest_of(invite, "Kit")
    [link] = shared_links(kit.client.post("/my-link/", follow=True))
    for _ in range(2):
        assert "Going on signs Sam out here" in words(guest.client.get(link))
    assert signed_in_as(guest.client) == guest.user.pk
    guest.client.post(link)
    assert signed_in_as(guest.client) == signed_in_as(kit.client) == kit.user.pk
    assert Client().post(link).status_code == 404


@pytest.mark.parametrize("maker", ["guest", "guide"])
def test_reloading_the_page_that_shows_a_link_keeps_it(cast, guest, client, maker):
    browser = guest.client if maker == "guest" else cast.guide.client
    made = browser.post(
        "/my-link/" if maker == "guest" else cast.guide.url("guest-link", guest.membership.pk)
    )
    first, reloaded = (shared_links(browser.get(made["Location"])) for _ in range(2))
    assert first == reloaded
    client.post(first[0])
    assert "works once" in words(browser.get(made["Location"]))
    assert signed_in_as(client) == guest.user.pk


def test_a_guest_who_tries_their_own_link_does_not_use_it_up(guest, client):
    [link] = shared_links(guest.client.post("/my-link/", follow=True))
    assert "still works" in words(guest.client.post(link, follow=True))
    client.post(link)
    assert signed_in_as(client) == guest.user.pk


def test_every_page_that_would_sign_a_guest_out_says_so(cast, guest, settings):
    pages = ["/sign-in/", "/admin/login/", tokens.reset_path(cast.owner.user), links.admin_path()]
    for page in pages:
        assert "Going on signs Sam out here" in words(guest.client.get(page)), page
        assert "signed in as" not in words(Client().get(page)), page
    assert "A guest has no password" in words(guest.client.get("/sign-out/"))
    assert "signs Sam out on every device" in words(cast.guide.get("guest-link", guest.membership.pk))
    assert signed_in_as(guest.client) == guest.user.pk
    guest.client.post("/sign-out/")
    assert signed_in_as(guest.client) is None


def test_the_demos_link_signs_a_fresh_browser_in_but_asks_a_guest(guest, client, settings):
    settings.DEMO = True
    player, link = UserFactory(username="demo-player"), links.demo_path("demo-player")
    client.get(link)
    assert "Going on signs Sam out here" in words(guest.client.get(link))
    assert (signed_in_as(client), signed_in_as(guest.client)) == (player.pk, guest.user.pk)
    guest.client.post(link)
    assert signed_in_as(guest.client) == player.pk


def test_an_account_keeps_a_guests_other_device_until_its_password_changes(cast, guest, client):
    client.post(shared_links(guest.client.post("/my-link/", follow=True))[0])
    guest.client.post("/sign-up/", {"username": "sam", "password1": PASSWORD, "password2": PASSWORD})
    assert client.get(guest.url("party")).status_code == 200
    assert signed_in_as(client) == signed_in_as(guest.client) == guest.user.pk
    guest.client.post("/password/", {"old_password": PASSWORD, "new_password1": NEW, "new_password2": NEW})
    assert (signed_in_as(client), signed_in_as(guest.client)) == (None, guest.user.pk)

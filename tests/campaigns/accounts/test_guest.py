import pytest
from django.test import Client

from campaigns.models import User
from tests.factories import MembershipFactory
from tests.tools.forms import error_by, form_values, rows, shared_links, signed_in_as

ACCOUNT = {"username": "sam", "name": "Sam", "password1": "seven dry wells", "password2": "seven dry wells"}


def own_link(guest):
    return shared_links(guest.client.post("/my-link/", follow=True))[0]


def test_a_name_and_one_tap_give_a_playable_hero(cast, guest):
    assert (guest.user.is_guest, guest.user.has_usable_password()) == (True, False)
    guest.post("ready-hero")
    assert guest.send("damage", target=guest.membership.characters.get().key, amount=1).status_code == 200


@pytest.mark.parametrize(("name", "cause"), [(" ", "Type a name"), ("n" * 61, "at most 60")])
def test_a_bad_name_is_refused_and_kept(cast, invite, client, name, cause):
    before = rows()
    response = client.post(invite.get_absolute_url(), {"name": name})
    assert cause in error_by(response, "name")
    assert form_values(response)["name"] == name
    assert rows() == before


def test_the_personal_link_asks_first_then_signs_another_device_in(cast, guest, client):
    link = own_link(guest)
    assert "Carry on as Sam" in client.get(link).text
    assert signed_in_as(client) is None
    assert client.post(link)["Location"] == cast.campaign.get_absolute_url()
    assert signed_in_as(client) == signed_in_as(guest.client) == guest.user.pk


def test_the_link_is_not_stored_and_a_new_one_replaces_it(guest, client):
    old, new = own_link(guest), own_link(guest)
    assert new.split("/")[-2] not in str(rows())
    assert (client.post(old).status_code, client.post(new).status_code) == (404, 302)


def test_the_guides_new_link_signs_the_lost_device_out(cast, guest, client):
    old = own_link(guest)
    [new] = shared_links(
        cast.guide.client.post(cast.guide.url("guest-link", guest.membership.pk), follow=True)
    )
    assert (signed_in_as(guest.client), client.post(old).status_code) == (None, 404)
    client.post(new)
    assert signed_in_as(client) == guest.user.pk


def test_the_guide_gets_no_link_that_opens_other_doors(cast, guest):
    assert cast.guide.post("guest-link", cast.owner.membership.pk).status_code == 403
    MembershipFactory(user=guest.user)
    assert cast.guide.post("guest-link", guest.membership.pk).status_code == 403
    assert signed_in_as(guest.client) == guest.user.pk


def test_becoming_a_full_account_keeps_everything_and_ends_the_link(cast, guest, client):
    hero, link, users = guest.build("Kit", "warden"), own_link(guest), User.objects.count()
    shown = form_values(guest.client.get("/sign-up/"))
    assert (shown["username"], shown["name"]) == ("", "Sam")
    guest.client.post("/sign-up/", ACCOUNT)
    assert (User.objects.count(), signed_in_as(guest.client)) == (users, guest.user.pk)
    assert Client().post(link).status_code == 404
    assert cast.guide.post("guest-link", guest.membership.pk).status_code == 403
    assert client.login(username="sam", password="seven dry wells")
    assert client.post(guest.url("command", "damage"), {"target": hero, "amount": 1}).status_code == 302
    assert cast.campaign.entries.filter(author__username="sam").count() == 2


def test_a_failed_attempt_at_an_account_leaves_the_guest_as_they_were(cast, guest):
    before = rows()
    response = guest.client.post("/sign-up/", ACCOUNT | {"username": cast.owner.user.username})
    assert "has that username" in error_by(response, "username")
    assert rows() == before
    assert signed_in_as(guest.client) == guest.user.pk

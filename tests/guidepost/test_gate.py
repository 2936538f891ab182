"""Who may sign up, and how often anyone may try."""

import re
from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.db.models import F
from django.test import Client
from django.utils import timezone

from campaigns.models import User
from guidepost import asgi
from guidepost.gate import throttles
from guidepost.gate.models import Attempt, Invitation
from tests.factories import PASSWORD, InviteFactory, UserFactory

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _nothing_proven():
    throttles._proven.clear()


def sign_up(client, name, path="/sign-up/"):
    return client.post(path, {"username": name, "password1": PASSWORD, "password2": PASSWORD}).status_code


def anew(client):
    client.cookies.clear()
    return client


@pytest.mark.parametrize(
    ("mode", "statuses"),
    [("open", [302, 302, 302, 302]), ("invitation", [403, 403, 302, 302]), ("closed", [403, 403, 403, 403])],
)
def test_who_may_sign_up(settings, cast, guest, invite, client, mode, statuses):
    settings.SIGN_UP = mode
    revoked = InviteFactory(campaign=cast.campaign, revoked=True)
    assert ("Make an account" in client.get("/").text) == (mode == "open")
    assert statuses == [
        sign_up(anew(client), "passer-by"),
        sign_up(anew(client), "late", f"/sign-up/?next={revoked.get_absolute_url()}"),
        sign_up(anew(client), "asked", f"/sign-up/?next={invite.get_absolute_url()}"),
        sign_up(guest.client, "guest"),
    ]
    assert anew(client).post(invite.get_absolute_url(), {"name": "Kit"}).status_code == 302


def test_the_admins_invitation_makes_one_account_even_when_sign_up_is_closed(settings, admin, client):
    def invite():
        admin.save(Invitation, {"note": "Ada"})
        return re.search(r"/invited/[\w-]+/", admin.client.get(admin.url(Invitation, "changelist")).text)[0]

    settings.SIGN_UP = "closed"
    link = invite()
    assert link.split("/")[2] not in str(list(Invitation.objects.values()))
    assert [sign_up(anew(client), name, link) for name in ("no spaces", "ada", "eve")] == [200, 302, 404]
    revoked = invite()
    admin.delete(Invitation.objects.get())
    expired = invite()
    Invitation.objects.update(expires=timezone.now())
    assert [client.get(each).status_code for each in (revoked, expired)] == [404, 404]


def test_a_hundred_guests_at_one_address_join_though_each_scanned_an_outdated_code_first(
    cast, invite, client
):
    for number in range(100):
        assert anew(client).get("/join/last-years-code/").status_code == 404
        assert client.post(invite.get_absolute_url(), {"name": f"Guest {number}"}).status_code == 302
    assert cast.campaign.memberships.filter(user__is_guest=True).count() == 100


@pytest.mark.parametrize(
    ("path", "fields", "allowed"),
    [
        ("{invite}", {"name": "Kit"}, 30),
        ("/sign-up/", {"username": "user-{n}", "password1": PASSWORD, "password2": PASSWORD}, 10),
        ("/password/forgot/", {"who": "ada"}, 2),
        ("/sign-in/", {"username": "user-{n}", "password": "wrong"}, 10),
        ("/admin/login/", {"username": "user-{n}", "password": "wrong"}, 10),
        *(
            (f"/{start}/guess{{n}}/", {}, 10)
            for start in ("join", "guest", "screen", "reset", "invited", "setup")
        ),
    ],
)
def test_each_throttle_stops_one_address_for_a_while(settings, invite, client, path, fields, allowed):
    settings.CROWD, settings.EMAIL_HOST = 10, "mail.example.org"

    def attempt(n, address):
        data = {name: value.format(n=n) for name, value in fields.items()}
        return anew(client).post(
            path.format(n=n, invite=invite.get_absolute_url()), data, REMOTE_ADDR=address
        )

    assert 429 not in {attempt(n, f"2001:db8::{n}").status_code for n in range(allowed)}
    users, stopped = User.objects.count(), attempt(100, "2001:db8::ffff")
    assert (stopped.status_code, User.objects.count()) == (429, users)
    assert re.search(r"from your network. Try again in (15|60) minutes", stopped.text)
    assert attempt(101, "2001:db8:1::1").status_code != 429
    Attempt.objects.update(expires=F("expires") - timedelta(hours=1))
    assert attempt(102, "2001:db8::1").status_code != 429
    assert Attempt.objects.count() == 1


def test_a_guesser_stops_no_link_that_was_already_in_use_at_that_address(settings, cast, invite, client):
    settings.CROWD, unused = 10, InviteFactory(campaign=cast.campaign)
    client.get(invite.get_absolute_url())
    for number in range(10):
        asgi._admit({"path": f"/live/screen/guess{number}/", "client": ("127.0.0.1", 1)})
    assert [client.get(each.get_absolute_url()).status_code for each in (invite, unused)] == [200, 429]


@pytest.mark.parametrize("path", ["/sign-in/", "/admin/login/"])
def test_ten_wrong_passwords_lock_one_account_from_one_address(client, path):
    def attempt(name, password, address="192.0.2.1"):
        data = {"username": name, "password": password}
        return anew(client).post(f"{path}?next=/join/secret-token/", data, REMOTE_ADDR=address).status_code

    for name in ("ada", "bea"):
        UserFactory(username=name, is_staff=True)
    assert [attempt("ada", "a guess") for _ in range(10)] == [200] * 9 + [429]
    assert not re.search("secret-token|a guess", str(list(AccessAttempt.objects.values())))
    assert [attempt("ada", PASSWORD), attempt("bea", PASSWORD), attempt("ada", PASSWORD, "192.0.2.2")] == [
        429,
        302,
        302,
    ]
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=16))
    assert attempt("ada", PASSWORD) == 302


def test_guessing_the_password_of_a_session_left_open_is_throttled(settings):
    settings.CROWD, client = 10, Client()
    client.force_login(UserFactory())
    assert [client.post("/account/delete/", {"password": "no"}).status_code for _ in range(11)] == [
        200
    ] * 10 + [429]

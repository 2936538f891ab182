"""Making and revoking tokens, and who is let in."""

import re
from datetime import timedelta

import pytest
from django.db import OperationalError
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from api import callers
from api.models import MOST_TOKENS, Token
from api.v1 import party
from tests.api.bots import Bot, done, problem
from tests.factories import PASSWORD

PAGE, MINE = reverse("api-tokens"), reverse("api-campaigns")
UNKNOWN = (401, "unauthorized", None)


def call(secret):
    return Client().get(MINE, headers={"Authorization": f"Bearer {secret}"})


def test_a_token_is_shown_once_and_works_until_its_owner_revokes_it(cast):
    browser = cast.owner.client
    made = browser.post(PAGE, {"name": "Overlay"})
    secret, token = re.search(r'value="(gp_[^"]+)"', made.text)[1], Token.objects.get()
    assert "no-store" in made["Cache-Control"]
    assert secret not in repr([*Token.objects.values(), *browser.session.items()]) + browser.get(PAGE).text
    assert "Never used" in browser.get(PAGE).text
    assert [each["id"] for each in done(call(secret))["campaigns"]] == [cast.campaign.pk]
    assert "Last used" in browser.get(PAGE).text
    assert "You have a token of that name" in browser.post(PAGE, {"name": "Overlay"}).text
    cast.guide.client.post(reverse("revoke-api-token", args=[token.pk]))
    done(call(secret))
    browser.post(reverse("revoke-api-token", args=[token.pk]))
    assert problem(call(secret)) == UNKNOWN


def test_tokens_are_bounded_and_a_guest_has_none(cast, guest):
    Token.objects.bulk_create(Token(user=cast.owner.user, name=n, digest=n) for n in range(MOST_TOKENS))
    assert "at most 20 tokens" in cast.owner.client.post(PAGE, {"name": "One more"}).text
    assert guest.client.post(PAGE, {"name": "Mine"}).status_code == 302
    assert Token.objects.count() == MOST_TOKENS


def test_last_use_is_written_once_a_minute(player):
    for ago, kept in ((timedelta(seconds=1), True), (timedelta(minutes=2), False)):
        Token.objects.update(last_used=(then := timezone.now() - ago))
        player.reads("campaign")
        assert (Token.objects.get().last_used == then) is kept


def test_a_token_dies_with_its_account_or_its_password_but_not_with_a_stronger_hash(
    cast, player, settings, monkeypatch
):
    user = cast.owner.user
    monkeypatch.setattr("django.contrib.auth.hashers.PBKDF2PasswordHasher.iterations", 1)
    settings.PASSWORD_HASHERS = [
        "django.contrib.auth.hashers.PBKDF2PasswordHasher",
        *settings.PASSWORD_HASHERS,
    ]
    assert user.check_password(PASSWORD)
    assert user.password.startswith("pbkdf2")
    player.reads("party")
    type(user).objects.filter(pk=user.pk).update(is_active=False)
    assert problem(player.get("party")) == UNKNOWN
    user.save()
    player.reads("party")
    user.set_password("seven dry wells")
    user.save()
    assert problem(player.get("party")) == UNKNOWN


def test_a_post_needs_a_token_that_may_write(cast, player):
    reader, harm = Bot(cast.owner, read_only=True), {"do": "damage", "target": cast.bram, "amount": 1}
    reader.reads("party")
    assert problem(reader.post(reader.url("commands"), harm)) == (403, "forbidden", None)
    player.client = cast.owner.client
    assert problem(player.post(player.url("commands"), harm)) == UNKNOWN
    assert problem(Bot(cast.stranger).post(player.url("commands"), harm)) == (404, "not-found", None)
    assert cast.hero(cast.bram).hp == 23


def test_a_wrong_token_does_not_fall_back_on_the_cookie(cast):
    assert problem(cast.owner.client.get(MINE, headers={"Authorization": "Bearer gp_no"})) == UNKNOWN


def test_a_browser_that_views_as_a_player_does_so_here_but_its_token_does_not(cast, guide):
    cast.guide.do("roll-dice", dice="d20", secret=True)
    cast.guide.post("view-as", member=cast.owner.membership.pk)
    assert done(cast.guide.get("api-campaign"))["role"] == "player"
    assert done(cast.guide.get("api-facts")) == done(cast.owner.get("api-facts")) != guide.reads("facts")


def test_wrong_tokens_are_throttled_and_one_that_has_worked_goes_on(player, settings):
    settings.CROWD = 3
    player.reads("party")
    assert [call(each).status_code for each in "aaabcd"] == [401] * 5 + [429]
    assert problem(refused := call("e")) == (429, "too-many", None)
    assert 0 < int(refused["Retry-After"]) <= 900
    player.reads("party")


def test_an_account_has_so_many_calls_a_minute(cast, player, guide, monkeypatch):
    second, now = Bot(cast.owner), [1000.0]
    monkeypatch.setattr(callers, "CALLS", 2)
    monkeypatch.setattr(callers, "monotonic", lambda: now[0])
    player.reads("campaign"), second.reads("campaign")
    now[0] += 20
    assert problem(refused := player.get("campaign")) == (429, "too-many", None)
    assert refused["Retry-After"] == "40"
    guide.reads("campaign")
    now[0] += 40
    player.reads("campaign")


def test_any_site_may_call_with_a_token_and_none_with_cookies(cast, player):
    origin = {"Origin": "https://overlay.example"}
    asked = Client().options(MINE, headers=origin | {"Access-Control-Request-Method": "POST"})
    assert {"authorization", "idempotency-key"} <= {*asked["Access-Control-Allow-Headers"].split(", ")}
    for reply in (
        asked,
        *(each.get(MINE, headers=origin) for each in (player.client, cast.owner.client, Client())),
    ):
        assert reply["Access-Control-Allow-Origin"] == "*"
        assert "Access-Control-Allow-Credentials" not in reply
    assert "Access-Control-Allow-Origin" not in cast.owner.client.get(PAGE, headers=origin)


def test_every_error_is_json(player):
    client, url = player.client, player.url("commands")
    assert problem(client.get("/api/v2/")) == (404, "not-found", None)
    assert problem(player.get("hero", "nobody")) == (404, "not-found", None)
    assert problem(player.post(url[:-1])) == (404, "not-found", None)
    assert problem(wrong := client.put(url)) == (405, "wrong-method", None)
    assert wrong["Allow"] == "GET, POST"
    assert problem(player.get("facts", limit="many")) == (422, "invalid", None)
    for body in ("{", "[" * 100_000, b'"\xff"'):
        assert problem(player.post(url, body)) == (400, "invalid", None)
    assert problem(player.post(url, "0" * 2_600_000)) == (413, "limit", None)
    assert problem(client.get(url, headers={"Host": "elsewhere.example"})) == (400, "invalid", None)


@pytest.mark.parametrize(("error", "status"), [(OperationalError, 503), (KeyError, 500)])
def test_so_is_a_fault(player, monkeypatch, error, status):
    def fail(*args):
        raise error

    monkeypatch.setattr(party, "Page", fail)
    player.client.raise_request_exception = False
    assert problem(player.get("party")) == (status, "server-error", None)

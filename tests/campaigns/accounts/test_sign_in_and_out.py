import pytest
from django.test import Client

from tests.factories import PASSWORD, UserFactory
from tests.tools.forms import HTMX, error_by, form_values, signed_in_as


@pytest.fixture
def ada(db):
    return UserFactory(username="ada")


@pytest.mark.parametrize(
    ("query", "led"), [("", "/"), ("?next=/password/", "/password/"), ("?next=//example.com", "/")]
)
def test_signing_in_leads_on_within_this_site(client, ada, query, led):
    assert client.post(f"/sign-in/{query}", {"username": "ada", "password": PASSWORD})["Location"] == led
    assert signed_in_as(client) == ada.pk


def test_a_wrong_password_is_refused_and_the_name_kept(client, ada):
    response = client.post("/sign-in/", {"username": "ada", "password": "wrong"})
    assert "do not go together" in error_by(response, "__all__")
    assert form_values(response)["username"] == "ada"
    assert signed_in_as(client) is None


def test_a_deactivated_user_is_signed_out(cast):
    cast.owner.user.is_active = False
    cast.owner.user.save()
    assert cast.owner.get("party")["Location"].startswith("/sign-in/")


def test_signing_out(cast):
    assert cast.owner.client.post("/sign-out/")["Location"] == "/"
    assert signed_in_as(cast.owner.client) is None


def test_a_post_without_its_csrf_token_is_refused_in_words(cast):
    client = Client(enforce_csrf_checks=True)
    client.force_login(cast.owner.user)
    response = client.post(cast.owner.url("command", "damage"), {"target": cast.bram, "amount": 4})
    assert (response.status_code, cast.hero(cast.bram).hp) == (403, 23)
    assert "That form has expired" in response.text


@pytest.mark.parametrize(
    ("page", "onward"),
    [
        ("http://testserver/campaigns/1/loot/", "/campaigns/1/loot/"),
        ("http://testserver/campaigns/1/loot/?page=2", "/campaigns/1/loot/%3Fpage%3D2"),
        ("http://[", "/"),
        ("", "/"),
    ],
)
def test_under_htmx_an_expired_sign_in_moves_the_whole_page_and_comes_back_to_it(cast, page, onward):
    url = cast.anonymous.url("command", "damage")
    response = cast.anonymous.client.post(url, headers=HTMX | {"HX-Current-URL": page})
    assert (response.status_code, response["HX-Redirect"]) == (200, f"/sign-in/?next={onward}")


def test_after_an_expired_post_signing_in_leads_to_the_page_that_held_the_form(cast):
    client, members = cast.anonymous.client, cast.guide.url("members")
    expired = client.post(cast.guide.url("invite"), headers={"Referer": f"http://testserver{members}"})
    credentials = {"username": cast.guide.user.username, "password": PASSWORD}
    assert client.post(expired["Location"], credentials)["Location"] == members


def test_pages_are_kept_out_of_shared_caches(cast):
    response = cast.owner.get("party")
    assert "private" in response["Cache-Control"]
    assert "HX-Request" in response["Vary"]

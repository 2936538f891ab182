import pytest

from campaigns.models import User
from tests.factories import UserFactory
from tests.tools.forms import error_by, form_values, signed_in_as

pytestmark = pytest.mark.django_db
GOOD = {"username": "ada", "name": "Zoë “Ø”", "password1": "seven dry wells", "password2": "seven dry wells"}


def test_signing_up_signs_in_an_ordinary_user(client):
    response = client.post("/sign-up/", GOOD | {"is_staff": "on", "is_superuser": "on"})
    user = User.objects.get()
    assert (response["Location"], signed_in_as(client)) == ("/", user.pk)
    assert (str(user), user.is_staff, user.is_superuser, user.is_guest) == ("Zoë “Ø”", False, False, False)


@pytest.mark.parametrize(
    ("typed", "field", "cause"),
    [
        ({"username": ""}, "username", "Fill this in"),
        ({"username": "ada l"}, "username", "only letters"),
        ({"username": "TAKEN"}, "username", "has that username"),
        ({"username": "ölaf"}, "username", "has that username"),
        ({"name": "n" * 61}, "name", "Shorten it to at most 60"),
        ({"password2": "seven wet wells"}, "password2", "passwords differ"),
        ({"password1": "wq3z", "password2": "wq3z"}, "password1", "too short"),
        ({"password1": "password", "password2": "password"}, "password1", "too common"),
    ],
)
def test_bad_input_is_named_by_its_field_and_kept(client, typed, field, cause):
    UserFactory(username="taken")
    UserFactory(username="Ölaf")
    sent = GOOD | typed
    response = client.post("/sign-up/", sent)
    assert cause in error_by(response, field)
    shown = form_values(response)
    assert (shown["username"], shown["name"], shown["password1"]) == (sent["username"], sent["name"], "")
    assert User.objects.count() == 2


@pytest.mark.parametrize(
    ("onward", "led"),
    [("/join/abc/", "/join/abc/"), ("https://example.com/", "/"), ("//example.com", "/"), ("sign-out", "/")],
)
def test_next_leads_only_to_a_page_of_this_site(client, onward, led):
    assert client.post("/sign-up/", GOOD, query_params={"next": onward})["Location"] == led


def test_next_survives_a_switch_between_signing_in_and_up(client):
    assert 'href="/sign-up/?next=%2Fjoin%2Fabc%2F"' in client.get("/sign-in/?next=/join/abc/").text
    assert 'href="/sign-in/?next=%2Fjoin%2Fabc%2F"' in client.get("/sign-up/?next=/join/abc/").text

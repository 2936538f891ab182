import re

import pytest
from django.test import Client

from campaigns.models import User
from tests.factories import PASSWORD, UserFactory
from tests.tools.forms import signed_in_as
from tests.tools.people import words

pytestmark = pytest.mark.django_db


def sign_in(username, password=PASSWORD, path="/sign-in/"):
    client = Client()
    status = client.post(path, {"username": username, "password": password}).status_code
    return signed_in_as(client) or status


@pytest.mark.parametrize("path", ["/sign-in/", "/admin/login/"])
@pytest.mark.parametrize(("username", "typed"), [("mara", "Mara "), ("élodie", "Élodie"), ("Юра", "юра")])
def test_capitals_do_not_count(path, username, typed):
    user = UserFactory(username=username, is_staff=True)
    assert sign_in(typed, path=path) == user.pk


def test_every_spelling_shares_one_lock_out():
    UserFactory(username="mara")
    assert [sign_in(name, "a guess") for name in ("mara", "Mara") * 5] == [200] * 9 + [429]
    assert sign_in("MARA") == 429


def test_two_accounts_that_differ_in_capitals_each_keep_their_way_in():
    small, big = UserFactory(username="mara"), UserFactory(username="Mara")
    assert (sign_in("mara"), sign_in("Mara")) == (small.pk, big.pk)
    big.set_password("another")
    big.save()
    assert (sign_in("Mara"), sign_in("mara", "another"), sign_in("mara", "neither")) == (
        small.pk,
        big.pk,
        200,
    )


def test_the_admin_makes_no_new_twin_and_can_still_edit_an_old_one(admin):
    _, twin, other = (UserFactory(username=name) for name in ("mara", "Mara", "ada"))
    assert "has that username" in words(admin.save(other, {"username": "MARA"}))
    admin.save(twin, {"name": "Big Mara"})
    assert User.objects.get(pk=twin.pk).name == "Big Mara"


@pytest.mark.parametrize("page", ["/sign-in/", "/sign-up/", "/admin/login/", "/password/forgot/"])
def test_a_phone_is_told_not_to_capitalise(client, settings, page):
    settings.EMAIL_HOST = "mail.example.org"
    assert (
        'autocapitalize="none"'
        in re.search('<input[^>]* name="(username|who)"[^>]*>', client.get(page).text)[0]
    )

import pytest
from django.test import Client

from tests.factories import PASSWORD
from tests.tools.forms import error_by, signed_in_as

NEW = "seven dry wells"
GOOD = {"old_password": PASSWORD, "new_password1": NEW, "new_password2": NEW}


def test_this_browser_stays_signed_in_and_the_others_do_not(cast):
    user, elsewhere = cast.owner.user, Client()
    elsewhere.force_login(user)
    assert "Your password is changed." in cast.owner.client.post("/password/", GOOD, follow=True).text
    assert (signed_in_as(cast.owner.client), signed_in_as(elsewhere)) == (user.pk, None)
    assert elsewhere.login(username=user.username, password=NEW)


@pytest.mark.parametrize(
    ("typed", "field", "cause"),
    [
        ({"old_password": "wrong"}, "old_password", "not your password"),
        ({"new_password2": "other"}, "new_password2", "passwords differ"),
        ({"new_password1": "83920174", "new_password2": "83920174"}, "new_password1", "Digits alone"),
    ],
)
def test_bad_input_is_named_by_its_field(cast, typed, field, cause):
    assert cause in error_by(cast.owner.client.post("/password/", GOOD | typed), field)
    cast.owner.user.refresh_from_db()
    assert cast.owner.user.check_password(PASSWORD)


def test_a_guest_has_none_and_is_offered_an_account(guest):
    assert guest.client.get("/password/")["Location"] == "/sign-up/"

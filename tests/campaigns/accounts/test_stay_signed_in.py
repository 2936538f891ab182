from datetime import timedelta

import pytest
from django.conf import settings
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tests.tools.forms import signed_in_as


@pytest.fixture
def wait(monkeypatch):
    def move_the_clock(days):
        later = timezone.now() + timedelta(days=days)
        monkeypatch.setattr(timezone, "now", lambda: later)

    return move_the_clock


def test_use_renews_a_sign_in_and_half_a_year_without_ends_it(guest, wait):
    for _ in range(3):
        wait(170)
        response = guest.get("party")
        assert response.status_code == 200
        assert response.cookies[settings.SESSION_COOKIE_NAME]["max-age"] == settings.SESSION_COOKIE_AGE
    wait(181)
    assert signed_in_as(guest.client) is None


def test_it_takes_one_write_a_day(guest, wait):
    wait(1)
    with CaptureQueriesContext(connection) as queries:
        for _ in range(3):
            guest.get("party")
    assert sum(each["sql"].startswith("UPDATE") for each in queries) == 1


def test_a_visitor_who_is_not_signed_in_gets_no_session(invite, client):
    for page in ("/", "/sign-in/", invite.get_absolute_url()):
        assert settings.SESSION_COOKIE_NAME not in client.get(page).cookies

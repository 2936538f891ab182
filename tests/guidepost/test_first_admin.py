import time

import pytest

from campaigns.models import User
from guidepost.hosting import links
from tests.tools.forms import error_by, form_values

pytestmark = pytest.mark.django_db
ACCOUNT = {"username": "ada", "password1": "seven dry wells", "password2": "seven dry wells"}


def test_the_link_makes_one_admin_and_then_every_such_link_is_a_404(client):
    link, spare = links.admin_path(), links.admin_path()
    client.post(link, ACCOUNT)
    assert client.get("/admin/").status_code == 200
    assert client.get(link).status_code == 404
    assert client.post(spare, ACCOUNT | {"username": "eve"}).status_code == 404
    assert User.objects.count() == 1


@pytest.mark.parametrize(("minutes", "status"), [(59, 200), (61, 404)])
def test_it_expires_after_an_hour(client, monkeypatch, minutes, status):
    link, later = links.admin_path(), time.time() + 60 * minutes
    monkeypatch.setattr(time, "time", lambda: later)
    assert client.get(link).status_code == status


def test_it_is_good_only_whole_and_on_the_server_that_made_it(client, settings):
    link = links.admin_path()
    assert client.get(link[:-3] + "/").status_code == 404
    settings.SECRET_KEY = "another server's"
    assert client.get(link).status_code == 404


def test_the_demo_has_none(client, settings):
    settings.DEMO = True
    assert client.get(links.admin_path()).status_code == 404


def test_bad_input_does_not_use_it_up(client):
    link = links.admin_path()
    response = client.post(link, ACCOUNT | {"password2": "other"})
    assert "passwords differ" in error_by(response, "password2")
    assert form_values(response)["username"] == "ada"
    assert client.post(link, ACCOUNT).status_code == 302

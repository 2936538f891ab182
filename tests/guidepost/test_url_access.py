"""Every URL, against the Guide, a hero's owner, another player, a stranger and someone signed out."""

import pkgutil
import re
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.urls import get_resolver, reverse

from campaigns.models import Campaign
from guidepost.hosting import links
from tests.factories import PASSWORD, UserFactory
from tests.guidepost import access
from tests.guidepost.access import IN
from tests.tools.forms import PEOPLE, on_trial, routes, rows

AREAS = [import_module(f"{access.__name__}.{each.name}") for each in pkgutil.iter_modules(access.__path__)]
ACCESS = {name: pinned for area in AREAS for name, pinned in area.ACCESS.items()}
ROUTES = list(routes(get_resolver().url_patterns))


@pytest.fixture
def scene(cast, invite, guest, add_picture):
    campaign = cast.campaign
    fight = cast.start(map=True)
    picture = add_picture(fight)
    cast.guide.do("call-check", heroes=[cast.bram])
    waiting = campaign.waiting.get().value()
    owners_step = cast.owner.do("damage", target=cast.bram, amount=2).entries[0].key
    undone_step = cast.guide.do("award-tags").entries[0].key
    cast.guide.post("undo", undone_step)
    Campaign.objects.filter(pk=campaign.pk).update(screen_token="television")
    scene = SimpleNamespace(
        campaign=campaign.pk,
        bram=cast.bram,
        fight=fight,
        picture=picture,
        owner=cast.owner.membership.pk,
        guest=guest.membership.pk,
        guest_token=guest.user.new_link(),
        invite=invite.pk,
        invite_token=invite.token,
        admin_token=links.admin_path().split("/")[2],
        demo_token=links.demo_token(UserFactory(username="demo-guide", in_demo=True).username),
        system=campaign.system,
        screen="television",
        command="damage",
        waiting=waiting.id,
        question=waiting.question.key,
        option=waiting.question.options[0].key,
        owners_step=owners_step,
        undone_step=undone_step,
    )
    for area in AREAS:
        if hasattr(area, "parts"):
            vars(scene).update(area.parts(cast, scene))
    return scene


def status(response):
    return IN if response.get("Location", "").startswith("/sign-in/?next=/") else response.status_code


def test_every_url_is_covered():
    assert sorted(name for name, _ in ROUTES if not str(name).startswith("admin:")) == sorted(ACCESS)


def test_each_person_gets_what_is_theirs_and_a_refusal_changes_nothing(cast, scene):
    before, found, expected = rows(), {}, {}
    for name, (parts, get, post, data) in ACCESS.items():
        url = reverse(name, args=[getattr(scene, part) for part in parts.split()])
        data = {field: value.format(**vars(scene)) for field, value in data.items()}
        for method, statuses in (("get", get), ("post", post)):
            expected[name, method], found[name, method] = list(statuses), []
            for who in PEOPLE:
                with on_trial(getattr(cast, who)) as client:
                    got = status(client.post(url, data) if method == "post" else client.get(url))
                    found[name, method].append(got)
                    if method == "post" and got not in (200, 204, 302):
                        assert rows() == before, (name, who)
    assert found == expected


def test_an_id_too_large_for_the_database_is_a_404(cast):
    huge = 10**30
    assert cast.guide.client.get(reverse("party", args=[huge])).status_code == 404
    assert cast.guide.get("remove-member", huge).status_code == 404
    assert cast.guide.post("revoke", huge).status_code == 404
    assert cast.guide.client.get(reverse("wait", args=[huge])).status_code == 404


def test_a_guide_reaches_nothing_of_another_campaign_through_their_own(cast, scene):
    theirs = type(cast)()
    before, tried = rows(), {}
    for name, (parts, _, _, data) in ACCESS.items():
        first, *rest = parts.split() or [""]
        if first == "campaign" and rest and not name.startswith("api-"):  # whose POSTs need a token
            url = theirs.guide.url(name, *(getattr(scene, part) for part in rest))
            data = {field: value.format(**vars(scene)) for field, value in data.items()}
            tried[name] = theirs.guide.client.post(url, data).status_code
    assert {name: got for name, got in tried.items() if got not in (404, 422)} == {}
    assert len(tried) > 15
    assert rows() == before


@pytest.mark.parametrize("who", ["guide", "anonymous"])
def test_every_admin_url_is_closed_to_those_who_are_not_staff(cast, who):
    client, found = getattr(cast, who).client, {}
    for name, pattern in ROUTES:
        if str(name).startswith("admin:") and name not in ("admin:login", "admin:logout"):
            url = "/" + re.sub(r"\(\?P<\w+>([^|)]*)[^)]*\)", lambda m: m[1].strip(".*"), pattern)
            url = re.sub(r"<[^>]+>", "1", url).replace("^", "").replace("$", "")
            found[url] = {
                send(url).get("Location", "").partition("?")[0] for send in (client.get, client.post)
            }
    assert {"/admin/campaigns/user/1/password/", "/admin/autocomplete/"} <= set(found)
    assert {f"/admin/{app.label}/" for app in apps.get_app_configs()} & set(found)  # the first to register
    assert {url: led for url, led in found.items() if led != {"/admin/login/"}} == {}


def test_the_admins_sign_in_refuses_a_guide(cast):
    response = cast.guide.client.post(
        "/admin/login/", {"username": cast.guide.user.username, "password": PASSWORD}
    )
    assert "for a staff account" in response.text


def test_an_admin_is_a_stranger_on_the_site(cast, admin):
    assert admin.client.get(cast.campaign.get_absolute_url()).status_code == 404

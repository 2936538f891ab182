"""Every URL, against the Guide, a hero's owner, another player, a stranger and someone signed out."""

import pkgutil
import re
from contextlib import contextmanager
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.http import Http404
from django.urls import get_resolver, resolve, reverse

from campaigns.live.visits import Visit
from campaigns.members.seats import Seat
from campaigns.models import Campaign
from campaigns.snapshots import Snapshot
from guidepost.hosting import links
from guidepost.hosting.backups.layout import PASSING
from tests.factories import PASSWORD, UserFactory
from tests.guidepost import access
from tests.guidepost.access import IN
from tests.places.dungeons import dungeon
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


@contextmanager
def transactions():
    """The tables that each one writes to, but for notes of who was here, and cues for open pages."""
    depth, found = len(connection.atomic_blocks), {}
    aside = (*PASSING, "django_session", "campaigns_attendance")

    def note(execute, sql, *args):
        write = re.match(r'(?:INSERT (?:OR IGNORE )?INTO|UPDATE|DELETE FROM) "(\w+)"', sql)
        if write and not write[1].startswith(aside) and not re.search('SET "(last_login|revision)"', sql):
            found.setdefault((*connection.atomic_blocks, object())[depth], set()).add(write[1])
        return execute(sql, *args)

    with connection.execute_wrapper(note):
        yield found


def test_every_url_is_covered():
    assert sorted(name for name, _ in ROUTES if not str(name).startswith("admin:")) == sorted(ACCESS)


@pytest.mark.thorough
def test_each_person_gets_what_is_theirs_and_a_refusal_changes_nothing(cast, scene):
    before, found, expected, in_parts = rows(), {}, {}, {}
    for name, (parts, get, post, data) in ACCESS.items():
        url = reverse(name, args=[getattr(scene, part) for part in parts.split()])
        data = {field: value.format(**vars(scene)) for field, value in data.items()}
        for method, statuses in (("get", get), ("post", post)):
            expected[name, method], found[name, method] = list(statuses), []
            for who in PEOPLE:
                with on_trial(getattr(cast, who)) as client, transactions() as written:
                    got = status(client.post(url, data) if method == "post" else client.get(url))
                    found[name, method].append(got)
                    if method == "post" and got not in (200, 204, 302):
                        assert rows() == before, (name, who)
                    if len(written) > 1:
                        in_parts[name] = list(written.values())
    assert found == expected
    assert not in_parts, f"A kill between these transactions would leave half of it: {in_parts}"


def test_a_socket_draws_nothing_of_a_page_that_its_viewer_cannot_open(cast, scene):
    """A page may name any address of its campaign to its socket, past the view's decorators."""
    hidden = cast.prepare(name="Nightgate"), dungeon(cast.campaign, "vault", name="Nightgate")
    player, refused = Seat(cast.other.membership), 0
    for name, (parts, _, _, _) in ACCESS.items():
        if not parts.startswith("campaign"):
            continue
        secret = SimpleNamespace(**vars(scene) | dict(zip(("fight", "hall"), hidden, strict=True)))
        url = reverse(name, args=[getattr(secret, part) for part in parts.split()])
        if hasattr(resolve(url).func, "shows") and cast.other.client.get(url).status_code in (403, 404):
            refused += 1
            with pytest.raises(Http404):
                assert Visit(player, Snapshot(cast.campaign), url).shown is None, name
    assert refused >= 2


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

"""Junk for every route. Which fields, query strings and headers it reads is found by watching it."""

import random
import re
from contextlib import contextmanager, suppress
from types import SimpleNamespace
from unittest import mock
from urllib.parse import quote, urlencode

import pytest
from django.contrib import admin as site
from django.http.request import HttpHeaders
from django.urls import reverse
from django.utils.datastructures import MultiValueDict

from rules.registry import SYSTEMS
from tests.cast import Cast, Person
from tests.fixtures import New
from tests.guidepost.limits.games import Game
from tests.guidepost.limits.junk import HTMX, SEEDS, TEXT, WORDS, Faults, upload
from tests.guidepost.test_url_access import ACCESS, scene  # noqa: F401
from tests.library.archives.conftest import _own_uploads, lived_in  # noqa: F401
from tests.library.homebrew.tools import png
from tests.tools.forms import form_values, on_trial, rows

pytestmark = pytest.mark.thorough

FILES = ("picture", "file", "upload")
HEADERS = {"Referer", "Accept", "User-Agent", "Origin", "X-Forwarded-For", "HX-Current-URL"}
FILLED = {"text": "name,offense,offense bonus,defense,defense bonus\nAda,Sabers,1,Dodge,1", "name": "Name"}


@contextmanager
def reading():
    """The names that are looked up in any request's fields, and in its headers."""
    read = SimpleNamespace(fields=set(), headers=set(HEADERS))

    def spy(kind, method, names):
        real = getattr(kind, method)

        def spying(asked, key, *args, **kwargs):
            if type(asked) is not MultiValueDict or not asked:  # the files, and not the URL resolver's names
                names.add(key)
            return real(asked, key, *args, **kwargs)

        return mock.patch.object(kind, method, spying)

    with (
        spy(MultiValueDict, "__getitem__", read.fields),
        spy(MultiValueDict, "_getlist", read.fields),
        spy(MultiValueDict, "__contains__", read.fields),
        spy(HttpHeaders, "__getitem__", read.headers),
    ):
        yield read


def send(faults, person, method, url, data, headers=None):
    """Returns the response, unless it was a fault. Whatever it did is rolled back."""
    with faults.watching(method, url, headers, data), on_trial(person) as client:
        response = getattr(client, method)(url, data, headers=headers)
        assert response.status_code < 500
        return response
    return None


def as_shown(response):
    """The values in a page's forms."""
    found = {}
    if response and not response.streaming and "html" in response.get("Content-Type", ""):
        for form in {None, *re.findall(r'<form[^>]* id="([^"]+)"', response.text)}:
            with suppress(AssertionError, KeyError):
                found |= form_values(response, form)
    return found


def pester(faults, rng, person, url, posted, tries=1):
    """Returns the names of the fields that were found."""
    found, shown = set(), {}
    for method in ("get", "post"):
        sound = {} if method == "get" else {k: v or FILLED.get(k, "") for k, v in shown.items()} | posted
        sound = {name: value for name, value in sound.items() if name not in FILES}
        with reading() as read:
            response = send(faults, person, method, url, sound)
        if response is None or response.status_code == 405:
            continue
        shown = shown or as_shown(response)
        names = sorted(read.fields - {"csrfmiddlewaretoken"})
        found |= set(names)
        read.headers.discard("Content-Length")  # the test client itself fails on one that is untrue
        for attempt in range(min(tries, 1 + len(names) // 2)):
            # One field alone gets past the checks on the others. Many at once cover more.
            spoilt = rng.sample(names, min(len(names), rng.choice([1, 1, 2, 10])))
            data = {name: rng.choice(TEXT) for name in spoilt}
            if method == "post":
                data |= {name: upload(rng, png().read()) for name in spoilt if name in FILES}
            headers = dict(HTMX) if rng.random() < 0.5 else {}
            for name in rng.sample(sorted(read.headers), 3) if attempt == 0 else ():
                headers[name] = rng.choice(WORDS).encode().decode("latin-1").replace("\n", "")
            send(
                faults, person, method, url, data | {k: v for k, v in sound.items() if k not in data}, headers
            )
    return found


@pytest.mark.parametrize("seed", SEEDS)
def test_junk_for_every_route(cast, scene, seed):  # noqa: F811
    """test_url_access.py fails for a route that ACCESS lacks."""
    rng, faults, found = random.Random(seed), Faults(), set()
    for name, (parts, get, post, data) in ACCESS.items():
        args = [getattr(scene, part) for part in parts.split()]
        data = {field: value.format(**vars(scene)) for field, value in data.items()}
        public = not parts.startswith("campaign") and 200 in (get[-1], post[-1])
        person = cast.anonymous if public else cast.owner if rng.random() < 0.25 else cast.guide
        found |= pester(faults, rng, person, reverse(name, args=args), data)
        if args:
            args[rng.randrange(len(args))] = rng.choice(["0", "9" * 30, "9" * 5000])
            send(faults, person, rng.choice(["get", "post", "head", "put"]), reverse(name, args=args), {})
    faults.must_be_none()
    assert {"q", "before", "password1", "title", "faces", "next"} <= found


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.once
def test_junk_for_the_pages_that_differ_by_system(db, system, seed):
    rng, faults, game, found = random.Random(seed), Faults(), Game(system), set()
    pages = [["fight", game.fight]] * 3 + [["fight", game.prepared], ["hero", game.hero], ["build"]]
    pages += [["settings"], ["roster"], ["print-blank"], ["sample-fight", game.prepared]]
    pages += [["new-homebrew", kind] for kind in game.campaign.rules.workshop.kinds]
    for page in pages:
        person = game.player if page == ["fight", game.fight] and rng.random() < 0.5 else game.guide
        url = person.url(*page)
        found |= pester(faults, rng, person, url, {})
        # What has been picked so far is in the address: follow a link, and spoil where it leads.
        if page[0] in ("fight", "hero"):
            for _ in range(3):
                response = send(faults, person, "get", url, {})
                if links := re.findall(r'(?:href|hx-get)="(\?[^"]+)"', response.text if response else ""):
                    url = person.url(*page) + rng.choice(links).replace("&amp;", "&")
                    names = [
                        *re.findall(r"[?&](\w+)=", " ".join(links).replace("amp;", "")),
                        "pick",
                        "square",
                    ]
                    spoilt = f"{url}&{urlencode({rng.choice(names): rng.choice(WORDS)})}"
                    send(faults, person, "get", spoilt, {})
    invite_url = game.campaign.invites.create().get_absolute_url()
    pester(faults, rng, Person(game.campaign), invite_url, {}, tries=4)
    faults.must_be_none()
    assert {"name", "genre", "roll"} <= found


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.strict
def test_junk_for_every_form_of_the_admin(lived_in, admin, seed):  # noqa: F811
    rng, faults, found = random.Random(seed), Faults(), set()
    for model in site.site._registry:
        row, listing = model._default_manager.order_by("pk").last(), admin.url(model, "changelist")
        found |= pester(faults, rng, admin, admin.url(model, "add"), {})
        if row:
            found |= pester(faults, rng, admin, admin.url(row, "change"), {})
        lookups = ["q", "o", "p", *(f"{field.attname}__exact" for field in model._meta.fields)]
        send(faults, admin, "get", listing, {name: rng.choice(WORDS) for name in rng.sample(lookups, 1)})
        chosen = {"action": "delete_selected", "_selected_action": rng.choice(WORDS)}
        send(faults, admin, "post", listing, chosen)
        send(faults, admin, "get", f"{listing}{quote(rng.choice(WORDS[1:]), safe='')}/change/", {})
    faults.must_be_none()
    assert {"rows", "username", "hp"} <= found


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.strict
def test_junk_for_the_admins_forms_that_differ_by_system(admin, system, seed):
    rng, faults, game, found = random.Random(seed), Faults(), Game(system), set()
    campaign, fight = game.campaign, game.campaign.encounters.get(key=game.fight)
    hero, figures = campaign.characters.get(key=game.hero), fight.combatants
    stored = [campaign, fight, hero, figures.get(character=hero), figures.filter(character=None).first()]
    new = [New(model, campaign=campaign) for model in (type(hero), campaign.items.model, type(fight))]
    new += [New(figures.model, encounter=fight), New(campaign.beasts.model, campaign=campaign, kind="foe")]
    for target in (*stored, *new):
        found |= pester(faults, rng, admin, admin.form_url(target), {}, tries=4)
    for lists in ("[]", '{"effects": 3}', '{"effects": [{"key": "x"}, {}], "weapons": [null]}', "[" * 5000):
        send(faults, admin, "post", admin.form_url(hero), admin.shown(hero) | {"rows": lists})
    faults.must_be_none()
    assert {"campaign", "rows", "true_name"} <= found


def test_a_member_of_another_campaign_is_refused_in_any_field(cast, scene):  # noqa: F811
    """Forms outside the commands name nothing else by its id, but a page's version and a fight."""
    other = Cast()
    member, before = other.owner.membership.pk, rows()
    page = {"title": "New", "kind": "note", "audience": "chosen", "chosen": member}
    for route, data in [
        (["hand-over", cast.bram], {"player": member}),
        (["new-page"], page),
        (["show-page", scene.owners_page], page),
        (["copy-hero", cast.bram], {"to": other.campaign.pk}),
    ]:
        assert cast.guide.post(*route, **data).status_code == 422, route
    assert cast.guide.post("view-as", member=member).status_code == 404
    assert rows() == before

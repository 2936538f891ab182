"""No link leads only to a refusal: neither at once, nor by a form that cannot be filled in."""

import itertools
import re
from urllib.parse import urljoin, urlsplit

import pytest
from django.http import QueryDict

from campaigns.forms.fields import Cards, ManyCards
from campaigns.members.seats import Seat
from campaigns.models import Membership
from campaigns.pages import Page
from campaigns.play import table
from campaigns.play.commandforms import CommandForm
from campaigns.play.views import FIGURE_FIELDS
from rules.core.refusal import Refusal
from tests.library.homebrew.tools import make
from tests.tools import situations
from tests.tools.markup import links_in
from tests.tools.reading import text
from tests.tools.situations import GAMES, shape

SITUATIONS = ("new", "deserted", "fighting", "beaten", "victorious")
QUICK = {("easyplay", "beaten")}
PLAY = (
    r"\?|(do|fights|heroes|history|loot|places|print|bin)/"  # the other pages are the same in each situation
)
TYPED = {"amount": 1, "value": 2, "dice": "d20", "damage": "d6"}


def fillings(form):
    """The form as it is shown, and then with each choice of each field in turn."""
    blank = {
        name: TYPED.get(name, name.title())
        for name, field in form.fields.items()
        if not (field.widget.is_hidden or isinstance(field, Cards)) and form[name].initial in (None, "")
        if field.required or name in ("name", "damage")
    }
    choices = {name: field.choices for name, field in form.fields.items() if isinstance(field, Cards)}
    listed = {name for name in choices if isinstance(form.fields[name], ManyCards)}
    values = {name: [[key] if name in listed else key for key, _ in each] for name, each in choices.items()}
    first = {name: each[0] for name, each in values.items() if each and not form[name].initial}
    changes = ({name: value} for name, each in values.items() for value in each)
    plain = CommandForm(form.kind, form.hints, initial=form.initial)
    return (plain.as_shown(**blank | first | change) for change in itertools.chain([{}], changes))


def why_hopeless(page, form):
    reason = ""
    for filled in fillings(form):
        try:
            if filled.is_valid():
                table.preview(page.loaded, page.seat, filled.command)
                return ""
            reason = reason or filled.errors.as_text()
        except Refusal as refusal:
            reason = reason or refusal.reason
    return reason


def is_only_a_refusal(response):
    """A forecast gives its refusal as a page, which may hold a form that mends it."""
    context = response.context or {}
    return bool(context.get("why_not") and not context.get("open_turnout"))


def page_of(person, address):
    query = QueryDict(urlsplit(address).query)
    seat = Seat(Membership.objects.get(pk=person.membership.pk))
    return Page(seat, query.get("fight"), [query.get(field) for field in FIGURE_FIELDS])


def dead_ends(person, within):
    home = person.campaign.get_absolute_url()
    queue, seen, found = [(home, "")], {shape(home)}, {}
    for address, source in queue:
        response = person.client.get(address, follow=True)
        if response.status_code != 200 or is_only_a_refusal(response):
            found[address] = (source, text(response)[-200:])
        elif "/do/" in address:
            if reason := why_hopeless(page_of(person, address), response.context["form"]):
                found[address] = (source, reason)
        elif response["Content-Type"].startswith("text/html"):
            for link in links_in(response.text):
                onward = urljoin(address, link).partition("#")[0]
                if re.match(f"{home}({within})", onward) and shape(onward) not in seen:
                    seen.add(shape(onward))
                    queue.append((onward, address))
    assert any("/do/" in address for address, _ in queue)
    return found


@pytest.mark.parametrize(
    ("game", "situation"),
    [
        pytest.param(*pair, marks=() if pair in QUICK else pytest.mark.thorough)
        for pair in itertools.product(GAMES, SITUATIONS)
    ],
)
def test_every_link_leads_somewhere(db, game, situation):
    cast = GAMES[game]()
    getattr(situations, situation)(cast)
    for person in (cast.guide, cast.owner):
        found = dead_ends(person, "" if situation == "fighting" else PLAY)
        assert not found, "\n".join(map(str, found.items()))


def offered(response):
    return set(re.findall(r"/do/([\w-]+)/", " ".join(links_in(response.text))))


def test_a_link_comes_as_soon_as_it_has_a_use(cast):
    fight = cast.prepare()
    wanted = {"add-from-bestiary", "join"}
    assert offered(cast.guide.get("fight", fight)) & wanted == set()
    make(cast, "foe", name="Wolf")
    cast.other.build("Isolde", "warden")
    assert wanted <= offered(cast.guide.get("fight", fight))
    assert {"add-from-bestiary", "save-to-bestiary"} <= offered(cast.guide.get("fights"))


def test_restoring_hp_is_offered_once_someone_is_hurt(db):
    cast = GAMES["intrepid"]()
    assert "recover" not in offered(cast.guide.get("party"))
    cast.guide.do("damage", target=cast.kai, amount=1)
    assert "recover" in offered(cast.guide.get("party"))

"""The Homebrew page, and the editor of one design."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.forms import BoundField, Field
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, QueryDict
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST
from msgspec import structs

from campaigns.forms.fields import given_values, struct_fields
from campaigns.forms.prefilled import SHOWN, held
from campaigns.members.seats import Seat, seated
from campaigns.pages import Page
from campaigns.pictures import uploads
from campaigns.play import replies, table
from campaigns.play.commandforms import CommandForm, EditForm
from campaigns.play.views import destination, submission_key
from rules.core.commands import Hint
from rules.core.refusal import Refusal
from rules.core.scene import AnyScene
from rules.homebrew.designs import Beast, Design, HomebrewRule
from rules.homebrew.editing import SaveDesign, copy_name, draft_of, edited_fields
from rules.homebrew.templates import Clone
from rules.text.reference import Rule, Section, search

SOURCES = ("entry", "like", "start")
OPEN_ENCOUNTERS = 5  # those that a bestiary entry offers to join


@dataclass
class Card:
    design: Design
    facts: str
    rules: str
    holders: list[str]
    unknown: bool  # a rule that players have yet to hear of

    @classmethod
    def of(cls, scene: AnyScene, design: Design) -> "Card":
        is_brew = isinstance(design, HomebrewRule)
        holders = design.holders(scene) if isinstance(design, HomebrewRule) else []
        return cls(
            design, design.facts(scene), design.rules(scene), holders, is_brew and design.is_secret(scene)
        )

    def holds(self, query: str) -> bool:
        attacks = [each.label for each in self.design.attacks()]
        attacks += [each.name for each in getattr(self.design, "powers", ())]
        text = " ".join([self.rules, getattr(self.design, "notes", ""), *attacks])
        return bool(search([Section(self.design.plural, [Rule(self.design.name, text, self.facts)])], query))


@dataclass
class Shelf:
    key: str
    plural: str
    noun: str
    advice: str
    cards: list[Card]
    can_add: bool


@seated(guide=True)
def index(request: HttpRequest, seat: Seat) -> HttpResponse:
    page, query, shelves = Page(seat), request.GET.get("q", "")[:100], []
    for key, kind in page.system.workshop.kinds.items():
        cards = [Card.of(page.scene, each) for each in kind.all_in(page.scene)]
        can_add = kind.from_scratch and not (cards and issubclass(kind, HomebrewRule) and kind.only_id)
        found = [card for card in cards if not query or card.holds(query)]
        if found or not query:
            shelves.append(Shelf(key, kind.plural, kind.noun, kind.advice, found, can_add))
    still_open = seat.campaign.encounters.exclude(status__in=("ended", "deleted")).order_by("-id")
    encounters = list(still_open.values("key", "name")[:OPEN_ENCOUNTERS])
    context = {"shelves": shelves, "query": query, "encounters": encounters, "undo": page.undo}
    return page.render(request, "library/homebrew/index.html", context)


class DesignForm(EditForm):
    """The fields of one kind of design, and what it was opened from."""

    def __init__(self, makes: type[Design], *args: Any, **kwargs: Any) -> None:
        self.makes = makes
        super().__init__(SaveDesign, *args, **kwargs)

    def make_fields(self, data: Mapping[str, Any]) -> dict[str, Field]:
        own = struct_fields(self.makes, self.hints, data, edited_fields(self.makes))
        return struct_fields(SaveDesign, {}, data, SOURCES) | own

    def make_command(self, values: dict[str, Any]) -> SaveDesign:
        sources = {name: values.pop(name, "") for name in SOURCES}
        return SaveDesign(kind=self.makes.key(), values=values, **sources)


def _given(makes: type[Design], data: QueryDict) -> dict[str, Any]:
    return given_values(makes, data) | {name: data[name] for name in SOURCES if name in data}


def _opening_values(page: Page, makes: type[Design], key: str, query: QueryDict) -> dict[str, Any]:
    """Those of the design that is edited, copied, or started from."""
    like = query.get("like", "")
    source = makes.shelf_in(page.scene).get(key or like) if key or like else None
    if not isinstance(source, makes):
        if key or like or not makes.from_scratch:
            raise Http404
        start = makes.starts().get(query.get("start", ""))
        return structs.asdict(start) | {"start": query["start"]} if start else {}
    if key:
        return structs.asdict(source) | {"entry": key}
    return structs.asdict(source) | {"like": like, "name": copy_name(page.scene, source)}


def _posted(request: HttpRequest, seat: Seat, makes: type[Design], key: str) -> tuple[dict[str, Any], str]:
    """The form's values, and what was wrong with its picture."""
    given = _given(makes, request.POST)
    idle = draft_of(makes, given).idle()  # these are out of sight, where an error could not be put right
    values = {name: value for name, value in given.items() if name not in idle}
    values |= {"entry": key, SHOWN: request.POST.get(SHOWN, "")}
    if "no_picture" in request.POST:
        values["picture"] = ""
    if (upload := request.FILES.get("upload")) and issubclass(makes, Beast):
        try:  # stored at once, so that an error in another field does not lose it
            values["picture"] = uploads.store_portrait(seat.campaign.pk, upload, upload.size or 0)
        except Refusal as refusal:
            return values, refusal.reason
    return values, ""


def headed(form: CommandForm, design: Design) -> list[tuple[str, BoundField]]:
    """Each field, with the heading that goes before it, if it is the first in sight under that heading."""
    found, owed = [], ""
    for field in form:
        owed = design.headings.get(field.name, owed)
        found.append(("" if field.is_hidden else owed, field))
        owed = owed if field.is_hidden else ""
    return found


def _stored(page: Page, makes: type[Design], key: str) -> Design | None:
    found = makes.shelf_in(page.scene).get(key)
    return found if isinstance(found, makes) else None


def _form(page: Page, makes: type[Design], key: str, values: dict[str, Any], *, sent: bool) -> DesignForm:
    design, draft = _stored(page, makes, key), draft_of(makes, values)
    stored = {name: getattr(design, name) for name in edited_fields(makes)} if design else {}
    idle = draft.idle()
    hints = draft.hints(page.scene) | {name: Hint(hidden=True) for name in idle}
    if sent:  # the fields that were out of sight are not this person's to change
        return DesignForm(
            makes, hints, values | {n: v for n, v in stored.items() if n in idle}, stored=stored
        )
    return DesignForm(makes, hints, initial=values, stored=stored)


@require_http_methods(["GET", "POST"])
@seated(guide=True)
def edit(request: HttpRequest, seat: Seat, kind: str, key: str = "") -> HttpResponse:
    if kind not in seat.campaign.rules.workshop.kinds:
        raise Http404
    makes = seat.campaign.rules.workshop.kinds[kind]
    shelves = reverse("homebrew", args=[seat.campaign.pk])
    context: dict[str, Any] = {"action": request.path, "back": f"{shelves}#{kind}"}
    if request.method == "POST":
        values, context["picture_problem"] = _posted(request, seat, makes, key)
        with held(seat.campaign):
            form = _form(page := Page(seat), makes, key, values, sent=True)
            if form.is_valid() and not context["picture_problem"]:
                try:
                    outcome = table.submit(seat, form.command, key=submission_key(request))
                    saved = next((each.id for step in outcome.entries for each in step.changed), key)
                    go = f"{shelves}#design-{saved}"
                    return replies.done(request, seat, outcome.entries, go=go)
                except Refusal as refusal:
                    form.refuse(refusal)
        if key and not _stored(page, makes, key) and makes.from_scratch:
            context["action"] = reverse("new-homebrew", args=[seat.campaign.pk, kind])
            form.add_error(None, "Save again to add it anew.")
    else:
        page, redrawn = Page(seat), "redraw" in request.GET
        values = _given(makes, request.GET) if redrawn else _opening_values(page, makes, key, request.GET)
        form = _form(page, makes, key, values, sent=False)
    scene, shelf, stored = page.scene, makes.shelf_in(page.scene), _stored(page, makes, key)
    if "notes" in form.fields:  # too long for the preview's address, so a redraw must leave them be
        form.fields["notes"].widget.attrs["data-keep"] = True
    draft = draft_of(makes, values).tidied()
    source = stored or shelf.get(values.get("like", "")) or draft.starts().get(values.get("start", ""))
    if isinstance(source, makes):
        draft = structs.replace(draft, **{name: getattr(source, name) for name in draft.unedited})
    context |= {
        "title": f"{'Edit the' if key else 'New'} {draft.noun}",
        "form": form,
        "fields": headed(form, draft),
        "card": Card.of(scene, draft),
        "stored": stored and Card.of(scene, stored),
        "starts": {} if key else {start: each.name for start, each in makes.starts().items()},
        "picture_help": uploads.HELP,
        "picture_types": uploads.ACCEPT,
        "picture_is_kept": isinstance(draft, Beast)
        and any(draft.picture == b.picture for b in shelf.values()),
    }
    status = replies.UNPROCESSABLE if form.is_bound else 200
    return page.render(request, "library/homebrew/edit.html", context, status)


@require_POST
@seated(guide=True)
def clone(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    page = Page(seat, key)
    command = Clone.of(page.scene)
    outcome = table.submit(seat, command, key=submission_key(request))
    return replies.done(request, seat, outcome.entries, go=destination(seat, outcome))


@seated(guide=True)
def portrait(request: HttpRequest, seat: Seat, name: str) -> FileResponse:
    return uploads.response(
        seat.campaign.pk, name, allowed=seat.campaign.beasts.filter(picture=name).exists()
    )

"""The Guide's packs: installing one after a preview, taking it back, and making one."""

import io
from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_http_methods

from campaigns.files import download, file_field
from campaigns.forms.fields import ManyCards, offer
from campaigns.forms.plainwords import PlainWords
from campaigns.members.seats import Seat, seated
from campaigns.pages import Page
from campaigns.pictures import uploads
from campaigns.pictures.drafts import Drafts
from campaigns.play.replies import UNPROCESSABLE
from journal.readers import BULKY, Reader
from journal.running import sheets
from journal.views.running import board_of
from library.packs import installing, opening
from library.packs.gathering import Gatherer
from library.packs.installing import Report
from rules.core.refusal import Refusal
from rules.core.stored import NAME_LENGTH, NOTE_LENGTH
from rules.packs.contents import Pack
from rules.places.arriving import spare_heroes
from rules.text.words import count

DRAFTS = Drafts("pack")
HEADINGS = {"added": "To add", "changed": "To change", "removed": "To remove", "kept": "To keep as it is"}


class FileForm(forms.Form):
    file = file_field("A pack’s zip", ".zip,application/zip")


@require_http_methods(["GET", "POST"])
@seated(guide=True)
def index(request: HttpRequest, seat: Seat) -> HttpResponse:
    campaign = seat.campaign
    form = FileForm(request.POST, request.FILES) if request.method == "POST" else FileForm()
    if form.is_valid():
        data = form.cleaned_data["file"].read()
        try:
            pack = uploads.in_turn(lambda: opening.from_zip(io.BytesIO(data)))
            installing.must_be_its_game(campaign, pack)
            uploads.in_turn(lambda: opening.check(pack))
            return redirect("install-pack", campaign.pk, DRAFTS.save(campaign.pk, data))
        except Refusal as refusal:
            form.add_error("file", f"{refusal.reason} Nothing was installed.")
    installed = list(campaign.packs.defer("records", "earlier").order_by("-installed"))
    shipped = {pack.manifest.id: pack for pack in opening.all_shipped(campaign.system)}
    rows = [(each, each.pack in shipped) for each in installed]
    offered = [pack for key, pack in shipped.items() if all(each.pack != key for each in installed)]
    offered.sort(key=lambda pack: (not pack.manifest.start, pack.manifest.genre != campaign.genre))
    context = {"form": form, "installed": rows, "offered": offered}
    return Page(seat).render(
        request, "library/packs/index.html", context, UNPROCESSABLE if form.errors else 200
    )


def _preview(request: HttpRequest, seat: Seat, run: Callable[[], Report], **context: Any) -> HttpResponse:
    """If a POST comes here, it has been refused, and the preview says why."""
    try:
        lines = run().lines
    except Refusal as refusal:
        context["problem"], lines = f"{refusal.reason} Nothing has changed.", []
    groups = [(title, [each for each in lines if each.outcome == key]) for key, title in HEADINGS.items()]
    context |= {"groups": [each for each in groups if each[1]]}
    context |= {"same": sum(each.outcome == "same" for each in lines)}
    status = UNPROCESSABLE if request.method == "POST" else 200
    return Page(seat).render(request, "library/packs/preview.html", context, status)


def _gone(request: HttpRequest, seat: Seat, why: str) -> HttpResponse:
    if "X-Revision" in request.headers:  # a preview asks as its own POST is done, and must not be led away
        return HttpResponse(status=204)
    return Page(seat).render(request, "library/packs/preview.html", {"title": "Packs", "problem": why}, 404)


def _summary(report: Report) -> str:
    outcomes: list[str] = [each.outcome for each in report.lines]
    done = [f"{outcomes.count(key)} {key}" for key in HEADINGS if key in outcomes]
    return f"{', '.join(done)}." if done else f"Its {count(len(outcomes), 'thing')} needed no change."


def _pack_at(seat: Seat, source: str) -> Pack | None:
    if data := DRAFTS.load(seat.campaign.pk, source):
        return uploads.in_turn(lambda: opening.from_zip(io.BytesIO(data)))
    return opening.shipped(source)


@require_http_methods(["GET", "POST"])
@seated(guide=True)
def install(request: HttpRequest, seat: Seat, source: str) -> HttpResponse:
    """`source` is the id of a pack that ships, or the key of an upload."""
    campaign = seat.campaign
    if (pack := _pack_at(seat, source)) is None:
        if not uploads.NAME.fullmatch(source):
            raise Http404
        return _gone(
            request, seat, "That file is no longer kept. If its pack is not installed, pick it again."
        )
    known, problem = campaign.packs.filter(pack=pack.manifest.id).exists(), ""
    if request.method == "POST":
        try:
            report = installing.install(seat, pack)
        except Refusal as refusal:
            problem = refusal.reason
        else:
            DRAFTS.discard(campaign.pk, source)
            verb = "up to date" if known else "installed"
            messages.success(request, f"{pack.manifest.name} is {verb}. {_summary(report)}")
            return redirect(report.installed)
    verb = "Update" if known else "Install"
    words = {"title": f"{verb} {pack.manifest.name}?", "button": f"{verb} it", "problem": problem}
    return _preview(request, seat, lambda: installing.install(seat, pack, preview=True), pack=pack, **words)


@require_http_methods(["GET", "POST"])
@seated(guide=True)
def take_back(request: HttpRequest, seat: Seat, key: str, whole: bool) -> HttpResponse:
    if (installed := seat.campaign.packs.filter(key=key).only("name", "campaign").first()) is None:
        return _gone(request, seat, "That pack is no longer installed.")
    problem = ""
    if request.method == "POST":
        try:
            report = installing.take_back(seat, key, whole=whole)
        except Refusal as refusal:
            problem = refusal.reason
        else:
            done = f"{installed} is removed." if whole else f"The update of {installed} is undone."
            messages.success(request, f"{done} {_summary(report)}")
            return redirect("packs", seat.campaign.pk)
    return _preview(
        request,
        seat,
        lambda: installing.take_back(seat, key, whole=whole, preview=True),
        title=f"Remove {installed}?" if whole else f"Undo the update of {installed}?",
        button="Remove it" if whole else "Undo the update",
        problem=problem,
    )


@seated(guide=True)
def show(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    """An adventure's start, and what any pack has put in the campaign."""
    campaign, page = seat.campaign, Page(seat)
    installed = get_object_or_404(campaign.packs.defer("earlier"), key=key)
    keys = [record.partition(":")[2] for record in installed.records]
    pages = Reader.at(seat).pages().filter(key__in=keys).order_by("order")
    places = campaign.places.filter(key__in=keys, deleted=None).defer("state").order_by("id")
    saved = campaign.saved_encounters.filter(key__in=keys).only("campaign", "key", "name")
    context: dict[str, Any] = {"installed": installed, "about": installed.about}
    context |= {"pages": pages.defer(*BULKY), "places": places, "encounters": saved}
    context["foes"] = campaign.beasts.filter(key__in=keys).count()
    context["rules"] = campaign.homebrew_rules.filter(key__in=keys).count()
    if start := installed.about.start:
        heroes = [hero for hero in page.scene.heroes.values() if hero.in_play]
        place = places.filter(key=installed.key_of("place", start.place)).first()
        context |= {
            "tip": page.tip(),
            "first_place": place,
            "first_encounter": saved.filter(key=installed.key_of("saved", start.encounter)).first(),
            "heroes": [hero.name for hero in heroes],
            "has_spare_heroes": bool(spare_heroes(page.scene)),
            "gathered": campaign.memberships.count() > 1,
            "party_is_there": place and any(hero.place == place.key for hero in heroes),
        }
        if leaf := pages.filter(key=installed.key_of("page", start.page)).first():
            context |= {"leaf": leaf, **sheets.drawn(board_of(page, leaf), leaf)}
    return page.render(request, "library/packs/pack.html", context)


class MakeForm(PlainWords, forms.Form):
    name = forms.CharField(
        max_length=NAME_LENGTH, help_text="Keep the name, and a later download updates this one."
    )
    blurb = forms.CharField(label="What it is about", max_length=NOTE_LENGTH, required=False)

    def __init__(self, data: Any, gatherer: Gatherer) -> None:
        super().__init__(data)
        offered = gatherer.offered
        self.groups = [group for group, choices in offered.items() if choices]
        for group in self.groups:
            self.fields[group] = ManyCards(label=group.capitalize(), required=False)
            offer(self.fields[group], offered[group])
        starts = {
            "first_page": ("The page to read first", offered["pages"]),
            "first_site": ("Where it starts", offered["places"] + offered["encounters"]),
        }
        for name, (label, choices) in starts.items():
            options = [("", "None"), *((each.value, each.label) for each in choices)]
            self.fields[name] = forms.ChoiceField(label=label, choices=options, required=False)

    def picked(self, *names: str) -> list[str]:
        values = (self.cleaned_data.get(name) or [] for name in names)
        return [each for value in values for each in ([value] if isinstance(value, str) else value)]

    def clean(self) -> None:
        if not self.errors and not self.picked(*self.groups, "first_page", "first_site"):
            raise forms.ValidationError("Tick at least one thing.")


@require_http_methods(["GET", "POST"])
@seated(guide=True)
def make(request: HttpRequest, seat: Seat) -> HttpResponseBase:
    gatherer = Gatherer(seat)
    form = MakeForm(request.POST if request.method == "POST" else None, gatherer)
    if form.is_valid():
        name, blurb = form.cleaned_data["name"], form.cleaned_data["blurb"]
        try:
            pack = gatherer.pack(
                name, form.picked(*form.groups), blurb, form.picked("first_page", "first_site")
            )
            return download(name, ".zip", "application/zip", lambda file: opening.write_zip(pack, file))
        except Refusal as refusal:
            form.add_error(None, refusal.reason)
    context = {"form": form, "groups": [form[group] for group in form.groups]}
    return Page(seat).render(
        request, "library/packs/make.html", context, UNPROCESSABLE if form.errors else 200
    )

from typing import Any
from urllib.parse import urlencode

from django.db.models import Count, Q
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from campaigns.forms import PictureForm
from campaigns.live.visits import Shown, Visit, live, shows, visit_of
from campaigns.members.seats import Seat, seated
from campaigns.models import Campaign, Membership
from campaigns.pages import Page, onlooker
from campaigns.paging import paged
from campaigns.pictures import uploads
from campaigns.play import notes as notes_view
from campaigns.play import replies, table
from campaigns.play.storage import STARTED
from campaigns.snapshots import LogStep
from rules.core.refusal import Refusal
from rules.core.scene import Picture
from rules.fight.managing import SetPicture
from rules.heroes.notes import WriteGuideNotes
from rules.views.things import View


class Listed(View, frozen=True):
    key: str
    name: str
    status: str
    round: int
    foes: int


@live
def fights(visit: Visit) -> Shown:
    page, campaign = visit.page(), visit.seat.campaign
    foes = Count(
        "combatants", filter=Q(combatants__character=None, combatants__hidden__in={False, page.is_guide})
    )
    encounters = campaign.encounters.defer("state", "notes").annotate(foes=foes).order_by("-id")
    main = page.draw(
        "combat/fights.html",
        started=[Listed.of(each) for each in encounters.filter(status__in=STARTED)],
        prepared=[Listed.of(each) for each in encounters.filter(status="prepared")] if page.is_guide else [],
        ended=paged(encounters.filter(status="ended"), visit.query, Listed),
        saved=page.is_guide and campaign.saved_encounters.exists(),
        has_bestiary=page.is_guide and campaign.beasts.exists(),
    )
    return Shown("Encounters", page.frame(visit.path, visit.match) | {"main": main})


def _fight(visit: Visit, key: str) -> Shown:
    page = visit.page(key)
    view, log = (
        page.audience.fighting(page.sender, visit.draft, page.played),
        page.snapshot.log(key, guide=page.is_guide),
    )
    for_the_guide = {}
    if page.is_guide:
        for_the_guide = {
            "undo": page.undo,
            "barred": page.barred(),
            "has_bestiary": page.campaign.beasts.exists(),
            "members": [(pk, str(member)) for pk, member in page.snapshot.members.items()],
            "notes": notes_view.Notes(page.scene.the_fight().notes, visit.path + "notes/"),
        }
    main = page.draw(
        "combat/fight.html",
        **_watching(page),
        **for_the_guide,
        view=view.controls,
        marking=view.marking,
        viewer=page.viewer,
        own_undo=None if page.is_guide else page.undo,
        query=visit.query,
        has_loot=bool(page.scene.tags),
        rewards=[event.text for step in log if _is_the_end(step) for event in step.events[1:]],
    )
    return Shown(view.table.fight.name, {"header": page.header(visit.path, visit.match), "main": main})


def _is_the_end(step: LogStep) -> bool:
    return not step.undone and bool(step.events) and step.events[0].kind == "finish"


def _latest(log: list[LogStep]) -> list[str]:
    """For a phone, on which the log is far down the page."""
    steps = [step for step in log[:5] if step.events and not step.undone]
    return [
        " ".join(event.text for event in step.events if event.kind not in ("initiative", "phase", "dice"))
        for step in steps
        if step.events[0].kind not in ("turn", "phase")
    ]


def _watching(page: Page) -> dict[str, Any]:
    """What everyone in the page's audience sees of its fight."""
    audience, key = page.audience, page.scene.the_fight().id
    log = page.snapshot.log(key, guide=page.is_guide)
    return {
        "fight_key": key,
        "table": audience.table,
        "holding_up": audience.holding_up,
        "shared": audience.shared,
        "log": log,
        "latest": _latest(log),
    }


@shows(_fight)
@seated()
def fight(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    visit = visit_of(request, seat)
    if "pick" in request.GET or "square" in request.GET:
        page = visit.page(key)
        tapped = page.audience.tap(page.sender, visit.draft, page.played)
        return redirect(f"{request.path}?{urlencode(tapped, doseq=True)}")
    return visit.render(request)


@require_POST
@seated(guide=True)
def notes(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    return notes_view.save(
        request, seat, WriteGuideNotes, {}, lambda: Page(seat, key).scene.the_fight().notes, key
    )


@require_http_methods(["GET", "POST"])
@seated(guide=True)
def upload_picture(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    page = Page(seat, key)
    form = PictureForm(request.POST, request.FILES) if request.method == "POST" else PictureForm()
    if form.is_valid():
        try:
            SetPicture().check(page.scene)
            upload = form.cleaned_data["picture"]
            name, width, height = uploads.store(seat.campaign.pk, upload, upload.size)
            with uploads.dropped_if_refused(seat.campaign.pk, name):
                table.submit(seat, SetPicture(picture=Picture(name=name, ratio=height / width)), fight=key)
            return redirect(reverse("fight", args=[seat.campaign.pk, key]) + "?mode=picture")
        except Refusal as refusal:
            form.add_error("picture", refusal.reason)
    context = {"form": form, "title": "Background picture", "button": "Upload"}
    return page.render(request, "campaigns/form.html", context, replies.UNPROCESSABLE if form.errors else 200)


def _picture(page: Page, name: str) -> FileResponse:
    shown = page.scene.fight and page.scene.fight.picture
    return uploads.response(page.campaign.pk, name, allowed=bool(shown and shown.name == name))


@seated()
def picture(request: HttpRequest, seat: Seat, key: str, name: str) -> FileResponse:
    return _picture(Page(seat, key), name)


def _screen(visit: Visit, token: str) -> Shown:
    page = onlooker(visit.seat.campaign, visit.snapshot)
    if page.scene.fight:
        main = page.draw("combat/_screen.html", **_watching(page), screen=token)
    else:
        sheets = [each for each in page.audience.glances if each.record.status != "dead"]
        main = page.draw("combat/_screen.html", sheets=sheets, shared=page.audience.shared)
    return Shown("Shared screen", {"main": main})


@shows(_screen)
def screen(request: HttpRequest, token: str) -> HttpResponse:
    campaign = get_object_or_404(Campaign, screen_token=token)
    if request.headers.get("X-Revision") == str(campaign.revision):
        return HttpResponse(status=204)
    return visit_of(request, Seat(Membership(campaign=campaign))).render(
        request, "combat/screen.html", token=token
    )


def screen_picture(request: HttpRequest, token: str, name: str) -> FileResponse:
    return _picture(onlooker(get_object_or_404(Campaign, screen_token=token)), name)

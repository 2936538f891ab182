"""A fight's page, and the shared screen."""

from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from campaigns.live.visits import Shown, Visit, shows, visit_of
from campaigns.members.seats import Seat, seated
from campaigns.models import Campaign, Membership
from campaigns.pages import Page, onlooker
from campaigns.play import digest
from campaigns.play import notes as notes_view
from campaigns.snapshots import LogStep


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
        barred=page.barred(),
        own_undo=None if page.is_guide else page.undo,
        query=visit.query,
        has_loot=bool(page.scene.tags),
        rewards=[event.text for step in log if _is_the_end(step) for event in step.events[1:]],
    )
    return Shown(view.table.fight.name, {"header": page.header(visit.path, visit.match), "main": main})


def _is_the_end(step: LogStep) -> bool:
    return not step.undone and bool(step.events) and step.events[0].kind == "finish"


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
        "latest": digest.latest(log),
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

"""Sheets and rosters on paper."""

from dataclasses import replace
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.functional import SimpleLazyObject

from campaigns.members.seats import Seat, seated
from campaigns.pages import Page
from campaigns.paper import on_paper, party_of, public_scene
from rules.core.scene import AnyScene, Hero

SHEETS, ROSTER, BLANK = (f"characters/paper/{name}.html" for name in ("heroes", "roster", "blank"))


def _sheets(page: Page, scene: AnyScene, heroes: list[Hero]) -> dict[str, Any]:
    sheets = [(hero, page.system.views.sheet(scene, hero, {}), page.player_of(hero.id)) for hero in heroes]
    return {"sheets": sheets, "reference": SimpleLazyObject(lambda: page.system.views.reference(scene))}


@seated()
def hero(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    page = Page(seat, about=[key])
    scene = public_scene(page)
    found = scene.heroes.get(key) or scene.away.get(key)
    if found is None or found.away == "deleted":
        raise Http404
    scene = replace(scene, heroes=scene.heroes | {key: found})  # a former hero's sheet is a keepsake
    return on_paper(request, page, SHEETS, title=found.name, **_sheets(page, scene, [found]))


@seated()
def party(request: HttpRequest, seat: Seat) -> HttpResponse:
    page = Page(seat)
    scene = public_scene(page)
    sheets = _sheets(page, scene, party_of(scene))
    return on_paper(request, page, SHEETS, title="The party", overview=seat.is_guide, **sheets)


@seated()
def roster(request: HttpRequest, seat: Seat) -> HttpResponse:
    page = Page(seat)
    scene = public_scene(page)
    return on_paper(request, page, ROSTER, title="Party overview", **_sheets(page, scene, party_of(scene)))


@seated()
def blank(request: HttpRequest, seat: Seat) -> HttpResponse:
    page = Page(seat)
    return on_paper(request, page, BLANK, title="Blank sheet", options=page.scene.options)

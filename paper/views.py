from dataclasses import replace
from typing import Any

from django.db.models import Count, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.functional import SimpleLazyObject
from django.utils.text import slugify

from campaigns.members.seats import Seat, seated
from campaigns.pages import Page
from campaigns.play.storage import STARTED
from paper import sizes
from paper.blocks import stat_blocks
from rules.core.genres import genre_of
from rules.core.scene import AnyScene, Hero
from rules.text import alphabet

ENDED_SHOWN = 5


def _on_paper(request: HttpRequest, page: Page, template: str, **context: Any) -> HttpResponse:
    choices = {"size": sizes.size_for(request), "sizes": sizes.SIZES, "crossed": "crossed" in request.GET}
    response = page.render(request, f"paper/{template}.html", context | choices)
    sizes.remember(request, response)
    return response


def _public(page: Page) -> AnyScene:
    """Paper gets passed round, so even a Guide's starts from what the players may know."""
    return page.snapshot.audience(page.loaded, guide=False).scene


def _party(scene: AnyScene) -> list[Hero]:
    living = (hero for hero in scene.heroes.values() if hero.status != "dead")
    return sorted(living, key=lambda hero: alphabet.order(hero.name))


def _sheets(page: Page, scene: AnyScene, heroes: list[Hero]) -> dict[str, Any]:
    sheets = [(hero, page.system.views.sheet(scene, hero, {}), page.player_of(hero.id)) for hero in heroes]
    return {"sheets": sheets, "reference": SimpleLazyObject(lambda: page.system.views.reference(scene))}


@seated()
def hub(request: HttpRequest, seat: Seat) -> HttpResponse:
    page = Page(seat)
    context: dict[str, Any] = {
        "heroes": sorted(_party(page.scene), key=lambda hero: hero.id not in page.sender.heroes),
        "own": page.sender.heroes,
    }
    if seat.is_guide:
        foes = Count("combatants", filter=Q(combatants__character=None))
        encounters = seat.campaign.encounters.defer("state", "notes").annotate(foes=foes).order_by("-id")
        ended = encounters.filter(status="ended")[:ENDED_SHOWN]
        context["encounters"] = [*encounters.filter(status__in=(*STARTED, "prepared")), *ended]
    return page.render(request, "paper/hub.html", context)


@seated()
def hero(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    page = Page(seat, about=[key])
    scene = _public(page)
    found = scene.heroes.get(key) or scene.away.get(key)
    if found is None or found.away == "deleted":
        raise Http404
    scene = replace(scene, heroes=scene.heroes | {key: found})  # a former hero's sheet is a keepsake
    return _on_paper(request, page, "heroes", title=found.name, **_sheets(page, scene, [found]))


@seated()
def party(request: HttpRequest, seat: Seat) -> HttpResponse:
    page = Page(seat)
    scene = _public(page)
    sheets = _sheets(page, scene, _party(scene))
    return _on_paper(request, page, "heroes", title="The party", overview=seat.is_guide, **sheets)


@seated()
def roster(request: HttpRequest, seat: Seat) -> HttpResponse:
    page = Page(seat)
    scene = _public(page)
    return _on_paper(request, page, "roster", title="Party overview", **_sheets(page, scene, _party(scene)))


@seated()
def blank(request: HttpRequest, seat: Seat) -> HttpResponse:
    page = Page(seat)
    return _on_paper(request, page, "blank", title="Blank sheet", options=page.scene.options)


@seated(guide=True)
def encounter(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    page = Page(seat, key)
    fight, table = page.scene.the_fight(), page.audience.table
    return _on_paper(
        request,
        page,
        "encounter",
        title=fight.name,
        fight=fight,
        fight_key=key,
        table=table,
        desk=page.audience.fighting(page.sender, {}).controls.desk,
        map=table.board and page.draw("combat/_map.html", board=table.board, fight_key=key),
        blocks=stat_blocks(page),
    )


@seated()
def rules(request: HttpRequest, seat: Seat) -> HttpResponse:
    page = Page(seat)
    public, own = page.system.views.reference(_public(page)), page.system.views.reference(page.scene)
    secrets = own != public and "secrets" in request.GET
    sections = own if secrets else public
    wanted = request.GET.getlist("section")
    return _on_paper(
        request,
        page,
        "rules",
        title="Rules",
        genre=genre_of(page.scene).name,
        sections=sections,
        picked=[section for section in sections if slugify(section.title) in wanted],
        has_secrets=own != public,
        secrets=secrets,
    )

from typing import Any

from django.db.models import Count, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.text import slugify

from campaigns.models import Membership
from campaigns.pages import Page
from campaigns.seats import Seat, seated
from paper import sizes
from paper.blocks import stat_blocks
from rules.genres import GENRES
from rules.scene import Hero

ENDED_SHOWN = 5


def _on_paper(request: HttpRequest, page: Page, template: str, **context: Any) -> HttpResponse:
    choices = {"size": sizes.size_for(request), "sizes": sizes.SIZES, "crossed": "crossed" in request.GET}
    response = page.render(request, f"paper/{template}.html", context | choices)
    sizes.remember(request, response)
    return response


def _party(page: Page) -> list[Hero]:
    living = (hero for hero in page.scene.heroes.values() if hero.status != "dead")
    return sorted(living, key=lambda hero: hero.name.casefold())


def _sheets(page: Page, heroes: list[Hero]) -> list[tuple[Hero, object, Membership | None]]:
    members = {member.pk: member for member in page.campaign.memberships.select_related("user")}
    return [
        (hero, page.system.sheet(page.scene, hero, {}), members.get(page.loaded.players[hero.id] or 0))
        for hero in heroes
    ]


@seated()
def hub(request: HttpRequest, seat: Seat) -> HttpResponse:
    page = Page(seat)
    context: dict[str, Any] = {
        "heroes": sorted(_party(page), key=lambda hero: hero.id not in page.sender.heroes)
    }
    if seat.is_guide:
        foes = Count("combatants", filter=Q(combatants__character=None))
        encounters = seat.campaign.encounters.defer("state", "notes").annotate(foes=foes).order_by("-id")
        ended = encounters.filter(status="ended")[:ENDED_SHOWN]
        context["encounters"] = [*encounters.exclude(status="ended"), *ended]
    return page.render(request, "paper/hub.html", context)


@seated()
def hero(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    page = Page(seat, about=[key])
    if key not in page.scene.heroes:
        raise Http404
    found = page.scene.heroes[key]
    return _on_paper(request, page, "heroes", title=found.name, sheets=_sheets(page, [found]))


@seated()
def party(request: HttpRequest, seat: Seat) -> HttpResponse:
    page = Page(seat)
    sheets = _sheets(page, _party(page))
    return _on_paper(request, page, "heroes", title="The party", sheets=sheets, overview=seat.is_guide)


@seated()
def roster(request: HttpRequest, seat: Seat) -> HttpResponse:
    page = Page(seat)
    return _on_paper(request, page, "roster", title="Party overview", sheets=_sheets(page, _party(page)))


@seated()
def blank(request: HttpRequest, seat: Seat) -> HttpResponse:
    return _on_paper(request, Page(seat), "blank", title="Blank sheet")


@seated(guide=True)
def encounter(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    page = Page(seat, key)
    fight = page.scene.the_fight()
    return _on_paper(
        request,
        page,
        "encounter",
        title=fight.name,
        fight=fight,
        fight_key=key,
        view=page.system.fight(page.scene, page.sender, {}),
        blocks=stat_blocks(page),
    )


@seated()
def rules(request: HttpRequest, seat: Seat) -> HttpResponse:
    page = Page(seat)
    sections = page.system.reference(page.scene)
    wanted = request.GET.getlist("section")
    picked = [section for section in sections if slugify(section.title) in wanted]
    genre = GENRES[page.scene.genre].name
    return _on_paper(request, page, "rules", title="Rules", sections=sections, picked=picked, genre=genre)

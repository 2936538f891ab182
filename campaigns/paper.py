"""What all printouts share, the list of them, and the rules on paper."""

from typing import Any

from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.utils.text import slugify

from campaigns.members.seats import Seat, seated
from campaigns.pages import Page
from rules.core.genres import genre_of
from rules.core.scene import STARTED, AnyScene, Hero
from rules.text import alphabet

ENDED_SHOWN = 5
SIZES = {"a4": "A4", "letter": "Letter"}
COOKIE = "paper"
YEAR = 365 * 24 * 60 * 60
LETTER_COUNTRIES = {"BZ", "CA", "CL", "CO", "CR", "GT", "MX", "NI", "PA", "PH", "PR", "SV", "US", "VE"}


def _size_for(request: HttpRequest) -> str:
    """What was asked for, else what was last used, else what the reader's country uses."""
    for size in (request.GET.get("size", ""), request.COOKIES.get(COOKIE, "")):
        if size in SIZES:
            return size
    language = request.headers.get("Accept-Language", "").partition(",")[0].partition(";")[0]
    return "letter" if LETTER_COUNTRIES.intersection(language.upper().split("-")[1:]) else "a4"


def on_paper(request: HttpRequest, page: Page, template: str, **context: Any) -> HttpResponse:
    size = _size_for(request)
    choices = {"size": size, "sizes": SIZES, "crossed": "crossed" in request.GET}
    response = page.render(request, template, context | choices)
    if size == request.GET.get("size"):  # in a cookie, as paper goes with a device and not with an account
        response.set_cookie(COOKIE, size, YEAR, secure=request.is_secure(), httponly=True, samesite="Lax")
    return response


def public_scene(page: Page) -> AnyScene:
    """Paper gets passed round, so even a Guide's starts from what the players may know."""
    return page.snapshot.audience(page.loaded, guide=False).scene


def party_of(scene: AnyScene) -> list[Hero]:
    living = (hero for hero in scene.heroes.values() if hero.status != "dead")
    return sorted(living, key=lambda hero: alphabet.order(hero.name))


@seated()
def hub(request: HttpRequest, seat: Seat) -> HttpResponse:
    page = Page(seat)
    context: dict[str, Any] = {
        "heroes": sorted(party_of(page.scene), key=lambda hero: hero.id not in page.sender.heroes),
        "own": page.sender.heroes,
    }
    places = seat.campaign.places.filter(lasting=True, deleted=None).only("key", "name", "campaign")
    context["places"] = (places if seat.is_guide else places.filter(status="visited")).order_by("name", "id")
    if seat.is_guide:
        foes = Count("combatants", filter=Q(combatants__character=None))
        encounters = seat.campaign.encounters.defer("state", "notes").annotate(foes=foes).order_by("-id")
        ended = encounters.filter(status="ended")[:ENDED_SHOWN]
        context["encounters"] = [*encounters.filter(status__in=(*STARTED, "prepared")), *ended]
    return page.render(request, "campaigns/paper/hub.html", context)


@seated()
def rules(request: HttpRequest, seat: Seat) -> HttpResponse:
    page = Page(seat)
    public, own = page.system.views.reference(public_scene(page)), page.system.views.reference(page.scene)
    secrets = own != public and "secrets" in request.GET
    sections = own if secrets else public
    wanted = request.GET.getlist("section")
    return on_paper(
        request,
        page,
        "campaigns/paper/rules.html",
        title="Rules",
        genre=genre_of(page.scene).name,
        sections=sections,
        picked=[section for section in sections if slugify(section.title) in wanted],
        has_secrets=own != public,
        secrets=secrets,
    )

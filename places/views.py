from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns.live.visits import Shown, Visit, live
from campaigns.members.seats import Seat, seated
from campaigns.pages import Page
from campaigns.paging import paged
from campaigns.play import notes as notes_view
from campaigns.play import replies
from campaigns.play.views import submission_key
from places import exits
from rules.core.refusal import Refusal
from rules.ground.grid import parse_square
from rules.heroes.notes import WriteGuideNotes
from rules.text.words import listed
from rules.views.things import View


class Listed(View, frozen=True):
    key: str
    name: str
    status: str


@live
def places(visit: Visit) -> Shown:
    page = visit.page()
    rows = page.campaign.places.filter(deleted=None).only("key", "name", "status", "campaign")
    lasting = rows.filter(lasting=True) if page.is_guide else rows.filter(lasting=True, status="visited")
    heroes = page.scene.heroes.values()
    found = [
        (Listed.of(row), listed(hero.name for hero in heroes if hero.place == row.key))
        for row in lasting.order_by("name", "id")
    ]
    maps = rows.filter(lasting=False, encounters__deleted=None).order_by("-id")
    main = page.draw(
        "places/index.html",
        places=sorted(found, key=lambda each: not each[1]),
        has_generator=page.campaign.rules.generator is not None,
        maps=paged(maps, visit.query, Listed) if page.is_guide else None,
    )
    return Shown("Places", page.frame(visit.path, visit.match) | {"main": main})


@require_POST
@seated(guide=True)
def notes(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    """The Guide's, on a place or a fight."""
    return notes_view.save(
        request, seat, WriteGuideNotes, {}, lambda: Page(seat, key).scene.the_site().notes, key
    )


@require_POST
@seated()
def take_exit(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    square = parse_square(request.POST.get("at"))
    if square is None:
        raise Refusal("That is not a square on the map.")
    beyond, outcome = exits.take(seat, key, request.POST.get("hero", ""), square, submission_key(request))
    return replies.done(request, seat, outcome.entries, go=reverse("place", args=[seat.campaign.pk, beyond]))

"""Pinging a map, and bringing everyone to a spot on it. The browser measures by itself."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_GET, require_http_methods

from campaigns.live import pings
from campaigns.members.seats import Seat, seated
from campaigns.models import Campaign, Ping
from campaigns.pages import Page
from rules.core.refusal import Forbidden, Refusal, require
from rules.ground.grid import parse_square


def _is_secret(page: Page) -> bool:
    """An encounter's own map has a page of its own too, which is the Guide's alone."""
    return page.loaded.unseen or (page.scene.exploring and not page.scene.the_place().lasting)


def _address(page: Page, key: str) -> str:
    """Without `look`, a place's page sends a player on to where their hero is."""
    if page.scene.fight:
        return reverse("fight", args=[page.campaign.pk, key])
    return reverse("place", args=[page.campaign.pk, key]) + ("" if page.current_place == key else "?look")


@require_http_methods(["GET", "POST"])
@seated()
def point(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    """A POST pings that fight or place. A GET leads to it, for someone who is brought from another page."""
    page = Page(seat, key)
    if (secret := _is_secret(page)) and not seat.is_guide:
        raise Http404
    if request.method == "GET":
        return redirect(_address(page, key))
    place, square = page.scene.the_place(), parse_square(request.POST.get("at"))
    if not (square and place.size and place.holds(square)):
        raise Refusal("That is not a square on the map.")
    if brings := bool(request.POST.get("brings")):
        if not seat.is_guide:
            raise Forbidden("Only the Guide can bring everyone to a spot.")
        require(not secret, "Players cannot see this map yet, so they cannot be brought to it.")
    ping = Ping(campaign=seat.campaign, member=seat.membership, site=key, place=place.id)
    (ping.x, ping.y), ping.brings, ping.secret = square, brings, secret
    pings.make(ping)
    return JsonResponse(pings.as_event(ping))


@require_GET
@seated()
def recent(request: HttpRequest, seat: Seat) -> HttpResponse:
    return JsonResponse({"pings": pings.recent(seat)})


@require_GET
def recent_on_screen(request: HttpRequest, token: str) -> HttpResponse:
    campaign = get_object_or_404(Campaign, screen_token=token)
    return JsonResponse({"pings": pings.recent(Seat.of_onlooker(campaign))})

"""Takes pings to open pages. They are no game state, so they make no step and change no revision."""

from datetime import timedelta
from typing import Any

from django.urls import reverse
from django.utils import timezone

from campaigns.forms.prefilled import held
from campaigns.live import notices, pushes, rooms
from campaigns.members.seats import Seat
from campaigns.models import Ping
from campaigns.snapshots import Snapshot
from rules.core.refusal import Refusal
from rules.ground.grid import square_name

MOST, SECONDS = 10, 10  # for each member


def as_event(ping: Ping) -> dict[str, Any]:
    return {
        "id": ping.pk,
        "place": ping.place,
        "at": (ping.x, ping.y),
        "square": square_name((ping.x, ping.y)),
        "who": str(ping.member),
        "member": ping.member_id,
        "brings": ping.brings,
        "secret": ping.secret,
        "url": reverse("point", args=[ping.campaign_id, ping.site]),
    }


def make(ping: Ping) -> None:
    with held(ping.campaign):
        ping.campaign.pings.filter(created__lte=timezone.now() - timedelta(seconds=SECONDS)).delete()
        if ping.member.pings.count() >= MOST:
            raise Refusal(f"At most {MOST} pings in {SECONDS} seconds. Wait a moment.", code="limit")
        ping.save()
    notices.send(notices.Pinged(campaign=ping.campaign_id, ping=ping.pk))
    _pass_on(ping)


def heard(notice: notices.Pinged) -> None:
    pings = Ping.objects.select_related("campaign", "member__user")
    if rooms.of(notice.campaign) and (ping := pings.filter(pk=notice.ping).first()):
        _pass_on(ping)


def _pass_on(ping: Ping) -> None:
    snapshot = Snapshot(ping.campaign)
    seats = ((each, pushes.seat_of(each, snapshot)) for each in rooms.watchers(ping.campaign_id))
    watchers = [each for each, seat in seats if seat and (seat.is_guide or not ping.secret)]
    rooms.pass_on(watchers, "ping", **as_event(ping))


def recent(seat: Seat) -> list[dict[str, Any]]:
    """For a page that has no socket."""
    pings = seat.campaign.pings.filter(created__gt=timezone.now() - timedelta(seconds=SECONDS))
    seen = pings if seat.is_guide else pings.filter(secret=False)
    return [as_event(each) for each in seen.select_related("member__user").order_by("id")]

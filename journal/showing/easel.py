"""What is up, and for whom. Callers that change it hold the campaign's lock, which tells open pages.

Each player, and the shared screen, has the latest that was put up for them. That is all that they may fetch.
"""

from collections.abc import Collection

from django.db.models import F, Q, QuerySet

from campaigns.members.seats import Seat
from campaigns.models import Campaign, Membership
from journal.models import Showing


def _up(campaign: Campaign) -> QuerySet[Showing]:
    """Nothing while the computer guides, as nobody could take it down."""
    showings = campaign.showings.select_related("page").order_by("-id")
    return showings.none() if campaign.computer_guides else showings


def for_seat(seat: Seat) -> list[Showing]:
    if seat.is_guide:
        return list(_up(seat.campaign))
    own = Showing.chosen.through.objects.filter(membership=(seat.posing_as or seat.membership).pk or 0)
    return list(_up(seat.campaign).filter(Q(to_all=True) | Q(pk__in=own.values("showing")))[:1])


def for_screen(campaign: Campaign) -> list[Showing]:
    return list(_up(campaign).filter(on_screen=True)[:1])


def put_up(showing: Showing, chosen: Collection[Membership] = ()) -> None:
    """It takes its viewers from earlier ones, and one that is left with none goes."""
    earlier = Showing.objects.filter(campaign=showing.campaign_id)
    places = Showing.chosen.through.objects.filter(showing__campaign=showing.campaign_id)
    (places if showing.to_all else places.filter(membership__in=chosen)).delete()
    if showing.to_all:
        earlier.update(to_all=False)
    if showing.on_screen:
        earlier.update(on_screen=False)
    earlier.filter(to_all=False, on_screen=False, chosen=None).delete()
    showing.save()
    showing.chosen.set(() if showing.to_all else chosen)
    _changed(showing.campaign_id)


def take_down(campaign_id: int, **which: object) -> None:
    if Showing.objects.filter(campaign=campaign_id, **which).delete()[0]:
        _changed(campaign_id)


def _changed(campaign_id: int) -> None:
    is_up = Showing.objects.filter(campaign=campaign_id).exists()
    Campaign.objects.filter(pk=campaign_id).update(showing_revision=F("revision") + 1 if is_up else 0)

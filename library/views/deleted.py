"""What has been deleted, and can be restored for 30 days."""

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_POST

from campaigns.accounts.views import current_user
from campaigns.members.seats import Seat, seated
from campaigns.models import Campaign, Role
from campaigns.models.base import KEPT_DELETED
from campaigns.pages import Page
from campaigns.play import table
from journal.readers import BULKY, Reader
from journal.views.reading import PAGE_LENGTH


@seated()
def show_bin(request: HttpRequest, seat: Seat) -> HttpResponse:
    kept, campaign = {"deleted__gt": timezone.now() - KEPT_DELETED}, seat.campaign
    characters = campaign.characters.filter(**kept).defer("state", "notes").order_by("-deleted")
    encounters = campaign.encounters.filter(**kept).defer("state", "notes").order_by("-deleted")
    places = campaign.places.filter(**kept).defer("state", "notes").order_by("-deleted")
    if not seat.is_guide:
        characters = characters.filter(player=(seat.posing_as or seat.membership).pk or 0)
    pages = Reader.at(seat).deleted().defer(*BULKY).order_by("-deleted")
    found = Paginator(pages, PAGE_LENGTH).get_page(request.GET.get("page"))
    context = {"heroes": characters, "found": found} | (
        {"encounters": encounters, "places": places} if seat.is_guide else {}
    )
    return Page(seat).render(request, "library/bin.html", context)


@seated(manager=True)
def delete_campaign(request: HttpRequest, seat: Seat) -> HttpResponse:
    if not seat.is_owner:
        raise PermissionDenied("Only the campaign’s owner can delete it.")
    if request.method != "POST":
        lead = (
            "It closes for every member at once, and its invite and screen links stop working. For 30 days "
            "you can restore it from “Your campaigns”. Then it is gone."
        )
        context = {"title": f"Delete {seat.campaign}?", "lead": lead, "button": "Delete the campaign"}
        back = seat.campaign.get_absolute_url()
        return Page(seat).render(request, "campaigns/confirm.html", context | {"back": back})
    with table.locked(seat.campaign) as campaign:
        campaign.deleted = timezone.now()
        campaign.save(update_fields=["deleted"])
    return redirect("home")


@require_POST
@login_required
def restore_campaign(request: HttpRequest, campaign_id: int) -> HttpResponse:
    own = Campaign.objects.filter(memberships__user=current_user(request), memberships__role=Role.GUIDE)
    campaign = next((each for each in own.exclude(deleted=None) if each.pk == campaign_id), None)
    if campaign is None or not campaign.restorable:
        raise Http404
    with table.locked(campaign) as locked:
        locked.restore()
    return redirect(campaign)

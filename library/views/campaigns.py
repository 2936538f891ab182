"""A whole campaign going out and coming in, and its seats being claimed."""

from functools import partial
from typing import IO

from django import forms
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.db import transaction
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from campaigns.accounts.views import account_first, current_user
from campaigns.files import ask_for_file, download, file_field
from campaigns.members import seating
from campaigns.members.seats import Seat, seated
from campaigns.models import Campaign, Membership
from campaigns.pages import Page
from library.archives import exporting, importing, tables
from rules.core.refusal import Refusal


@seated()
def index(request: HttpRequest, seat: Seat) -> HttpResponse:
    page = Page(seat)
    return page.render(request, "library/index.html", {"heroes": page.scene.heroes.values()})


@require_GET
@seated(guide=True)
def export_campaign(request: HttpRequest, seat: Seat) -> FileResponse:
    campaign, ending = seat.campaign, f" {timezone.now():%Y-%m-%d}.zip"
    return download(
        campaign.name, ending, "application/zip", lambda file: exporting.export(campaign, file, seat)
    )


@require_GET
@seated()
def ledger(request: HttpRequest, seat: Seat) -> FileResponse:
    rows = tables.ledger(seat.campaign)
    return download(seat.campaign.name, " ledger.csv", "text/csv", lambda file: tables.write(rows, file))


@require_GET
@seated()
def rolls(request: HttpRequest, seat: Seat) -> FileResponse:
    rows = tables.rolls(seat)
    return download(seat.campaign.name, " rolls.csv", "text/csv", lambda file: tables.write(rows, file))


class ArchiveForm(forms.Form):
    file = file_field("The campaign’s zip", ".zip,application/zip")


@login_required
def import_campaign(request: HttpRequest) -> HttpResponse:
    user = current_user(request)
    if user.is_guest:
        return account_first(request)

    def take_in(file: IO[bytes]) -> HttpResponse:
        try:
            campaign = importing.import_campaign(file, user, partial(messages.warning, request))
        except Refusal as refusal:
            raise Refusal(f"{refusal.reason} Nothing was imported.") from refusal
        messages.success(request, f"{campaign} is here. Send each member the link to their seat.")
        return redirect("members", campaign.pk)

    lead = "You become its Guide. The other members come back as seats, each with a link for its person."
    return ask_for_file(
        request, None, ArchiveForm, take_in, title="Import a campaign", lead=lead, button="Import"
    )


@never_cache
@transaction.atomic
def claim_seat(request: HttpRequest, token: str) -> HttpResponse:
    """Asks first, so that a chat program's link preview claims nothing."""
    # The campaign is locked before the seat, as every other writer does.
    list(Campaign.objects.select_for_update(of=["self"]).filter(memberships__claim_token=token))
    waiting = Membership.objects.select_for_update(of=["self"]).select_related("campaign", "user")
    seat = waiting.filter(claim_token=token, campaign__deleted=None).first()
    if seat is None:
        return render(request, "library/no_seat.html", status=404)
    known = request.user.is_authenticated
    if seat.manages and not known:
        messages.info(request, f"That seat guides {seat.campaign}, which takes an account.")
        return redirect_to_login(request.path)
    if seat.manages and current_user(request).is_guest:
        return account_first(request)
    if request.method != "POST":
        own = seat.campaign.memberships.filter(user=request.user.pk).first()
        return render(request, "library/claim.html", {"waiting": seat, "own": own})
    seating.claim(seat, current_user(request) if known else seat.user)
    if not known:
        login(request, seat.user)
    return redirect(seat.campaign)

import tempfile
from collections.abc import Callable
from typing import IO, Any

from django import forms
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from campaigns import table
from campaigns.commandforms import OneCard
from campaigns.models import Campaign, Membership
from campaigns.models.base import KEPT_DELETED
from campaigns.models.campaigns import Role
from campaigns.pages import Page
from campaigns.seats import Seat, seated
from campaigns.views import replies
from campaigns.views.accounts import account_first, current_user
from guidepost.archives import exporting, heroes, importing, seats, tables
from journal.download import file_name
from rules.commands import Choice
from rules.refusal import Refusal


def _download(
    name: str, ending: str, content_type: str, write: Callable[[IO[bytes]], object]
) -> FileResponse:
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    write(file)
    file.seek(0)
    return FileResponse(
        file, as_attachment=True, filename=file_name(name) + ending, content_type=content_type
    )


@seated()
def index(request: HttpRequest, seat: Seat) -> HttpResponse:
    return Page(seat).render(request, "archives/index.html", {})


@require_GET
@seated(guide=True)
def export_campaign(request: HttpRequest, seat: Seat) -> FileResponse:
    campaign, ending = seat.campaign, f" {timezone.now():%Y-%m-%d}.zip"
    return _download(campaign.name, ending, "application/zip", lambda file: exporting.export(campaign, file))


@require_GET
@seated()
def ledger(request: HttpRequest, seat: Seat) -> FileResponse:
    rows = tables.ledger(seat.campaign)
    return _download(seat.campaign.name, " ledger.csv", "text/csv", lambda file: tables.write(rows, file))


@require_GET
@seated()
def rolls(request: HttpRequest, seat: Seat) -> FileResponse:
    rows = tables.rolls(Page(seat))
    return _download(seat.campaign.name, " rolls.csv", "text/csv", lambda file: tables.write(rows, file))


def _hero(seat: Seat, key: str) -> tuple[str, bytes]:
    name = get_object_or_404(seat.campaign.characters.filter(deleted=None), key=key).name
    return name, heroes.export(seat.campaign, key)


@seated()
def export_hero(request: HttpRequest, seat: Seat, key: str) -> FileResponse:
    name, data = _hero(seat, key)
    return _download(name, ".json", "application/json", lambda file: file.write(data))


class FileForm(forms.Form):
    file = forms.FileField(error_messages={"required": "Pick a file first.", "empty": "That file is empty."})

    def __init__(self, request: HttpRequest, accept: str, label: str) -> None:
        super().__init__(*((request.POST, request.FILES) if request.method == "POST" else ()))
        self.fields["file"].label, self.fields["file"].widget.attrs["accept"] = label, accept


def _status(form: forms.Form) -> int:
    return replies.UNPROCESSABLE if form.errors else 200


def _adopt(request: HttpRequest, seat: Seat, data: bytes) -> HttpResponse:
    hero = seat.campaign.characters.get(key=heroes.adopt(seat, heroes.read(data)))
    if hero.away:
        messages.info(request, f"{heroes.waits(hero.name)} Then you can claim them.")
    return redirect(hero)


@seated()
def import_hero(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = FileForm(request, ".json,application/json", "The hero’s file")
    if form.is_valid():
        try:
            return _adopt(request, seat, form.cleaned_data["file"].read(heroes.MAX_BYTES + 1))
        except Refusal as refusal:
            form.add_error("file", refusal.reason)
    lead = f"A JSON file that Guidepost made from a hero’s sheet, for {seat.campaign.rules.name}."
    context = {"form": form, "title": "Import a hero", "lead": lead, "button": "Import"}
    return Page(seat).render(request, "campaigns/form.html", context, _status(form))


class CopyForm(forms.Form):
    to = OneCard(label="Into", coerce=int)

    def __init__(self, seats: dict[int, Membership], data: Any) -> None:
        super().__init__(data, initial={"to": next(iter(seats), None)})
        field: Any = self.fields["to"]
        field.cards = [
            Choice(str(pk), seat.campaign.name, seat.get_role_display()) for pk, seat in seats.items()
        ]
        field.choices = [(card.value, card.label) for card in field.cards]


@seated()
def copy_hero(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    page, (name, data) = Page(seat), _hero(seat, key)
    if not page.sender.controls(key):
        raise PermissionDenied("Only that hero’s player or the Guide can do that.")
    others = current_user(request).memberships.filter(
        campaign__system=seat.campaign.system, campaign__deleted=None
    )
    found = {
        each.campaign_id: each for each in others.exclude(pk=seat.membership.pk).select_related("campaign")
    }
    form = CopyForm(found, request.POST if request.method == "POST" else None)
    if form.is_valid():
        there = Seat(found[form.cleaned_data["to"]])
        try:
            return _adopt(request, there, data)
        except Refusal as refusal:
            form.add_error("to", refusal.reason)
    context = {"form": form, "name": name, "key": key, "found": found}
    return page.render(request, "archives/copy.html", context, _status(form))


@login_required
def import_campaign(request: HttpRequest) -> HttpResponse:
    user = current_user(request)
    if user.is_guest:
        return account_first(request)
    form = FileForm(request, ".zip,application/zip", "The campaign’s zip")
    if form.is_valid():
        upload = form.cleaned_data["file"]
        try:
            campaign = importing.import_campaign(upload, user)
            messages.success(request, f"{campaign} is here. Send each member the link to their seat.")
            return redirect("members", campaign.pk)
        except Refusal as refusal:
            form.add_error("file", f"{refusal.reason} Nothing was imported.")
    lead = "You become its Guide. The other members come back as seats, each with a link for its person."
    context = {"form": form, "title": "Import a campaign", "lead": lead, "button": "Import"}
    return render(request, "form.html", context, status=_status(form))


@never_cache
@transaction.atomic
def claim_seat(request: HttpRequest, token: str) -> HttpResponse:
    """Asks first, so that a chat program's link preview claims nothing."""
    waiting = Membership.objects.select_for_update(of=["self"]).select_related("campaign", "user")
    seat = waiting.filter(claim_token=token, campaign__deleted=None).first()
    if seat is None:
        return render(request, "archives/no_seat.html", status=404)
    known = request.user.is_authenticated
    if seat.guides and not known:
        messages.info(request, f"That seat guides {seat.campaign}, which takes an account.")
        return redirect_to_login(request.path)
    if seat.guides and current_user(request).is_guest:
        return account_first(request)
    if request.method != "POST":
        own = seat.campaign.memberships.filter(user=request.user.pk).first()
        return render(request, "archives/claim.html", {"waiting": seat, "own": own})
    seats.claim(seat, current_user(request) if known else seat.user)
    if not known:
        login(request, seat.user)
    return redirect(seat.campaign)


@seated()
def show_bin(request: HttpRequest, seat: Seat) -> HttpResponse:
    kept, campaign = {"deleted__gt": timezone.now() - KEPT_DELETED}, seat.campaign
    characters = campaign.characters.filter(**kept).defer("state", "notes").order_by("-deleted")
    encounters = campaign.encounters.filter(**kept).defer("state", "notes").order_by("-deleted")
    context = {
        "heroes": characters
        if seat.is_guide
        else characters.filter(player=(seat.posing_as or seat.membership).pk or 0),
        "encounters": encounters if seat.is_guide else (),
    }
    return Page(seat).render(request, "archives/bin.html", context)


@seated(guide=True)
def delete_campaign(request: HttpRequest, seat: Seat) -> HttpResponse:
    if not seat.is_head_guide:
        raise PermissionDenied("Only the campaign’s Guide can delete it.")
    if request.method != "POST":
        lead = (
            "It closes for every member at once, and its invite and screen links stop working. For 30 days "
            "you can restore it from “Your campaigns”. Then it is gone."
        )
        context = {"title": f"Delete {seat.campaign}?", "lead": lead, "button": "Delete the campaign"}
        return Page(seat).render(request, "campaigns/form.html", context)
    with table.locked(seat.campaign) as campaign:
        campaign.deleted, campaign.screen_token = timezone.now(), ""
        campaign.save(update_fields=["deleted", "screen_token"])
        campaign.invites.update(revoked=True)
    return redirect("home")


@require_POST
@login_required
def restore_campaign(request: HttpRequest, campaign_id: int) -> HttpResponse:
    own = Campaign.objects.filter(memberships__user=current_user(request), memberships__role=Role.GUIDE)
    campaign = next((each for each in own.exclude(deleted=None) if each.pk == campaign_id), None)
    if campaign is None or not campaign.restorable:
        raise Http404
    campaign.deleted = None
    campaign.save(update_fields=["deleted"])
    campaign.invites.create()
    return redirect(campaign)

"""One hero going out, coming in, or copied to another campaign."""

from typing import IO, Any

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from campaigns.accounts.views import current_user
from campaigns.files import ask_for_file, download, file_field
from campaigns.forms.fields import OneCard, offer
from campaigns.members.seats import Seat, seated
from campaigns.models import Membership
from campaigns.pages import Page
from campaigns.play import replies
from library.archives import heroes
from rules.core.commands import Choice
from rules.core.refusal import Refusal


def _hero(seat: Seat, key: str) -> tuple[str, bytes]:
    name = get_object_or_404(seat.campaign.characters.filter(deleted=None), key=key).name
    return name, heroes.export(seat.campaign, key)


@seated()
def export_hero(request: HttpRequest, seat: Seat, key: str) -> FileResponse:
    name, data = _hero(seat, key)
    return download(name, ".json", "application/json", lambda file: file.write(data))


def _adopt(seat: Seat, data: bytes) -> HttpResponse:
    return redirect(seat.campaign.characters.get(key=heroes.adopt(seat, heroes.read(data))))


class HeroForm(forms.Form):
    file = file_field("The hero’s file", ".json,application/json")


@seated()
def import_hero(request: HttpRequest, seat: Seat) -> HttpResponse:
    def take_in(file: IO[bytes]) -> HttpResponse:
        return _adopt(seat, file.read(heroes.MAX_BYTES + 1))

    lead = f"A JSON file that Guidepost made from a hero’s sheet, for {seat.campaign.rules.name}."
    return ask_for_file(
        request, Page(seat), HeroForm, take_in, title="Import a hero", lead=lead, button="Import"
    )


class CopyForm(forms.Form):
    to = OneCard(label="Into", coerce=int)

    def __init__(self, seats: dict[int, Membership], data: Any) -> None:
        super().__init__(data, initial={"to": next(iter(seats), None)})
        cards = [Choice(str(pk), seat.campaign.name, seat.standing) for pk, seat in seats.items()]
        offer(self.fields["to"], cards)


@seated()
def copy_hero(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    page, (name, data) = Page(seat), _hero(seat, key)
    if not page.sender.controls(key):
        raise PermissionDenied("Only that hero’s player or the Guide can do that.")
    seats = current_user(request).memberships.exclude(pk=seat.membership.pk).select_related("campaign")
    others = seats.filter(campaign__system=seat.campaign.system, campaign__deleted=None)
    found = {each.campaign_id: each for each in others}
    form = CopyForm(found, request.POST if request.method == "POST" else None)
    if form.is_valid():
        there = Seat(found[form.cleaned_data["to"]])
        try:
            return _adopt(there, data)
        except Refusal as refusal:
            form.add_error("to", refusal.reason)
    context = {"form": form, "name": name, "key": key, "found": found}
    return page.render(request, "library/copy.html", context, replies.UNPROCESSABLE if form.errors else 200)

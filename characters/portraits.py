"""A hero's portrait. Every member may see it."""

from typing import Any

from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.files import PictureForm, ask_for_file
from campaigns.members.seats import Seat, seated
from campaigns.pages import Page
from campaigns.pictures import uploads
from campaigns.play import table
from rules.heroes.careers import SetPortrait


@seated()
def upload(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    page = Page(seat)
    if key not in page.scene.heroes:
        raise Http404
    page.sender.must_control(key)

    def keep(file: Any) -> HttpResponse:
        portrait = uploads.store_portrait(seat.campaign.pk, file, file.size)
        with uploads.dropped_if_refused(seat.campaign.pk, portrait):
            table.submit(seat, SetPortrait(hero=key, portrait=portrait))
        return redirect("hero", seat.campaign.pk, key)

    title, lead = f"{page.scene.heroes[key].name}’s portrait", "It is cut to a square."
    return ask_for_file(request, page, PictureForm, keep, title=title, lead=lead, button="Upload")


@seated()
def portrait(request: HttpRequest, seat: Seat, name: str) -> FileResponse:
    shown = seat.campaign.characters.filter(portrait=name, deleted=None).exists()
    return uploads.response(seat.campaign.pk, name, allowed=shown)

"""A map's background and its tokens' pictures, each served only to someone whose page could show it."""

from typing import Any

from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods
from msgspec import structs

from campaigns.files import PictureForm, ask_for_file
from campaigns.members.seats import Seat, seated
from campaigns.models import Campaign
from campaigns.pages import Page, onlooker
from campaigns.pictures import uploads
from campaigns.play import table
from places import cutting
from rules.ground.background import SetPicture
from rules.places.state import Picture
from rules.sight.patches import patch_at


@require_http_methods(["GET", "POST"])
@seated(guide=True)
def upload(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    page = Page(seat, key)

    def keep(file: Any) -> HttpResponse:
        SetPicture().check(page.scene)
        name, width, height = uploads.store_background(seat.campaign.pk, file, file.size)
        with uploads.dropped_if_refused(seat.campaign.pk, name):
            table.submit(seat, SetPicture(picture=Picture(name=name, ratio=height / width)), fight=key)
        return redirect(
            reverse("fight" if page.scene.fight else "place", args=[seat.campaign.pk, key]) + "?mode=picture"
        )

    return ask_for_file(request, page, PictureForm, keep, title="Background picture", button="Upload")


def _shown(page: Page, name: str) -> FileResponse:
    scene = page.scene
    seen = {foe.picture for foe in scene.foes.values()} | {hero.portrait for hero in scene.fighters()}
    if scene.place and scene.place.picture and (page.is_guide or not scene.place.fog):
        seen.add(scene.place.picture.name)
    return uploads.response(page.campaign.pk, name, allowed=name in seen)


def _patch(page: Page, name: str, code: str) -> FileResponse:
    place = page.scene.place
    if place and page.is_guide:  # who may have all of it, and previews what nobody knows yet
        place = structs.replace(place, fog=False)
    if not (place and place.picture and place.picture.name == name and (patch := patch_at(place, code))):
        raise Http404
    return uploads.lasting(cutting.cut(page.campaign.pk, name, patch))


@seated()
def at_table(request: HttpRequest, seat: Seat, key: str, name: str) -> FileResponse:
    return _shown(Page(seat, key), name)


def on_screen(request: HttpRequest, token: str, name: str) -> FileResponse:
    return _shown(onlooker(get_object_or_404(Campaign, screen_token=token)), name)


@seated()
def patch_at_table(request: HttpRequest, seat: Seat, key: str, name: str, code: str) -> FileResponse:
    return _patch(Page(seat, key), name, code)


def patch_on_screen(request: HttpRequest, token: str, name: str, code: str) -> FileResponse:
    return _patch(onlooker(get_object_or_404(Campaign, screen_token=token)), name, code)

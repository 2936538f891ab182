"""A fight's background and its tokens' pictures, each served only to someone whose page could show it."""

from typing import Any

from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from campaigns.files import PictureForm, ask_for_file
from campaigns.members.seats import Seat, seated
from campaigns.models import Campaign
from campaigns.pages import Page, onlooker
from campaigns.pictures import uploads
from campaigns.play import table
from rules.fight.managing import SetPicture
from rules.places.state import Picture


@require_http_methods(["GET", "POST"])
@seated(guide=True)
def upload(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    page = Page(seat, key)

    def keep(file: Any) -> HttpResponse:
        SetPicture().check(page.scene)
        name, width, height = uploads.store(seat.campaign.pk, file, file.size)
        with uploads.dropped_if_refused(seat.campaign.pk, name):
            table.submit(seat, SetPicture(picture=Picture(name=name, ratio=height / width)), fight=key)
        return redirect(
            reverse("fight" if page.scene.fight else "place", args=[seat.campaign.pk, key]) + "?mode=picture"
        )

    return ask_for_file(request, page, PictureForm, keep, title="Background picture", button="Upload")


def _shown(page: Page, name: str) -> FileResponse:
    scene = page.scene
    seen = {foe.picture for foe in scene.foes.values()} | {hero.portrait for hero in scene.fighters()}
    if scene.place and scene.place.picture:
        seen.add(scene.place.picture.name)
    return uploads.response(page.campaign.pk, name, allowed=name in seen)


@seated()
def in_fight(request: HttpRequest, seat: Seat, key: str, name: str) -> FileResponse:
    return _shown(Page(seat, key), name)


def on_screen(request: HttpRequest, token: str, name: str) -> FileResponse:
    return _shown(onlooker(get_object_or_404(Campaign, screen_token=token)), name)

"""Tokens' pictures, each served only to someone whose page could show it."""

from django.http import FileResponse, HttpRequest
from django.shortcuts import get_object_or_404

from campaigns.members.seats import Seat, seated
from campaigns.models import Campaign
from campaigns.pages import Page, onlooker
from campaigns.pictures import uploads


def _of_a_token(page: Page, name: str) -> FileResponse:
    scene = page.scene
    seen = name in [
        *(foe.picture for foe in scene.foes.values()),
        *(hero.portrait for hero in scene.fighters()),
    ]
    return uploads.response(page.campaign.pk, name, allowed=seen)


@seated()
def in_fight(request: HttpRequest, seat: Seat, key: str, name: str) -> FileResponse:
    return _of_a_token(Page(seat, key), name)


def on_screen(request: HttpRequest, token: str, name: str) -> FileResponse:
    return _of_a_token(onlooker(get_object_or_404(Campaign, screen_token=token)), name)

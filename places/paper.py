"""A place on paper: the Guide's key, or a map for the players."""

from functools import partial

from django.http import Http404, HttpRequest, HttpResponse

from campaigns.members.seats import Seat, seated
from campaigns.pages import Page
from campaigns.paper import on_paper, public_scene
from places.floor import draw_floor
from rules.core.scene import AnyScene
from rules.views import secrecy
from rules.views.ground import charts

COPIES = {
    "key": "The Guide’s key",
    "known": "What the party knows",
    "whole": "The whole map, without secrets",
}


def _scene_for(page: Page, copy: str) -> AnyScene:
    if copy != "whole":
        return page.scene if copy == "key" else public_scene(page)
    scene = page.loaded.state.scene()
    scene.the_place().fog = False
    secrecy.mask(scene)
    return scene


@seated()
def place(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    page = Page(seat, key)
    if not (page.scene.exploring and (seat.is_guide or page.scene.the_place().lasting)):
        raise Http404
    copies = COPIES if seat.is_guide else {"known": COPIES["known"]}
    copy = next((each for each in copies if each == request.GET.get("copy")), next(iter(copies)))
    scene, is_key = _scene_for(page, copy), copy == "key"
    chart, draw = charts.chart_of(scene), partial(page.draw, fight_key=key, guide=None)
    return on_paper(
        request,
        page,
        "places/paper.html",
        title=scene.the_place().name,
        copy=copy,
        copies=copies,
        chart=chart,
        floor=chart and draw_floor(chart.floor, draw, guide=is_key, window=chart.window),
        entries=charts.entries(scene) if is_key else [],
        wanderers=charts.wanderers(scene) if is_key else "",
        notes=scene.the_place().notes if is_key else "",
    )

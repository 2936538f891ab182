"""A place's page as players would see it. It is only looked at, and by a Guide."""

from functools import partial

from campaigns.live.fragments import Drawn
from campaigns.live.visits import Visit
from campaigns.pages import Page
from places import watching
from rules.core.refusal import Refusal
from rules.ground.grid import parse_square
from rules.ground.layout import layout_of
from rules.views.board import Overlay
from rules.views.exploring import overlay_for, place_table
from rules.views.preview import preview


def is_wanted(visit: Visit) -> bool:
    return visit.seat.is_guide and visit.query.get("as") == "players"


def draw_preview(page: Page, visit: Visit) -> Drawn | None:
    """None while the place has no floor to look from."""
    at = parse_square(visit.query.get("square"))
    try:
        scene, squares = preview(page.loaded.state, at)
    except Refusal:
        return None
    place, table = page.scene.the_place(), place_table(scene, guide=False)
    draw = partial(page.draw, fight_key=place.id, guide=False)
    overlay = Overlay(ringed=squares, watched=squares) if squares else overlay_for(scene, None)
    at = at if at and place.holds(at) else None
    stands = bool(at and layout_of(place).stands(at))
    told = {"at": at if stands else None, "missed": None if stands else at, "fog": place.fog}
    slots = {
        "phase": [draw("places/_previewed.html", name=place.name)],
        "map": watching.previewed(page, table.board, "preview" if squares else "look", overlay),
        "rosters": [draw("combat/_roster.html", side=s) for s in (table.heroes, table.foes) if s.tokens],
        "dock": [draw("places/_preview.html", party=len(squares), **told)],
    }
    return draw("combat/fight.html", slots, shared=page.system.views.shared(scene), barred=[])

"""Where Press on takes a hero. A phone shows one room, so it is easy to forget what has not been tried."""

from collections.abc import Callable, Iterator
from itertools import takewhile
from typing import Any, NamedTuple

from rules.core.scene import AnyScene
from rules.ground.grid import DIRECTIONS, Square, distance, middle
from rules.ground.layout import layout_of
from rules.ground.regions import squares_of
from rules.places.routes import way_to, within_reach
from rules.places.searching import at_hand
from rules.places.state import Area, Place
from rules.talks.standing import area_of


class Lead(NamedTuple):
    to: Square
    words: str


def _bearing(start: Square, end: Square) -> str:
    apart = distance(start, end)
    return DIRECTIONS[round((end[0] - start[0]) / apart), round((end[1] - start[1]) / apart)]


def _middle(place: Place, area: Area) -> Square | None:
    free = [at for at in area.squares if layout_of(place).stands(at) and not place.tile(at).hazard]
    return middle(free) if free else None


def _wishes(scene: AnyScene, start: Square) -> Iterator[Callable[[Square], str | None]]:
    """The most pressing first. Each names the squares that would meet it."""
    place, foes = scene.the_place(), {foe.at for foe in scene.foes.values() if foe.up}
    here, floor = place.area_at(start), squares_of(place.known) | {start}
    treasures = {each.at: "Treasure" for each in place.treasures if each.at not in at_hand(place, start)}
    if here and not foes and (near := {at: treasures[at] for at in here.squares & treasures.keys()}):
        yield near.get
    # A room that was all seen from its door may still have choices, for whoever steps in.
    ahead = (area for area in place.areas if area.told and not area.entered and area is not here)
    rooms = {at: area.name or "The room" for area in ahead for at in area.squares - foes}
    yield lambda at: "Unexplored" if place.fog and at not in floor else rooms.get(at)
    if treasures:
        yield treasures.get
    lair = area_of(place, place.goal.area) if place.goal else None
    if lair and not foes and (spot := _middle(place, lair)) and distance(start, spot) > 1:
        yield {spot: "Your goal"}.get


def lead(scene: AnyScene, hero: Any) -> Lead | None:
    """`scene` is as players know it."""
    place, wishes = scene.the_place(), list(_wishes(scene, hero.at))
    for hazards, locks in ((False, False), (True, False), (False, True), (True, True)):
        for wish in wishes:
            if goal := next(filter(wish, within_reach(place, hero.at, hazards=hazards, locks=locks)), None):
                if locks and distance(hero.at, goal) == 1:  # the door has buttons of its own
                    return None
                way = way_to(place, hero.at, goal, ()) if hazards else [goal]
                # It stops short of a hazard, which can then be disarmed.
                safe = list(takewhile(lambda square: not place.tile(square).hazard, way))
                warning = "Through a hazard" if not safe else "To a locked door" if locks else ""
                return Lead(safe[-1] if safe else goal, warning or f"{wish(goal)}: {_bearing(hero.at, goal)}")
    return None

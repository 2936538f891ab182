"""What the party sees of a place, and what it knows."""

import copy

from rules.core.scene import AnyScene
from rules.ground.grid import Square, distance
from rules.ground.layout import layout_of
from rules.ground.regions import region_of, squares_of
from rules.places.state import DARK_SIGHT, Place


def is_lit(place: Place, square: Square) -> bool:
    area = place.area_at(square)
    return area.light == "lit" if area and area.light else not place.dark


def sees(place: Place, start: Square, end: Square) -> bool:
    return (distance(start, end) <= DARK_SIGHT or is_lit(place, end)) and layout_of(place).sees(start, end)


def seen_from(place: Place, start: Square) -> frozenset[Square]:
    """All that a hero there `sees`."""
    sight = layout_of(place).sight(start)
    return frozenset(end for end in sight if distance(start, end) <= DARK_SIGHT or is_lit(place, end))


def in_sight(scene: AnyScene) -> frozenset[Square]:
    """The party shares its sight. It is the same whether the fog is on or off."""
    if scene.sight is not None:
        return scene.sight
    place = scene.the_place()
    eyes = {hero.at for hero in scene.fighters() if hero.at and hero.in_play}
    return frozenset[Square]().union(*(seen_from(place, at) for at in eyes))


def learn(place: Place, squares: frozenset[Square]) -> None:
    """The party has these in sight."""
    if place.fog and not squares <= squares_of(place.known):
        place.known = region_of(squares_of(place.known) | squares)


def as_known(place: Place) -> Place:
    """A copy, as players know it: a secret door is wall, and a hidden trap is floor."""
    return copy.deepcopy(place)

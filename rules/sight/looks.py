"""How a place looks to players: as it is, less its secrets, and where they cannot see it, as it last was."""

from collections.abc import Iterator
from functools import lru_cache
from math import floor, hypot
from typing import Any

import msgspec
from msgspec import structs

from rules.ground.boards import OPEN, Door, Tile
from rules.ground.geometry import HALF, UNIT, Line, line_of, middle, segment_of
from rules.ground.grid import Square
from rules.ground.layout import Layout, layout_of
from rules.ground.regions import region_of, squares_of
from rules.places.state import Landmark, Look, Place
from rules.sight.faces import SIDES, faces_of, pieces_of, squares_at

Sights = dict[str, frozenset[Any]]  # by the fields of a Look, with walls as lines

KINDS = Look.__struct_fields__


@lru_cache(maxsize=2048)
def _door_as_seen(door: Door) -> Door:
    if door.kind != "window" and door.state == "locked" and door.tried:
        return Door(door.line, door.kind, "locked", simple=door.simple, tried=True)
    return Door(door.line, door.kind, "open" if door.is_open else "shut")


def _tiles(place: Place) -> Iterator[tuple[Square, Tile]]:
    for square, tile in place.painted():
        if (seen := Tile(tile.kind, tile.height) if tile.hidden else tile) != OPEN:
            yield square, seen


def _landmarks(place: Place) -> list[Landmark]:
    treasures = [Landmark(each.at, "treasure", each.name) for each in place.treasures if not each.hidden]
    return treasures + [Landmark(each.at, each.kind, each.name) for each in place.exits]


@lru_cache(maxsize=16)
def _all_built(layout: Layout) -> Sights:
    secret = (line_of(door.line) for door in layout.doors if door.is_wall)
    doors = (_door_as_seen(door) for door in layout.doors if not door.is_wall)
    return {
        "rock": layout.rock,
        "walls": frozenset((*layout.masonry.walls, *secret)),
        "doors": frozenset(doors),
    }


def everything(place: Place) -> Sights:
    """With no fog."""
    lying: Sights = {"tiles": frozenset(_tiles(place)), "landmarks": frozenset(_landmarks(place))}
    return _all_built(layout_of(place)) | lying


@lru_cache(maxsize=16)
def _built(layout: Layout, region: str) -> Sights:
    faces = faces_of(layout)
    rock, walls, doors = faces.of(region)
    for plug in faces.plugs & doors:
        pieces = pieces_of(plug)
        if behind := {at for piece in pieces for at in squares_at(middle(piece))} - squares_of(region):
            rock |= behind
        else:
            walls = walls.union(pieces)
    seen = (_door_as_seen(each) for each in layout.doors if not each.is_wall and line_of(each.line) in doors)
    return {"rock": rock, "walls": walls, "doors": frozenset(seen)}


def _as_it_is(place: Place, region: str) -> Sights:
    squares = squares_of(region)
    return _built(layout_of(place), region) | {
        "tiles": frozenset(each for each in _tiles(place) if each[0] in squares),
        "landmarks": frozenset(each for each in _landmarks(place) if each.at in squares),
    }


def _read(look: Look) -> Sights:
    sights: Sights = {kind: frozenset(getattr(look, kind)) for kind in KINDS}
    return sights | {"walls": frozenset(map(line_of, look.walls))}


def _written(sights: Sights) -> Look:
    stored = sights | {"walls": frozenset(map(segment_of, sights["walls"]))}
    return Look(**{kind: tuple(sorted(stored[kind], key=msgspec.json.encode)) for kind in KINDS})


def as_remembered(place: Place) -> Sights:
    now = _as_it_is(place, place.known)
    if place.gone_unseen == place.come_unseen == Look():
        return now
    gone, come = _read(place.gone_unseen), _read(place.come_unseen)
    return {kind: now[kind] - come[kind] | gone[kind] for kind in KINDS}


def _either_side(line: Line) -> Iterator[Square]:
    for piece in pieces_of(line):
        (x, y), dx, dy = middle(piece), piece[2] - piece[0], piece[3] - piece[1]
        for reach in (-HALF / hypot(dx, dy), 0, HALF / hypot(dx, dy)):
            yield floor((x - dy * reach) / UNIT), floor((y + dx * reach) / UNIT)


def _shown_by(kind: str, thing: Any) -> list[Square]:
    """The squares with which one would see whether it is there."""
    match kind:
        case "rock":
            return [thing, *((thing[0] + dx, thing[1] + dy) for dx, dy in SIDES)]
        case "walls":
            return list(_either_side(thing))
        case "doors":
            return list(_either_side(line_of(thing.line)))
        case "tiles":
            return [thing[0]]
    return [thing.at]


def _keep(place: Place, gone: Sights, come: Sights, sight: frozenset[Square]) -> None:
    """Those differences that are on known ground, and not in sight."""
    known = squares_of(place.known)
    seen = _as_it_is(place, region_of(sight)) if any(come.values()) else come

    def is_unseen(kind: str, thing: Any) -> bool:
        squares = _shown_by(kind, thing)
        return sight.isdisjoint(squares) and not known.isdisjoint(squares)

    place.gone_unseen = _written({k: frozenset(t for t in gone[k] if is_unseen(k, t)) for k in KINDS})
    place.come_unseen = _written(
        {k: frozenset(t for t in come[k] - seen[k] if is_unseen(k, t)) for k in KINDS}
    )


def notice(place: Place, sight: frozenset[Square]) -> None:
    """The party sees those squares as they now are."""
    if not place.gone_unseen == place.come_unseen == Look():
        _keep(place, _read(place.gone_unseen), _read(place.come_unseen), sight)


def _ground(place: Place) -> tuple[object, ...]:
    return place.rock, place.doors, place.tiles, place.treasures, place.exits, place.walls


def remember(place: Place, before: Place, sight: frozenset[Square]) -> None:
    """What has changed since `before` keeps its old look, unless it is in `sight`."""
    if _ground(place) == _ground(before):
        notice(place, sight)
        return
    then = as_remembered(structs.replace(before, known=place.known))
    now = _as_it_is(place, place.known)
    _keep(place, {k: then[k] - now[k] for k in KINDS}, {k: now[k] - then[k] for k in KINDS}, sight)

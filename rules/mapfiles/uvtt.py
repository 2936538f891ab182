"""Universal VTT, as Dungeondraft, DungeonFog, Dungeon Alchemist and Arkenforge export it."""

import base64
import math
import string
from collections.abc import Iterator
from itertools import pairwise
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct, structs

from rules.core.refusal import Refusal, require
from rules.ground.boards import MAX_WALLS, Board, Door, DoorKind, DoorState, Segment
from rules.ground.grid import Square
from rules.ground.outlines import sides
from rules.mapfiles.contents import DAMAGED, MapFile, Point, must_fit
from rules.places.state import Place
from rules.text.problems import converted
from rules.text.words import count

VERSION = 0.3
CORNER = Point(0, 0)
URL_SAFE = bytes.maketrans(b"-_", b"+/")
MAX_UNCROPPED = 5 * MAX_WALLS  # a cropped export still carries the whole building’s walls


class Resolution(Struct):
    map_size: Point
    map_origin: Point | None = None


class Fitting(Struct):
    """What the format cannot say of a portal. Other tools pass over it."""

    kind: DoorKind = "door"
    state: DoorState = "shut"
    secret: bool = False


class Portal(Struct):
    bounds: Annotated[list[Point], Meta(min_length=2)]
    closed: bool | None = None
    guidepost: Fitting | None = None

    @property
    def fitting(self) -> Fitting:
        return self.guidepost or Fitting("window" if self.closed is False else "door")


class Export(Struct):
    resolution: Resolution
    line_of_sight: list[list[Point] | None] | None = None
    objects_line_of_sight: list[list[Point] | None] | None = None
    portals: list[Portal] | None = None
    lights: Any = None
    image: str | None = None

    def polylines(self) -> Iterator[list[Point]]:
        return filter(None, (*(self.line_of_sight or ()), *(self.objects_line_of_sight or ())))

    def walls(self) -> Iterator[tuple[Point, Point]]:
        return (ends for points in self.polylines() for ends in pairwise(points) if ends[0] != ends[1])


def _on_map(start: Point, end: Point, origin: Point, size: Square) -> Segment | None:
    """The part of the line that lies on the map, in our coordinates; None if there is no such part."""
    x, y, dx, dy = start.x - origin.x, start.y - origin.y, end.x - start.x, end.y - start.y
    first, last = 0.0, 1.0
    for at, step, side in ((x, dx, size[0]), (y, dy, size[1])):
        if step:
            enters, leaves = sorted((-at / step, (side - at) / step))
            first, last = max(first, enters), min(last, leaves)
        elif not 0 <= round(at, 2) <= side:
            return None
    if first >= last:
        return None
    a, b = sorted((abs(round(x + dx * part, 2)), abs(round(y + dy * part, 2))) for part in (first, last))
    return (*a, *b)


def _has_length(line: Segment) -> bool:
    return line[:2] != line[2:]


def _picture(text: str) -> bytes:
    try:
        data = text.encode("ascii").translate(URL_SAFE, string.whitespace.encode())
        if data.startswith(b"data:"):
            data = data.partition(b",")[2]
        data = data.rstrip(b"=")
        data += b"=" * (-len(data) % 4)
        return base64.b64decode(data, validate=True)
    except ValueError:
        raise Refusal(f"{DAMAGED}Its “image” is no picture in base64.", code="invalid") from None


def _remarks(export: Export, place: Place, outside: tuple[int, int]) -> Iterator[str]:
    if any(outside):
        walls, portals = count(outside[0], "wall segment"), count(outside[1], "door")
        yield f"Left out, as they lie outside the map: {walls} and {portals}."
    windows = sum(door.kind == "window" for door in place.doors)
    if windows and not any(each.guidepost for each in export.portals or ()):
        yield f"Taken for windows: {count(windows, 'open portal')}. One tap makes each a door."
    if isinstance(export.lights, list) and export.lights:
        yield f"Left out: {count(len(export.lights), 'light')}. A place or an area is either lit or dark."
    if not place.walls:
        yield "It has no walls, so the party will see all of it until you draw some."
    if not export.image:
        yield "It has no picture."


def _must_be_few(walls: int, most: int) -> None:
    too_many = f"That map has {walls:,} wall segments; the limit is {MAX_WALLS:,}. Export a part of it."
    require(walls <= most, too_many, code="limit")


def read(values: dict[str, Any], name: str) -> MapFile:
    export = converted(values, Export, DAMAGED, "invalid")
    extent, origin = export.resolution.map_size, export.resolution.map_origin or CORNER
    size = math.ceil(round(extent.x, 2)), math.ceil(round(extent.y, 2))  # some end in a part of a square
    empty = f"{DAMAGED}Its “map_size” is {extent.x:g} by {extent.y:g} squares, and must be at least 1 by 1."
    require(min(size) >= 1, empty, code="invalid")
    must_fit(*size, doors=0)
    _must_be_few(sum(len(points) - 1 for points in export.polylines()), MAX_UNCROPPED)

    lines = [_on_map(*ends, origin, size) for ends in export.walls()]
    walls = [line for line in lines if line and _has_length(line)]
    _must_be_few(len(walls), MAX_WALLS)
    portals = [(_on_map(p.bounds[0], p.bounds[-1], origin, size), p) for p in export.portals or ()]
    doors = {
        line: Door(line, **structs.asdict(portal.fitting))
        for line, portal in portals
        if line and _has_length(line)
    }
    must_fit(*size, doors=len(doors))

    place = Place(id="", name=name, size=size, fog=True)
    place.walls, place.doors = tuple(dict.fromkeys(walls)), tuple(doors.values())
    outside = lines.count(None), sum(line is None for line, _ in portals)
    return MapFile(
        "uvtt",
        place,
        (origin.x, origin.y),
        picture=_picture(export.image or ""),
        across=extent.x,
        remarks=list(_remarks(export, place, outside)),
    )


def _ends(line: Segment) -> list[Point]:
    return [Point(*line[:2]), Point(*line[2:])]


def _portal(door: Door) -> dict[str, object]:
    start, end = _ends(door.line)
    return {
        "position": Point(round((start.x + end.x) / 2, 3), round((start.y + end.y) / 2, 3)),
        "bounds": [start, end],
        "rotation": round(math.atan2(end.y - start.y, end.x - start.x), 6),
        "closed": door.state != "open" and (door.kind == "door" or door.secret),
        "freestanding": False,
        "guidepost": Fitting(door.kind, door.state, door.secret),
    }


def write(board: Board, picture: bytes, pixels: int) -> bytes:
    """The picture covers the map exactly, with that many `pixels` to a square."""
    assert board.size
    resolution = {
        "map_origin": CORNER,
        "map_size": Point(*board.size),
        "pixels_per_grid": pixels,
    }
    return msgspec.json.encode(
        {
            "format": VERSION,
            "resolution": resolution,
            "line_of_sight": [_ends(line) for line in (*sides(board.solid), *board.walls)],
            "objects_line_of_sight": [],
            "portals": [_portal(door) for door in board.doors],
            "environment": {"baked_lighting": True, "ambient_light": "ffffffff"},
            "lights": [],
            "image": picture,
        }
    )

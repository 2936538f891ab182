"""A map as its preview shows it: what the file's walls and doors are, laid over its picture."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from rules.ground.boards import Door, Segment
from rules.ground.outlines import outline
from rules.places.state import Area, Place


class Sketch(NamedTuple):
    """Its shapes are SVG paths."""

    rock: str
    water: str
    walls: str
    doors: list[tuple[str, str]]  # each kind, with all of that kind
    numbers: list[tuple[int, str, str]]  # of the areas, each with its x and y


def _path(lines: Iterable[Segment]) -> str:
    return "".join("M{:g} {:g}L{:g} {:g}".format(*line) for line in lines)


def _kind(door: Door) -> str:
    return "secret" if door.secret else "locked" if door.state == "locked" else door.kind


def _number(area: Area) -> tuple[int, str, str]:
    x, y = (f"{(min(each) + max(each) + 1) / 2:g}" for each in zip(*area.squares, strict=True))
    return area.number, x, y


def sketch_of(place: Place) -> Sketch:
    doors = defaultdict(list)
    for door in place.doors:
        doors[_kind(door)].append(door.line)
    return Sketch(
        rock=outline(place.solid),
        water=outline(at for at, _ in place.painted()),
        walls=_path(place.walls),
        doors=[(kind, _path(lines)) for kind, lines in sorted(doors.items())],
        numbers=[_number(area) for area in place.areas],
    )

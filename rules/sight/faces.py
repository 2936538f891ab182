"""Which rock, doors and pieces of wall are seen with each square.

Walls are cut at every half square. Each side of a piece faces one square: the nearest whose centre has a
clear line to it. Doors count as shut here, so that opening one changes nothing.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from math import dist
from typing import NamedTuple

from rules.ground.geometry import (
    HALF,
    UNIT,
    Cell,
    Line,
    Point,
    between,
    by_cell,
    cells_on,
    cells_round,
    centre,
    line_of,
    middle,
    side,
    touch,
)
from rules.ground.grid import Square
from rules.ground.layout import Layout
from rules.ground.masonry import ALL_SQUARES, Masonry
from rules.sight.joining import merged

SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))


class Facing(NamedTuple):
    rock: frozenset[Square]
    walls: frozenset[Line]
    doors: frozenset[Line]


def _crossings(a: int, b: int, c: int, d: int) -> Iterator[tuple[float, int, int]]:
    """How far along, and where, the first coordinate is a multiple of a half, from a,b to c,d."""
    for at in range(min(a, c) // HALF * HALF + HALF, max(a, c), HALF):
        yield (at - a) / (c - a), at, b + (2 * (at - a) * (d - b) + c - a) // (2 * (c - a))


def pieces_of(line: Line) -> list[Line]:
    ax, ay, bx, by = line
    cuts = [*_crossings(ax, ay, bx, by), *((along, x, y) for along, y, x in _crossings(ay, ax, by, bx))]
    points = [(ax, ay), *((x, y) for _, x, y in sorted(cuts)), (bx, by)]
    return [(*start, *end) for start, end in pairwise(points) if start != end]


@lru_cache(maxsize=4096)
def _pieces_by_cell(line: Line) -> dict[Cell, list[Line]]:
    found: dict[Cell, list[Line]] = {}
    for piece in pieces_of(line):
        for cell in cells_on(middle(piece) * 2):
            found.setdefault(cell, []).append(piece)
    return found


def squares_at(point: Point) -> set[Square]:
    """One, or all that meet there."""
    x, y = point
    return {(across // UNIT, down // UNIT) for across in (x - 1, x) for down in (y - 1, y)}


def _is_plug(masonry: Masonry, door: Line) -> bool:
    """Does it fill a hole in the rock, and not one in a wall?"""
    ends = door[:2], door[2:]
    walls = (masonry.walls[n] for cell in cells_on(door) for n in masonry.index.get(cell, ()))
    return all(masonry.rock & squares_at(end) for end in ends) and not any(touch(door, w) for w in walls)


class Faces:
    """A secret door is part of its wall here. One in the rock is among the `plugs`, and faces as a door."""

    def __init__(self, masonry: Masonry, doors: tuple[Line, ...], secret: tuple[Line, ...]) -> None:
        self._masonry = masonry
        self.plugs = frozenset(line for line in secret if _is_plug(masonry, line))
        walls = merged([*masonry.walls, *(line for line in secret if line not in self.plugs)])
        self._lines, self._first_door = [*walls, *doors, *self.plugs], len(walls)
        self._index = by_cell(self._lines)
        self._in_cell = lru_cache(ALL_SQUARES)(self._find_in_cell)
        self._of_square = lru_cache(ALL_SQUARES)(self._find_of_square)
        self._of_row = lru_cache(1024)(self._find_of_row)

    def of(self, region: str) -> Facing:
        return _together(map(self._of_row, region.split()))

    def _find_of_row(self, run: str) -> Facing:
        x, y, length = map(int, run.split(","))
        return _together(self._of_square((x + step, y)) for step in range(length))

    def _find_in_cell(self, cell: Cell) -> list[tuple[Square, bool, Line]]:
        """Each square, whether it faces a door, and that door or else a piece of wall."""
        x, y = cell
        corners = list(filter(self._masonry.is_floor, ((x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1))))
        screens = [*(self._lines[n] for n in self._index[cell]), *self._masonry.lines_in(cell)]
        found = []
        for position in self._index[cell]:
            line, is_door = self._lines[position], position >= self._first_door
            others = [each for each in screens if side(line, each[:2]) or side(line, each[2:])]
            for piece in _pieces_by_cell(line).get(cell, ()):
                point, sides = middle(piece), {0}
                for corner in sorted(corners, key=lambda each: dist(centre(each), point)):
                    way, ray = side(line, centre(corner)), (*centre(corner), *point)
                    if (is_door and not way) or not (way in sides or any(touch(ray, o) for o in others)):
                        sides.add(way)
                        found.append((corner, is_door, line if is_door else piece))
        return found

    def _find_of_square(self, square: Square) -> Facing:
        if square in self._masonry.rock:
            return Facing(frozenset([square]), NOTHING.walls, NOTHING.doors)
        cells = [cell for cell in cells_round(square) if cell in self._index]
        near = [self._lines[n] for cell in cells for n in self._index[cell]]
        rock = [
            beside
            for beside in ((square[0] + dx, square[1] + dy) for dx, dy in SIDES)
            if beside in self._masonry.rock
            and not any(touch((*centre(square), *middle(between(square, beside))), each) for each in near)
        ]
        faced = [each for cell in cells for each in self._in_cell(cell) if each[0] == square]
        if not (rock or faced):
            return NOTHING
        walls, doors = ({line for _, is_door, line in faced if is_door == kind} for kind in (False, True))
        return Facing(frozenset(rock), frozenset(walls), frozenset(doors))


NOTHING = Facing(frozenset(), frozenset(), frozenset())


def _together(facings: Iterable[Facing]) -> Facing:
    return Facing(*(first.union(*rest) for first, *rest in zip(NOTHING, *facings, strict=True)))


_faces = lru_cache(maxsize=8)(Faces)


@lru_cache(maxsize=32)
def faces_of(layout: Layout) -> Faces:
    doors, secret = (
        tuple(line_of(door.line) for door in layout.doors if door.is_wall == kind) for kind in (False, True)
    )
    return _faces(layout.masonry, doors, secret)

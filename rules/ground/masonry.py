"""The rock and the walls of a map: all that no door can change."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import product
from math import dist

from rules.ground.boards import Segment
from rules.ground.geometry import (
    HALF,
    UNIT,
    Cell,
    Line,
    between,
    by_cell,
    cells_on,
    cells_round,
    centre,
    is_near,
    line_of,
    middle,
    side,
    touch,
)
from rules.ground.grid import MAX_SIDE, Square, distance, neighbours, within
from rules.ground.regions import squares_of

ELBOW_ROOM = 10  # nobody stands this near to a wall
ALL_SQUARES = (MAX_SIDE + 2) ** 2

Step = tuple[Square, Square]


@lru_cache(maxsize=2048)
def round_door(door: Line) -> tuple[Square, ...]:
    x, y = middle(door)
    return tuple(within((x // UNIT, y // UNIT), 1))


class Masonry:
    """Each answer is worked out when it is first asked for, and kept."""

    def __init__(self, size: Square | None, rock: frozenset[Square], walls: Iterable[Segment]) -> None:
        self.size, self.rock = size, rock
        self.walls = list(map(line_of, walls))
        self.index = by_cell(self.walls)
        self.lines_in = lru_cache(ALL_SQUARES)(self._lines_in)
        self.stands = lru_cache(ALL_SQUARES)(self._stands)
        self.steps = lru_cache(ALL_SQUARES)(self._steps)
        self.doorway = lru_cache(ALL_SQUARES)(self._doorway)

    def _lines_in(self, cell: Cell) -> tuple[Line, ...]:
        """Walls, and the edges between rock and floor."""
        lines = [self.walls[each] for each in self.index.get(cell, ())]
        if rock := self.rock:
            x, y = cell
            a, b, c, d = (x, y) in rock, (x + 1, y) in rock, (x, y + 1) in rock, (x + 1, y + 1) in rock
            x, y = UNIT * (x + 1), UNIT * (y + 1)
            if a != b:
                lines.append((x, y - UNIT, x, y))
            if c != d:
                lines.append((x, y, x, y + UNIT))
            if a != c:
                lines.append((x - UNIT, y, x, y))
            if b != d:
                lines.append((x, y, x + UNIT, y))
        return tuple(lines)

    def is_floor(self, square: Square) -> bool:
        inside = self.size is None or (0 <= square[0] < self.size[0] and 0 <= square[1] < self.size[1])
        return inside and square not in self.rock

    def _stands(self, square: Square) -> bool:
        if not self.is_floor(square):
            return False
        near = {each for cell in cells_round(square) for each in self.index.get(cell, ())}
        return not any(is_near(self.walls[each], centre(square), ELBOW_ROOM) for each in near)

    def blocks(self, line: Line) -> bool:
        """For a line that begins on the floor."""
        return any(touch(line, wall) for cell in cells_on(line) for wall in self.lines_in(cell))

    def _steps(self, start: Square) -> tuple[Square, ...]:
        """The neighbours that a straight line reaches."""
        found = []
        for end in filter(self.stands, neighbours(start)):
            near = self.lines_in((min(start[0], end[0]), min(start[1], end[1])))
            if not (near and any(touch(between(start, end), wall) for wall in near)):
                found.append(end)
        return tuple(found)

    def _doorway(self, door: Line) -> tuple[Step, ...]:
        """The steps that bend through the middle of a door, where no straight one passes it."""
        gap = middle(door)
        floor = sorted(filter(self.is_floor, round_door(door)), key=lambda each: dist(centre(each), gap))
        clear = [each for each in floor if self.stands(each) and not self.blocks((*centre(each), *gap))]
        here, there = ([each for each in clear if side(door, centre(each)) == way] for way in (1, -1))
        pairs = [(a, b) for a, b in product(here, there) if distance(a, b) == 1]
        if any(b in self.steps(a) and touch(between(a, b), door) for a, b in pairs):
            return ()
        for sill in (each for each in clear if is_near(door, centre(each), 0)):
            if all(set(self.steps(sill)).intersection(beside) for beside in (here, there)):
                return ()
        if pairs:
            return (min(pairs, key=lambda pair: sum(dist(centre(each), gap) for each in pair)),)
        # The wall runs through the centres, so one must stand in the door to pass it.
        for sill in (each for each in floor if is_near(door, centre(each), HALF)):
            ends = [[each for each in beside if distance(each, sill) == 1] for beside in (here, there)]
            if all(ends):
                return tuple((sill, beside[0]) for beside in ends)
        return ()


@lru_cache(maxsize=16)
def masonry_of(size: Square | None, rock: str, walls: tuple[Segment, ...]) -> Masonry:
    return Masonry(size, squares_of(rock), walls)

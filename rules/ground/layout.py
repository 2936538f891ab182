"""Where one can step and what one can see, on one map. It rests on values alone, so it is worked out once."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from rules.ground.boards import Board, Door, Segment
from rules.ground.grid import Square, neighbours
from rules.ground.regions import squares_of


def _touch(a: Segment, b: Segment) -> bool:
    (ax, ay, bx, by), (cx, cy, dx, dy) = ([round(100 * n) for n in each] for each in (a, b))
    if max(ax, bx) < min(cx, dx) or max(cx, dx) < min(ax, bx):
        return False
    if max(ay, by) < min(cy, dy) or max(cy, dy) < min(ay, by):
        return False
    sides = [(bx - ax) * (y - ay) - (by - ay) * (x - ax) for x, y in ((cx, cy), (dx, dy))]
    sides += [(dx - cx) * (y - cy) - (dy - cy) * (x - cx) for x, y in ((ax, ay), (bx, by))]
    return sides[0] * sides[1] <= 0 and sides[2] * sides[3] <= 0


def _between(a: Square, b: Square) -> Segment:
    return a[0] + 0.5, a[1] + 0.5, b[0] + 0.5, b[1] + 0.5


@dataclass(frozen=True, eq=False)
class Layout:
    size: Square | None
    rock: frozenset[Square]
    walls: tuple[Segment, ...]
    doors: tuple[Door, ...]

    def stands(self, square: Square) -> bool:
        """Can anyone be there?"""
        inside = Board(self.size).holds(square) and square not in self.rock
        return inside and not any(_touch(_between(square, square), wall) for wall in self.walls)

    def _walled(self, a: Square, b: Square) -> bool:
        line = _between(a, b)
        box = product(*(range(min(ends), max(ends) + 1) for ends in zip(a, b, strict=True)))
        slants = (
            each
            for x, y in self.rock.intersection(box)
            for each in ((x, y, x + 1, y + 1), (x + 1, y, x, y + 1))
        )
        return any(_touch(line, wall) for wall in (*slants, *self.walls))

    def _straight(self, a: Square, b: Square) -> tuple[Door, ...] | None:
        if not self.stands(b) or self._walled(a, b):
            return None
        doors = tuple(d for d in self.doors if d.state != "open" and _touch(_between(a, b), d.line))
        return None if any(door.kind == "window" or door.secret for door in doors) else doors

    def in_the_way(self, a: Square, b: Square) -> tuple[Door, ...] | None:
        """The doors to open for a step to a neighbour: none if it is open, and None if no door would help."""
        ways = [self._straight(a, b)]
        if a[0] != b[0] and a[1] != b[1]:
            for corner in ((a[0], b[1]), (b[0], a[1])):
                if self._straight(a, corner) == self._straight(corner, b) == ():
                    ways.append(())
        return min((way for way in ways if way is not None), key=len, default=None)

    def adjacent(self, a: Square, b: Square) -> bool:
        """The same square, or one that an open step leads to."""
        return a == b or (b in neighbours(a) and self.in_the_way(a, b) == ())

    def steps(self, start: Square) -> tuple[Square, ...]:
        """The neighbours that are open, as the doors stand."""
        return tuple(end for end in neighbours(start) if self.in_the_way(start, end) == ())

    def ways(self, start: Square) -> dict[Square, tuple[Door, ...]]:
        """Those too that doors bar, each with what is `in_the_way`."""
        return {end: doors for end in neighbours(start) if (doors := self.in_the_way(start, end)) is not None}

    def sees(self, a: Square, b: Square) -> bool:
        """By walls alone: the dark is a place's affair."""
        shut = (d.line for d in self.doors if d.state != "open" and (d.kind == "door" or d.secret))
        return not self._walled(a, b) and not any(_touch(_between(a, b), line) for line in shut)

    def sight(self, start: Square) -> frozenset[Square]:
        """All that `sees` allows from there, on a map with edges."""
        assert self.size
        squares = product(range(self.size[0]), range(self.size[1]))
        return frozenset(end for end in squares if self.sees(start, end))


@lru_cache(maxsize=32)
def _layout(size: Square | None, rock: str, walls: tuple[Segment, ...], doors: tuple[Door, ...]) -> Layout:
    return Layout(size, squares_of(rock), walls, doors)


def layout_of(board: Board) -> Layout:
    return _layout(board.size, board.rock, board.walls, board.doors)

"""Where a mover can stop, and by which way. A page asks the first often and the second seldom."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from rules.ground import grid
from rules.ground.boards import Board
from rules.ground.grid import Square

Paths = dict[Square, tuple[Square, ...]]

_STEP = 100  # the price of a square, against 1 for leaving a threatened one


class Floor(dict[Square, list[Square]]):
    """The steps that `ground.barred` allows from each square, worked out as they are first asked for."""

    def __init__(self, size: Square | None, walls: frozenset[Square]) -> None:
        self.board, self.walls = Board(size), walls

    def __missing__(self, here: Square) -> list[Square]:
        walls = self.walls
        self[here] = exits = [
            there
            for there in grid.neighbours(here)
            if self.board.holds(there)
            and there not in walls
            and not ((here[0], there[1]) in walls and (there[0], here[1]) in walls)
        ]
        return exits


_floor = lru_cache(maxsize=8)(Floor)


class Reach(NamedTuple):
    """All that a move depends on, as one value, so that what follows from it can be kept."""

    start: Square
    squares: int
    size: Square | None
    walls: frozenset[Square]
    blocked: frozenset[Square | None]  # not to be passed
    taken: frozenset[Square | None]  # not to be stopped on

    def stops(self) -> Iterator[Square]:
        """Nearest first, and found only as they are asked for."""
        floor, seen, edge = _floor(self.size, self.walls), {self.start, *self.blocked}, [self.start]
        for _ in range(self.squares):
            reached, edge = edge, []
            for here in reached:
                for there in floor[here]:
                    if there not in seen:
                        seen.add(there)
                        edge.append(there)
                        if there not in self.taken:
                            yield there


@lru_cache(maxsize=8)
def paths_within(reach: Reach, watched: frozenset[Square], wary: bool) -> Paths:
    """A shortest path to each stop. A `wary` mover leaves no `watched` square where a longer way will do."""

    def step(here: Square, there: Square) -> int | None:
        return None if there in reach.blocked else _STEP + (here in watched)

    floor, budget = _floor(reach.size, reach.walls), (reach.squares + 1) * _STEP - 1
    found = grid.routes(reach.start, budget, step, floor.__getitem__)
    if wary and any(route.cost % _STEP for route in found.values()):
        found |= grid.routes(reach.start, budget, step, lambda here: [] if here in watched else floor[here])
    return {square: route.squares for square, route in found.items() if square not in reach.taken}

"""The ways across one map. They rest on values alone, so what has been worked out once is kept."""

from collections import deque
from dataclasses import dataclass, field
from functools import lru_cache

from rules.easyplay.fight.space import DOOR, RUBBLE, WATER
from rules.ground import grid
from rules.ground.boards import OPEN, Board, Tile
from rules.ground.grid import Route, Square

UNREACHABLE = 10_000


@dataclass(eq=False)
class Layout:
    """A map's terrain, as it was when `layout_of` saw it."""

    board: Board
    tiles: dict[Square, Tile]
    walls: frozenset[Square]
    hazards: frozenset[Square]
    seen_hazards: frozenset[Square]
    _steps: dict[Square, tuple[Square, ...]] = field(default_factory=dict)

    def height(self, square: Square) -> int:
        return self.tiles.get(square, OPEN).height

    def _walled(self, square: Square) -> bool:
        return square in self.walls or not self.board.holds(square)

    def steps(self, start: Square) -> tuple[Square, ...]:
        """The neighbours that `ground.barred` lets through."""
        if start not in self._steps:
            self._steps[start] = tuple(end for end in grid.neighbours(start) if not self._barred(start, end))
        return self._steps[start]

    def _barred(self, start: Square, end: Square) -> bool:
        slants = start[0] != end[0] and start[1] != end[1]
        between_walls = slants and self._walled((start[0], end[1])) and self._walled((end[0], start[1]))
        return between_walls or self._walled(end)


@lru_cache(maxsize=32)
def _layout(size: Square | None, tiles: tuple[tuple[str, Tile], ...], rock: str) -> Layout:
    board = Board(size, dict(tiles), rock=rock)
    painted = dict(board.painted())
    walls = board.solid
    hazards = frozenset(at for at, tile in painted.items() if tile.hazard)
    return Layout(board, painted, walls, hazards, frozenset(at for at in hazards if not painted[at].hidden))


def layout_of(board: Board) -> Layout:
    return _layout(board.size, tuple(board.tiles.items()), board.rock)


class Paces(dict[Square, int]):
    """From `start` to any square, round the walls, whatever else is in the way."""

    def __init__(self, layout: Layout, start: Square) -> None:
        """Floods a box around the walls, with room to go round. Beyond it the way is clear."""
        walls = [at for at in layout.walls if grid.distance(at, start) <= 40]
        xs, ys = zip(start, *walls, strict=True)
        self._start = start
        self._box = left, top, right, bottom = min(xs) - 1, min(ys) - 1, max(xs) + 1, max(ys) + 1
        self[start], queue = 0, deque([start])
        while queue:
            square = queue.popleft()
            for onward in layout.steps(square):
                if onward not in self and left <= onward[0] <= right and top <= onward[1] <= bottom:
                    self[onward] = self[square] + 1
                    queue.append(onward)

    def __missing__(self, end: Square) -> int:
        """For a square outside the box, the way in is straight to a side that faces it."""
        (left, top, right, bottom), (x, y) = self._box, end
        doors: list[Square] = []
        if not left <= x <= right:
            doors += [(left if x < left else right, row) for row in range(top, bottom + 1)]
        if not top <= y <= bottom:
            doors += [(column, top if y < top else bottom) for column in range(left, right + 1)]
        ways = [self[door] + grid.distance(door, end) for door in doors if door in self]
        return self.setdefault(end, min(ways)) if ways else UNREACHABLE + grid.distance(self._start, end)


paces_from = lru_cache(maxsize=128)(Paces)


@lru_cache(maxsize=2048)
def routes(
    layout: Layout, start: Square, paces: int, obstacle: int, free_climb: int, blocked: frozenset[Square]
) -> dict[Square, Route]:
    """Shared between callers, so it is not to be changed."""
    tiles, floor = layout.tiles, layout.height(start) + free_climb if free_climb else 0

    def step(here: Square, end: Square) -> int | None:
        if end in blocked:
            return None
        if end not in tiles and here not in tiles:
            return 1
        tile = tiles.get(end, OPEN)
        climb = tile.height - max(layout.height(here), floor)
        return 1 + max(0, climb) + (tile.kind == WATER) + obstacle * (tile.kind in (DOOR, RUBBLE))

    return grid.routes(start, paces, step, layout.steps)

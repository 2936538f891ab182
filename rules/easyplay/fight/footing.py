"""What each step costs, by what is painted on the floor."""

from dataclasses import dataclass
from functools import lru_cache

from msgspec import Struct

from rules.easyplay.fight.space import DOOR, RUBBLE, WATER
from rules.ground.boards import OPEN, Board, Tile
from rules.ground.grid import Square


@dataclass(eq=False)
class Surface:
    """A map's floor, as it was when `surface_of` saw it."""

    tiles: dict[Square, Tile]
    hazards: frozenset[Square]
    seen_hazards: frozenset[Square]

    def height(self, square: Square) -> int:
        return self.tiles.get(square, OPEN).height


@lru_cache(maxsize=32)
def _surface(tiles: tuple[tuple[str, Tile], ...]) -> Surface:
    painted = dict(Board(tiles=dict(tiles)).painted())
    hazards = frozenset(at for at, tile in painted.items() if tile.hazard)
    return Surface(painted, hazards, frozenset(at for at in hazards if not painted[at].hidden))


def surface_of(board: Board) -> Surface:
    return _surface(tuple(board.tiles.items()))


class Footing(Struct, frozen=True):
    """One walker's `routes.Price`."""

    surface: Surface
    obstacle: int  # the extra paces for a door or rubble
    climbed: int  # the height that it reaches at no extra cost

    def __call__(self, here: Square, end: Square, doors: int) -> int:
        tiles = self.surface.tiles
        if not (doors or end in tiles or here in tiles):
            return 1
        tile = tiles.get(end, OPEN)
        climb = tile.height - max(self.surface.height(here), self.climbed)
        obstacles = doors + (tile.kind in (DOOR, RUBBLE))
        return 1 + max(0, climb) + (tile.kind == WATER) + self.obstacle * obstacles

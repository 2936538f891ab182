"""The map, in the squares and words that its drawing and its text twin need."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from rules.ground.grid import Square, Tile, square_name
from rules.ground.positions import Ground
from rules.views.tokens import Token

if TYPE_CHECKING:
    from rules.views.fight import FightPage


@dataclass
class ZoneView:
    key: str
    name: str
    x: int
    y: int
    side: int

    @property
    def middle(self) -> float:
        return self.side / 2


@dataclass
class TileView:
    x: int
    y: int
    tile: Tile
    words: list[str]
    damage: int


def _tile_view(ground: Ground, square: Square, tile: Tile) -> TileView:
    words = [ground.terrain.get(tile.kind, ""), f"Height {tile.height}" * bool(tile.height)]
    if tile.hazard:
        words.append(f"{'Hidden ' * tile.hidden}{tile.hazard} hazard".capitalize())
    return TileView(*square, tile, [word for word in words if word], ground.hazards.get(tile.hazard, 0))


class BoardView:
    """A system fills in what its viewer is aiming at."""

    def __init__(self, page: "FightPage[Any, Any]") -> None:
        board = page.scene.board
        assert board
        assert board.size
        self.page = page
        self.width, self.height = board.size
        painted = sorted(board.painted(), key=lambda pair: pair[0])
        self.tiles = [_tile_view(page.scene.ground, square, tile) for square, tile in painted]
        self.columns = [(x, square_name((x, 0))[:-1]) for x in range(self.width)]
        self.rows = range(self.height)
        self.zones: list[ZoneView] = []

    @property
    def squares(self) -> list[Square]:
        """Those that can be tapped."""
        return []

    @property
    def area(self) -> list[Square]:
        """Those shaded as dangerous."""
        return []

    @property
    def trail(self) -> list[Square]:
        return []

    @property
    def ringed(self) -> list[Square]:
        return [self.page.actor.at] if self.page.actor and self.page.actor.at else []

    @property
    def targets(self) -> Sequence[Any]:
        """Each with its `figure`, its `chance`, and whether it is `on`."""
        return []

    @property
    def tokens(self) -> list[Token]:
        """In the order drawn: those who are out underneath, and the fallen on top, in plain sight."""
        tokens = [token for token in self.page.heroes + self.page.foes if token.at and token.status != "fled"]
        return sorted(tokens, key=lambda token: (token.standing, token.standing and token.status != "up"))

    @property
    def twin(self) -> str:
        tokens = self.page.heroes + self.page.foes
        lines = [
            f"{token.name} at {square_name(token.at)}." for token in tokens if token.at and token.standing
        ]
        squares = defaultdict(list)
        for each in self.tiles:
            for word in each.words:
                squares[word].append(square_name((each.x, each.y)))
        lines += [f"{word}: {', '.join(names)}." for word, names in squares.items()]
        lines += [
            f"{z.name} around {square_name((z.x + z.side // 2, z.y + z.side // 2))}." for z in self.zones
        ]
        return "\n".join(lines)

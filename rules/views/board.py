"""The map, in the squares and words that its drawing and its text twin need."""

from collections import defaultdict
from collections.abc import Sequence

from rules.core.scene import AnyScene, Picture
from rules.ground.grid import Square, Tile, square_name
from rules.ground.positions import Ground
from rules.views.picks import Candidate
from rules.views.things import View
from rules.views.tokens import Token

Arrow = tuple[Square, Square, str]  # "move" or "attack"


class ZoneView(View, frozen=True):
    name: str
    x: int
    y: int
    side: int

    @property
    def middle(self) -> float:
        return self.side / 2


class TileView(View, frozen=True):
    x: int
    y: int
    tile: Tile
    words: list[str]
    damage: int


class Floor(View, frozen=True):
    width: int
    height: int
    picture: Picture | None
    tiles: list[TileView]
    zones: Sequence[ZoneView]

    @property
    def columns(self) -> list[tuple[int, str]]:
        return [(x, square_name((x, 0))[:-1]) for x in range(self.width)]

    @property
    def rows(self) -> range:
        return range(self.height)


class BoardView(View, frozen=True):
    floor: Floor
    tokens: Sequence[object]  # in the order drawn
    twin: str


class Overlay(View, frozen=True, kw_only=True):
    """What one viewer is aiming at."""

    squares: Sequence[Square] = ()  # those that can be tapped
    area: Sequence[Square] = ()  # those shaded as dangerous
    trail: Sequence[Square] = ()
    ringed: Sequence[Square] = ()
    targets: Sequence[Candidate] = ()
    arrows: Sequence[Arrow] = ()
    ghosts: Sequence[tuple[Square, str]] = ()  # where a proposal leaves each foe, with its initials

    @property
    def focus(self) -> list[Square]:
        """What the map's window is to show, the most wanted first."""
        aimed_at = [each.figure.at for each in self.targets if each.on and each.figure.at]
        return [*aimed_at, *reversed(self.ringed), *self.area]


def arrows(start: Square | None, to: Square | None, targets: Sequence[Square | None]) -> list[Arrow]:
    """One figure's move, then its attacks."""
    if start is None:
        return []
    end = to or start
    move = [(start, end, "move")] if end != start else []
    return move + [(end, at, "attack") for at in targets if at]


def _tile_view(ground: Ground, square: Square, tile: Tile) -> TileView:
    words = [ground.terrain[tile.kind]] if tile.kind in ground.terrain else []
    if tile.height:
        words.append(f"Height {tile.height}")
    if tile.hazard:
        words.append(f"{'Hidden ' if tile.hidden else ''}{tile.hazard} hazard".capitalize())
    return TileView(*square, tile, words, ground.hazards.get(tile.hazard, 0))


def floor_of(scene: AnyScene, zones: Sequence[ZoneView] = ()) -> Floor | None:
    if not (scene.board and scene.board.size):
        return None
    painted = sorted(scene.board.painted(), key=lambda pair: pair[0])
    tiles = [_tile_view(scene.ground, square, tile) for square, tile in painted]
    return Floor(*scene.board.size, scene.the_fight().picture, tiles, zones)


def _twin(floor: Floor, tokens: list[Token]) -> str:
    lines = [f"{token.name} at {square_name(token.at)}." for token in tokens if token.at and token.standing]
    squares = defaultdict(list)
    for each in floor.tiles:
        for word in each.words:
            squares[word].append(square_name((each.x, each.y)))
    lines += [f"{word}: {', '.join(names)}." for word, names in squares.items()]
    lines += [f"{z.name} around {square_name((z.x + z.side // 2, z.y + z.side // 2))}." for z in floor.zones]
    return "\n".join(lines)


def board_of(scene: AnyScene, tokens: list[Token], zones: Sequence[ZoneView] = ()) -> BoardView | None:
    """Those who are out lie underneath, and the fallen on top, in plain sight."""
    if (floor := floor_of(scene, zones)) is None:
        return None
    placed = [token for token in tokens if token.at and token.status != "fled"]
    placed.sort(key=lambda token: (token.standing, token.standing and token.status != "up"))
    return BoardView(floor, placed, _twin(floor, tokens))

"""The map, in the squares and words that its drawing and its text twin need."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import product

from rules.core.scene import AnyScene
from rules.ground.boards import ROCK, WALL, Tile
from rules.ground.grid import Square, neighbours, square_name
from rules.ground.outlines import outline, rounded
from rules.ground.positions import Ground
from rules.places.state import Picture
from rules.views.faces import Face
from rules.views.picks import Candidate
from rules.views.things import View
from rules.views.tokens import Token

Arrow = tuple[Square, Square, str]  # "move" or "attack"
STYLES = {"cyberpunk": "deck", "sci-fi": "deck", "post-apoc": "wild", "space-west": "wild"}  # else stone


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


class Drawing(View, frozen=True):
    """The ground's shapes, as SVG paths."""

    edge: str  # of the floor
    levels: list[str]  # lowest first
    water: str
    clouds: list[tuple[str, str]]  # each with its kind
    features: list[tuple[TileView, int]]  # each with the degrees that it is turned
    hazards: bool


class Floor(View, frozen=True):
    width: int
    height: int
    style: str
    picture: Picture | None
    tiles: list[TileView]
    zones: Sequence[ZoneView]

    @property
    def columns(self) -> list[tuple[int, str]]:
        return [(x, square_name((x, 0))[:-1]) for x in range(self.width)]

    @property
    def rows(self) -> range:
        return range(self.height)

    def _squares(self, kind: str) -> set[Square]:
        return {(each.x, each.y) for each in self.tiles if each.tile.kind == kind}

    @property
    def drawing(self) -> Drawing:
        floor = set(product(range(self.width), self.rows)) - self._squares(WALL)
        tiles = [each for each in self.tiles if each.tile.kind != WALL]
        levels = range(max((each.tile.height for each in tiles), default=0))
        water = self._squares("water")
        water |= {near for square in water for near in neighbours(square)} - floor  # it laps the walls
        return Drawing(
            edge=outline(floor),
            levels=[outline((t.x, t.y) for t in tiles if t.tile.height > level) for level in levels],
            water=rounded(water),
            clouds=[(kind, rounded(found)) for kind in ("mist", "smoke") if (found := self._squares(kind))],
            features=[(each, _turn(each, floor)) for each in tiles],
            hazards=any(each.tile.hazard for each in tiles),
        )


def _turn(square: TileView, floor: set[Square]) -> int:
    """A door lies across the way through it. Other things lie askew, each the same way every time."""
    x, y = square.x, square.y
    if square.tile.kind == "door":
        across, down = {(x - 1, y), (x + 1, y)} & floor, {(x, y - 1), (x, y + 1)} & floor
        return 90 if len(across) > len(down) else 0
    spread = (x * 7 + y * 11 + x * y) % 9
    return spread * 40 if square.tile.kind == "rubble" else spread * 5 - 20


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
    ghosts: Sequence[tuple[Square, Face]] = ()  # where a proposal leaves each foe

    @property
    def squares_shape(self) -> str:
        return outline(self.squares)

    @property
    def squares_edge(self) -> str:
        return outline(self.squares, holes=False)

    @property
    def area_edge(self) -> str:
        return outline(self.area)

    @property
    def focus(self) -> list[Square]:
        """What the map's window is to show, the most wanted first."""
        aimed_at = [each.figure.at for each in self.targets if each.on and each.figure.at]
        others = [] if aimed_at else [each.figure.at for each in self.targets if each.figure.at]
        return [*aimed_at, *reversed(self.ringed), *self.area, *others]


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
    painted = sorted(
        [*scene.board.painted(), *((at, ROCK) for at in scene.board.solid)], key=lambda pair: pair[0]
    )
    tiles = [_tile_view(scene.ground, square, tile) for square, tile in painted]
    style = scene.board.style or STYLES.get(scene.genre, "stone")
    return Floor(*scene.board.size, style, scene.board.picture, tiles, zones)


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

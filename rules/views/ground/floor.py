"""All of a map but its tokens, in the shapes that it is drawn from. A players' scene has lost its secrets."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import TypeVar

from msgspec import structs

from rules.core.scene import AnyScene, Foe
from rules.ground.boards import Door, Tile
from rules.ground.grid import Square
from rules.ground.outlines import outline, rounded
from rules.ground.positions import Ground
from rules.ground.regions import squares_of
from rules.places.state import Picture, Place
from rules.sight.patches import Patch, patches_of
from rules.views.faces import Face, foe_face
from rules.views.ground import blocks
from rules.views.ground.blocks import Paths
from rules.views.things import View

STYLES = {"cyberpunk": "deck", "sci-fi": "deck", "post-apoc": "wild", "space-west": "wild"}  # else stone
WIDEST_LEAF = 1.5  # squares; a wider door has two
T = TypeVar("T")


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
    words: tuple[str, ...]
    damage: int
    turn: int  # degrees


class Fixture(View, frozen=True):
    """A treasure or a way out."""

    x: int
    y: int
    kind: str  # "chest", "stairs" or "exit"
    words: str
    hidden: bool = False
    turn: int = 0


class DoorView(View, frozen=True):
    id: str
    x: float  # of its middle
    y: float
    turn: int
    length: float
    kind: str
    state: str
    secret: bool

    @property
    def words(self) -> str:
        state = "" if self.kind == "window" or (self.secret and self.state == "shut") else self.state
        return " ".join(filter(None, (state, "secret" if self.secret else "", self.kind))).capitalize()

    @property
    def symbol(self) -> str:
        if self.kind == "window":
            return "window"
        double = "s" if self.kind == "door" and self.length > WIDEST_LEAF else ""
        return f"{self.kind}{double}-{'open' if self.state == 'open' else 'shut'}"

    @property
    def scale(self) -> str:
        """From its symbol's hundredths. A leaf that swings out is as long as the gap that it leaves."""
        across = self.length / (200 if self.symbol.startswith("doors") else 100)
        down = across if self.kind == "door" and self.state == "open" else 0.01
        return " ".join(dict.fromkeys(f"{each:.3g}".removeprefix("0") for each in (across, down)))


class Terrain(View, frozen=True):
    levels: tuple[str, ...]  # lowest first
    water: str
    clouds: tuple[tuple[str, str], ...]  # each with its kind


class Key(View, frozen=True):
    """What only a Guide's map is marked with."""

    numbers: list[tuple[Square, int, str]]  # of the areas, each with its name
    start: Square | None
    residents: list[tuple[Square, Face, str]]


class Floor(View, frozen=True, kw_only=True):
    width: int
    height: int
    style: str
    picture: Picture | None
    patches: tuple[Patch, ...]  # what players under fog get of it
    floors: Paths
    rock_faces: Paths
    rocks: Paths  # only over a picture
    walls: Paths
    frontiers: Paths  # only for players under fog
    unknown: Paths  # only for a Guide
    doors: dict[Square, tuple[DoorView, ...]]  # by block, as are the next two
    tiles: dict[Square, tuple[TileView, ...]]
    fixtures: dict[Square, tuple[Fixture, ...]]
    terrain: Terrain
    dim: str  # the dark, or for players under fog all that is out of sight
    fogged: bool
    zones: Sequence[ZoneView]
    key: Key
    home: Square  # what the window opens on, if nobody is there

    @property
    def blocks(self) -> list[Square]:
        return blocks.blocks_of((self.width, self.height))


def _by_block(things: Iterable[T]) -> dict[Square, tuple[T, ...]]:
    found = defaultdict(list)
    for each in things:
        found[blocks.block_at(each.x, each.y)].append(each)  # type: ignore[attr-defined]
    return {block: tuple(there) for block, there in found.items()}


def _is_floor(size: Square, rock: str, square: Square) -> bool:
    return 0 <= square[0] < size[0] and 0 <= square[1] < size[1] and square not in squares_of(rock)


def _turn(size: Square, rock: str, square: Square, kind: str) -> int:
    """A door lies across the way through it. Other things lie askew, each the same way every time."""
    x, y = square
    if kind == "door":
        across = sum(_is_floor(size, rock, (x + step, y)) for step in (-1, 1))
        return 90 if across > sum(_is_floor(size, rock, (x, y + step)) for step in (-1, 1)) else 0
    spread = (x * 7 + y * 11 + x * y) % 9
    return spread * 40 if kind == "rubble" else spread * 5 - 20


def _words(ground: Ground, tile: Tile) -> Iterator[str]:
    if tile.kind in ground.terrain:
        yield ground.terrain[tile.kind]
    if tile.height:
        yield f"Height {tile.height}"
    if tile.hazard:
        noun = "trap" if tile.trap else "hazard"
        yield f"{'hidden ' if tile.hidden else ''}{tile.hazard} {noun}".capitalize()


@lru_cache(maxsize=32)
def _painted(
    ground: Ground, size: Square, rock: str, stored: tuple[tuple[str, Tile], ...]
) -> tuple[dict[Square, tuple[TileView, ...]], Terrain]:
    tiles = dict(sorted(Place(id="", name="", tiles=dict(stored)).painted(), key=lambda pair: pair[0]))
    views = [
        TileView(
            *at, t, tuple(_words(ground, t)), ground.hazards.get(t.hazard, 0), _turn(size, rock, at, t.kind)
        )
        for at, t in tiles.items()
    ]

    def squares(name: str) -> list[Square]:
        return [at for at, tile in tiles.items() if tile.kind == name]

    def laps_a_wall(corner: Square) -> bool:
        return not all(_is_floor(size, rock, (corner[0] - x, corner[1] - y)) for x in (0, 1) for y in (0, 1))

    levels = range(max((tile.height for tile in tiles.values()), default=0))
    return _by_block(views), Terrain(
        levels=tuple(outline(at for at, tile in tiles.items() if tile.height > level) for level in levels),
        water=rounded(squares("water"), laps_a_wall),
        clouds=tuple((name, rounded(found)) for name in ("mist", "smoke") if (found := squares(name))),
    )


@lru_cache(maxsize=4096)
def door_view(door: Door) -> DoorView:
    ax, ay, bx, by = door.line
    x, y, length = (round(each, 2) for each in ((ax + bx) / 2, (ay + by) / 2, math.hypot(bx - ax, by - ay)))
    turn = round(math.degrees(math.atan2(by - ay, bx - ax)))
    return DoorView(door.id, x, y, turn, length, door.kind, door.state, door.secret)


@lru_cache(maxsize=32)
def _doors(doors: tuple[Door, ...]) -> dict[Square, tuple[DoorView, ...]]:
    return _by_block(map(door_view, doors))


def _fixtures(place: Place, size: Square) -> Iterator[Fixture]:
    for way in place.exits:
        # It leads away from the floor that one comes by, and towards rock if it can.
        x, y = way.at
        turns = {0: (0, -1), 90: (1, 0), 180: (0, 1), 270: (-1, 0)}
        ahead = {turn: _is_floor(size, place.rock, (x + dx, y + dy)) for turn, (dx, dy) in turns.items()}
        turn = min(turns, key=lambda each: ahead[each] - ahead[(each + 180) % 360])
        yield Fixture(x, y, way.kind, way.name or way.kind.capitalize(), turn=turn)
    for each in place.treasures:
        words = each.name or "Treasure"
        yield Fixture(*each.at, "chest", f"{words} (hidden)" if each.hidden else words, each.hidden)


@lru_cache(maxsize=1024)
def _corner(region: str) -> Square:
    """Where an area's number is least in the way."""
    return min(squares_of(region), key=lambda at: (at[0] + at[1], at[1]))


@lru_cache(maxsize=32)
def _shape(regions: tuple[str, ...]) -> str:
    return outline(at for region in regions for at in squares_of(region))


def _dim(scene: AnyScene, place: Place, size: Square) -> str:
    """To be filled by the even-odd rule."""
    whole = f"M-1-1H{size[0] + 1}V{size[1] + 1}H-1z"
    if scene.sight is not None:
        return whole + outline(scene.sight)
    unlike = _shape(tuple(a.region for a in place.areas if a.light == ("lit" if place.dark else "dark")))
    return whole + unlike if place.dark else unlike


def residents_of(foes: Iterable[Foe]) -> list[tuple[Square, Face, str]]:
    """With no portraits, which are served only for the foes of the page's own fight."""
    there = [(foe.at, foe) for foe in foes if foe.at and foe.in_play]
    return [(at, structs.replace(foe_face(foe, guide=True), portrait=""), foe.name) for at, foe in there]


def _key(scene: AnyScene, place: Place) -> Key:
    numbers = [(_corner(area.region), area.number, area.name) for area in place.areas if area.region]
    return Key(numbers, place.start, residents_of(scene.residents.values()))


def _home(floors: Paths, size: Square) -> Square:
    """A corner of the floor that is nearest to the middle."""
    corners = (path[1:].partition("H")[0].split() for path in floors.values() if path)
    middle = size[0] // 2, size[1] // 2
    return min(((int(x), int(y)) for x, y in corners), key=lambda at: math.dist(at, middle), default=middle)


def floor_of(scene: AnyScene, zones: Sequence[ZoneView] = ()) -> Floor | None:
    if not ((place := scene.place) and (size := place.size)):
        return None
    fogged, rock = scene.sight is not None, place.rock
    known = place.known if fogged else None
    floors = blocks.floors(size, rock, known)
    tiles, terrain = _painted(scene.ground, size, rock, tuple(place.tiles.items()))
    shut = tuple(door.line for door in place.doors if door.kind == "door" and door.state != "open")
    return Floor(
        width=size[0],
        height=size[1],
        style=place.style or STYLES.get(scene.genre, "stone"),
        picture=place.picture,
        patches=patches_of(place) if fogged else (),
        floors=floors,
        rock_faces=blocks.rock_faces(size, rock, known),
        rocks=blocks.rocks(size, rock) if place.picture else {},
        walls=blocks.thin_walls(place.walls),
        frontiers=blocks.frontiers(size, rock, place.known, place.walls, shut) if fogged else {},
        unknown=blocks.unknown_floors(size, rock, place.known)
        if place.fog and place.known and not fogged
        else {},
        doors=_doors(place.doors),
        tiles=tiles,
        fixtures=_by_block(_fixtures(place, size)),
        terrain=terrain,
        dim=_dim(scene, place, size),
        fogged=fogged,
        zones=zones,
        key=_key(scene, place),
        home=place.start or _home(floors, size),
    )

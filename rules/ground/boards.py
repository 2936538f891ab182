"""What a map is made of: squares of floor and of rock, and walls and doors at any angle between them."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.core.refusal import require
from rules.core.stored import OptionalName
from rules.ground.grid import MAX_SIDE, Square
from rules.ground.regions import Region, fits, region_of, squares_of

WALL = "wall"  # the brush that paints rock
MAX_WALLS = 10_000
MAX_DOORS = 1000

Side = Annotated[int, Meta(ge=1, le=MAX_SIDE)]
TileKey = Annotated[str, Meta(pattern=r"^-?[0-9]{1,9},-?[0-9]{1,9}\Z")]
Style = Literal["", "stone", "wild", "deck"]  # how a map is drawn; empty follows the genre
# In squares, to the hundredth. Square 0,0 lies between 0,0 and 1,1.
Coordinate = Annotated[float, Meta(ge=-1, le=MAX_SIDE + 1)]
Segment = tuple[Coordinate, Coordinate, Coordinate, Coordinate]
DoorKind = Literal["door", "window", "portcullis"]
DoorState = Literal["open", "shut", "locked"]


class Tile(Struct, frozen=True, omit_defaults=True):
    """What is painted on a square. Each system gives `kind` and `hazard` their meaning."""

    kind: str = ""
    height: int = 0
    hazard: str = ""
    hidden: bool = False  # players do not see the hazard
    trap: bool = False  # the hazard springs once, and can be disarmed


OPEN, ROCK = Tile(), Tile(WALL)


class Door(Struct, frozen=True, omit_defaults=True):
    """Or a window or a portcullis, through which people see and shoot. A window never opens."""

    line: Segment
    kind: DoorKind = "door"
    state: DoorState = "shut"
    secret: bool = False  # wall to players, until it is found
    key: OptionalName = ""  # the name of the item that opens its lock
    simple: bool = True  # its lock can be picked or forced
    tried: bool = False  # players know that it is locked

    @property
    def id(self) -> str:
        return "_".join(str(round(100 * each)) for each in self.line)

    @property
    def is_open(self) -> bool:
        return self.state == "open" and self.kind != "window"

    @property
    def is_wall(self) -> bool:
        """As far as anyone can tell."""
        return self.secret and not self.is_open


class Board(Struct, omit_defaults=True):
    size: tuple[Side, Side] | None = None  # None has no edges
    tiles: dict[TileKey, Tile] = {}  # of the floor
    style: Style = ""
    rock: Region = ""
    walls: Annotated[tuple[Segment, ...], Meta(max_length=MAX_WALLS)] = ()
    doors: Annotated[tuple[Door, ...], Meta(max_length=MAX_DOORS)] = ()

    def validate(self) -> None:
        """For one that no command drew. A wall or a door may reach one square past the edge."""
        require(fits(self.rock, self.size), "Some of the rock lies off the map.")
        require(all(self.holds(at) for at, _ in self.painted()), "A painted square is off the map.")
        width, height = self.size or (MAX_SIDE, MAX_SIDE)
        for what, lines in (("wall", self.walls), ("door", [door.line for door in self.doors])):
            inside = all(
                max(x, to_x) <= width + 1 and max(y, to_y) <= height + 1 for x, y, to_x, to_y in lines
            )
            require(inside, f"A {what} is off the map.")
        require(len({door.id for door in self.doors}) == len(self.doors), "Two doors are on one line.")

    def holds(self, square: Square) -> bool:
        return self.size is None or (0 <= square[0] < self.size[0] and 0 <= square[1] < self.size[1])

    @property
    def solid(self) -> frozenset[Square]:
        return squares_of(self.rock)

    def tile(self, square: Square) -> Tile:
        if self.rock and square in self.solid:
            return ROCK
        return self.tiles.get(f"{square[0]},{square[1]}", OPEN)

    def paint(self, square: Square, tile: Tile) -> None:
        self.paint_all({square: tile})

    def paint_all(self, tiles: Mapping[Square, Tile]) -> None:
        for (x, y), tile in tiles.items():
            if tile == OPEN or tile.kind == WALL:
                self.tiles.pop(f"{x},{y}", None)
            else:
                self.tiles[f"{x},{y}"] = tile
        rock = {square for square, tile in tiles.items() if tile.kind == WALL}
        if rock != self.solid.intersection(tiles):
            self.rock = region_of(self.solid.difference(tiles) | rock)

    def painted(self) -> Iterator[tuple[Square, Tile]]:
        """The floor that is not plain."""
        for key, tile in self.tiles.items():
            x, y = key.split(",")
            yield (int(x), int(y)), tile

    def door(self, door_id: str) -> Door | None:
        return next((door for door in self.doors if door.id == door_id), None)

    def set_door(self, door: Door) -> None:
        """In place of the one on the same line."""
        self.doors = tuple(door if each.line == door.line else each for each in self.doors)

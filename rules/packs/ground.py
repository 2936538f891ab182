"""A pack's plan or board, with all that lies on it, as a place."""

import copy
import re
from collections import defaultdict, deque
from collections.abc import Iterator
from itertools import product

from msgspec import structs

from rules.core.refusal import Refusal, require
from rules.fight import rewards
from rules.ground import plans, regions
from rules.ground.boards import ROCK, Door, Tile
from rules.ground.grid import STRAIGHT, Square, beside, square_name
from rules.ground.layout import layout_of
from rules.ground.positions import Ground
from rules.packs.contents import PackArea, PackDoor, PackPlace, Site, Spot
from rules.places import sheet
from rules.places.state import Area, Exit, Place, Treasure
from rules.places.validation import MOST_SQUARES
from rules.text.documents import about

SOLID, FLOOR, DOOR, SECRET_DOOR, ARCHWAY = "# ", ".", "+", "$", "'"
MAX_BOXES = 50
SIDES = dict(zip(("north", "east", "south", "west"), STRAIGHT, strict=True))


def entry(field: str, index: int) -> str:
    return f"entry {index + 1} of “{field}”"


def _named(text: str) -> Square | None:
    if (found := re.fullmatch("([A-Z]{1,2})([0-9]{1,3})", text.upper())) is None:
        return None
    column = sum(26**power * (ord(letter) - ord("A") + 1) for power, letter in enumerate(found[1][::-1]))
    return column - 1, int(found[2]) - 1


class Survey:
    """Its `place` has the ground, the start, the doors and the traps."""

    def __init__(self, site: Site, ground: Ground) -> None:
        self.site, self.ground = site, ground
        self.letters: dict[str, list[Square]] = defaultdict(list)
        self.doorways: set[Square] = set()
        self.boxed = 0  # squares named by areas, with rock and repeats, since each is work
        require(not (site.plan and site.board), "it has both a “plan” and a “board”. Remove one")
        board = structs.asdict(copy.deepcopy(site.board)) if site.board else {}
        self.place = place = Place(id="", name=site.name, notes=site.notes, **board)
        place.style = site.style or place.style
        with about("“plan”" if site.plan else "“board”"):
            self._read_plan()
            place.validate()
            for _, tile in place.painted():
                require(tile.kind in ("", *ground.terrain), f"this game has no terrain “{tile.kind[:40]}”")
                require(tile.hazard in ("", *ground.hazards), f"this game has no hazard “{tile.hazard[:40]}”")
        with about("“start”"):
            place.start = None if site.start is None else self.floor(site.start)
        self._hang_doors()
        for index, trap in enumerate(site.traps):
            with about(entry("traps", index)):
                require(
                    trap.hazard in ground.hazards, f"this game has no “hazard” called “{trap.hazard[:40]}”"
                )
                tile = place.tile(at := self.floor(trap.at))
                place.paint(at, structs.replace(tile, hazard=trap.hazard, hidden=trap.hidden, trap=True))

    def _tile(self, letter: str) -> Tile:
        brush = plans.BRUSHES.get(letter, "") if letter != DOOR else ""
        if letter in SOLID:
            return ROCK
        require(not brush or brush in self.ground.brushes, f"this game has nothing for “{letter}” ({brush})")
        if brush == "raise":
            return Tile(height=1)
        return Tile(hazard=brush) if brush in self.ground.hazards else Tile(brush)

    def _read_plan(self) -> None:
        if not (rows := self.site.plan):
            return
        width = len(rows[0])
        for y, row in enumerate(rows):
            require(row and len(row) == width, f"row {y + 1} has {len(row)} squares, and row 1 has {width}")
            for x, letter in enumerate(row):
                self.letters[letter].append((x, y))
        self.place.size = (width, len(rows))
        tiles = {letter: self._tile(letter) for letter in self.letters}
        self.place.paint_all(
            {at: tiles[letter] for letter, squares in self.letters.items() for at in squares}
        )

    def square(self, spot: Spot) -> Square:
        require(self.site.plan or self.site.board, "there is no “plan” or “board” for it to be on")
        if isinstance(spot, str) and len(spot) == 1:
            marked = self.letters.get(spot, [])
            require(len(marked) == 1, f"the plan has “{spot}” on {len(marked)} squares. A mark is on one")
            return marked[0]
        if (square := _named(spot) if isinstance(spot, str) else spot) is None:
            raise Refusal(
                f"“{spot[:40]}” is no square. Give a mark of the plan, a name such as C4, or [2, 3]"
            )
        require(self.place.holds(square), f"{square_name(square)} is off the map")
        return square

    def floor(self, spot: Spot) -> Square:
        square = self.square(spot)
        require(layout_of(self.place).stands(square), f"nobody can stand on {square_name(square)}")
        return square

    def _beside(self, square: Square) -> Iterator[Square]:
        return (each for each in beside(square) if sheet.is_floor(self.place, each))

    def _approaches(self, secret: set[Square]) -> dict[Square, Square]:
        """The square from which each is first reached. A secret door is gone through last."""
        start = self.place.start
        if start is None or self.place.size is None:
            return {}
        came_from, queue, later = {start: start}, deque([start]), deque[Square]()
        while queue or later:
            square = (queue or later).popleft()
            for onward in self._beside(square):
                if onward not in came_from:
                    came_from[onward] = square
                    (later if onward in secret else queue).append(onward)
        del came_from[start]
        return came_from

    def _hang_doors(self) -> None:
        doors = {
            at: PackDoor(at=at, secret=letter == SECRET_DOOR)
            for letter in (DOOR, SECRET_DOOR)
            for at in self.letters.get(letter, ())
        }
        for index, door in enumerate(self.site.doors):
            with about(entry("doors", index)):
                at = self.floor(door.at)
                doors[at] = structs.replace(door, secret=door.secret or (at in doors and doors[at].secret))
        self.doorways = {*doors, *self.letters.get(ARCHWAY, ())}
        approaches = self._approaches({at for at, door in doors.items() if door.secret}) if doors else {}
        hung = {door.id: door for door in self.place.doors}
        for at, door in sorted(doors.items()):
            ways = [each for each in self._beside(at) if each not in doors] or beside(at)
            outside = approaches[at] if approaches.get(at) in ways else ways[0]
            if door.side:
                outside = at[0] + SIDES[door.side][0], at[1] + SIDES[door.side][1]
            new = Door(sheet.side(at, outside), door.kind, door.state, door.secret, door.key, door.simple)
            hung[new.id] = new
        self.place.doors = tuple(hung.values())

    def _listed(self, area: PackArea) -> set[Square]:
        require(regions.fits(area.region, self.place.size), "its “region” lies off the map")
        squares = set(regions.squares_of(area.region))
        require(len(boxes := area.squares.split()) <= MAX_BOXES, f"“squares” has over {MAX_BOXES} parts")
        for box in boxes:
            (ax, ay), (bx, by) = (self.square(corner) for corner in (box.split(":", 1) * 2)[:2])
            self.boxed += (abs(ax - bx) + 1) * (abs(ay - by) + 1)
            require(self.boxed <= MOST_SQUARES, f"the areas pass {MOST_SQUARES:,} squares")
            inside = product(range(min(ax, bx), max(ax, bx) + 1), range(min(ay, by), max(ay, by) + 1))
            squares |= set(inside) - self.place.solid
        return squares

    def _room(self, start: Square, bounds: set[Square]) -> set[Square]:
        layout, room, queue = layout_of(self.place), {start}, [start]
        while queue:
            ways = layout.ways(square := queue.pop())
            for onward in self._beside(square):
                if onward not in room and onward not in bounds and onward in ways and not ways[onward]:
                    room.add(onward)
                    queue.append(onward)
        return room

    def _areas(self, given: list[PackArea]) -> list[Area]:
        squares: list[set[Square]] = []
        for index, area in enumerate(given):
            with about(entry("areas", index)):
                ways = [area.at is not None, bool(area.squares), bool(area.region)]
                require(sum(ways) == 1, "give it just one of “at”, “squares” and “region”")
                require(all(each.number != area.number for each in given[:index]), "its “number” is taken")
                squares.append(self._listed(area))
                require(sum(map(len, squares)) <= MOST_SQUARES, f"the areas pass {MOST_SQUARES:,} squares")
        bounds = self.doorways.union(*squares)
        for index, area in enumerate(given):
            if area.at is not None:
                with about(entry("areas", index)):
                    at = self.floor(area.at)
                    other = next((a.number for a, s in zip(given, squares, strict=True) if at in s), None)
                    joined = f"it runs into area {other}. Put a door or an archway between, or give “squares”"
                    require(other is None, joined)
                    squares[index] = self._room(at, bounds)
        words = ("number", "name", "read_aloud", "notes", "light", "safe", "rolled")
        return [
            Area(region=regions.region_of(room), **{name: getattr(area, name) for name in words})
            for area, room in zip(given, squares, strict=True)
        ]

    def stock(self, site: PackPlace) -> None:
        """With areas, treasures and exits. An exit's `to` is still the pack's key."""
        place = self.place
        require(place.size, "it needs a “plan”, or a “board” with a “size”")
        place.fog, place.dark, place.areas = site.fog, site.dark, self._areas(site.areas)
        for index, treasure in enumerate(site.treasures):
            with about(entry("treasures", index)):
                rewards.must_be_named_well(treasure.major, treasure.names, treasure.items)
                at = self.square(treasure.at)
                require(all(each.at != at for each in place.treasures), "another is on its square")
                place.treasures.append(Treasure(**structs.asdict(treasure) | {"at": at}))
        for index, way in enumerate(site.exits):
            with about(entry("exits", index)):
                at = self.square(way.at)
                require(all(each.at != at for each in place.exits), "another is on its square")
                place.exits.append(Exit(**structs.asdict(way) | {"at": at}))

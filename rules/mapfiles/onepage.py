"""Watabou's One Page Dungeon. Its rectangles are the floor, and each door has a square of its own."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import count as counting
from itertools import product
from typing import Annotated, Any

from msgspec import Meta, Struct

from rules.core.refusal import require
from rules.core.stored import MAX_COUNT, NOTES_LENGTH
from rules.ground.boards import MAX_WALLS, Door, Segment, Tile
from rules.ground.grid import MAX_SIDE, Square, distance
from rules.ground.regions import region_of
from rules.mapfiles.contents import DAMAGED, FARTHEST, MapFile, Note, Point, as_name, must_fit, printable
from rules.places.state import AREA_TEXT_LENGTH, MAX_AREAS, MAX_THINGS, Area, Exit, Place
from rules.text.problems import converted
from rules.text.words import count

OPENINGS, WAY_OUT, STAIRS = (0, 2), 3, (8, 9)
DOORS: dict[int, dict[str, Any]] = {
    1: {},
    4: {"kind": "portcullis"},
    5: {},  # double doors
    6: {"secret": True},
    7: {"state": "locked"},  # barred
}
STRAIGHT = ((0, 1), (1, 0), (0, -1), (-1, 0))
BEVEL = 0.7  # of a round room's corner, which leaves the square's centre clear to stand on
MAX_OVERLAP = 10

Whole = Annotated[int, Meta(ge=-FARTHEST, le=FARTHEST)]
Length = Annotated[int, Meta(ge=1, le=FARTHEST)]


class Rect(Struct):
    x: Whole
    y: Whole
    w: Length
    h: Length
    rotunda: bool | None = None


class Doorway(Struct):
    x: Whole
    y: Whole
    type: int = 1
    dir: Point | None = None  # the way through it, going away from the entrance


class Label(Struct):
    text: str
    pos: Point | None = None
    ref: str | int | None = None


class Dungeon(Struct):
    rects: Annotated[list[Rect], Meta(min_length=1, max_length=MAX_SIDE**2)]
    title: str | None = None
    story: str | None = None
    doors: Annotated[list[Doorway], Meta(max_length=MAX_SIDE**2)] | None = None
    notes: Annotated[list[Label], Meta(max_length=MAX_AREAS)] | None = None
    columns: list[Point] | None = None
    water: list[Point] | None = None


class _Plan:
    """The floor in our coordinates, with a square of rock all round it if there is room."""

    def __init__(self, rects: list[Rect]) -> None:
        left, top = min(r.x for r in rects), min(r.y for r in rects)
        width, height = max(r.x + r.w for r in rects) - left, max(r.y + r.h for r in rects) - top
        must_fit(width, height, doors=0)
        overlap = f"{DAMAGED}Its “rects” cover the same squares over and over."
        require(sum(r.w * r.h for r in rects) <= MAX_OVERLAP * MAX_SIDE**2, overlap, code="invalid")
        margin = 1 if max(width, height) + 2 <= MAX_SIDE else 0
        self.origin, self.size = (left - margin, top - margin), (width + 2 * margin, height + 2 * margin)
        self.rects = rects
        self.floor: dict[Square, int] = {}  # each square, with the index of the largest rectangle on it
        for index, rect in sorted(enumerate(rects), key=lambda pair: pair[1].w * pair[1].h):
            x, y = self.square(rect)
            self.floor.update(dict.fromkeys(product(range(x, x + rect.w), range(y, y + rect.h)), index))

    def square(self, at: Point | Rect | Doorway) -> Square:
        return math.floor(at.x) - self.origin[0], math.floor(at.y) - self.origin[1]

    def is_floor(self, at: Square, dx: int, dy: int) -> bool:
        return (at[0] + dx, at[1] + dy) in self.floor

    def is_a_passage(self, at: Square) -> bool:
        return sum(self.is_floor(at, *step) for step in STRAIGHT) > 1

    def threshold(self, doorway: Doorway) -> Segment:
        """The side of its square that faces the entrance, so that a secret door is flush with the wall."""
        x, y = at = self.square(doorway)
        step = (round(doorway.dir.x), round(doorway.dir.y)) if doorway.dir else None
        if step not in STRAIGHT:
            step = max(STRAIGHT, key=lambda s: 2 * self.is_floor(at, -s[0], -s[1]) + self.is_floor(at, *s))
        assert step
        x, y = x + (step[0] < 0), y + (step[1] < 0)
        return float(x), float(y), float(x + abs(step[1])), float(y + abs(step[0]))

    def bevels(self, rect: Rect) -> Iterator[Segment]:
        left, top = self.square(rect)
        for dx, dy in product((-1, 1), repeat=2):
            at = left + (rect.w - 1) * (dx > 0), top + (rect.h - 1) * (dy > 0)
            if min(rect.w, rect.h) > 1 and not (self.is_floor(at, dx, 0) or self.is_floor(at, 0, dy)):
                x, y = float(at[0] + (dx > 0)), float(at[1] + (dy > 0))
                a, b = sorted([(round(x - dx * BEVEL, 2), y), (x, round(y - dy * BEVEL, 2))])
                yield (*a, *b)


def _add_doors(file: MapFile, plan: _Plan, doorways: list[Doorway]) -> None:
    doors, exits, passed_over = {}, {}, Counter[str]()
    for each in doorways:
        if (at := plan.square(each)) not in plan.floor:
            passed_over["Left out, as they lie in rock: {doors}."] += 1
        elif each.type == WAY_OUT:
            exits[at] = Exit(at=at, name="The way out")
        elif each.type in STAIRS and plan.is_a_passage(at):
            passed_over["Plain floor, as they only join two rooms: {flights} of steps."] += 1
        elif each.type in STAIRS:
            exits[at] = Exit(at=at, kind="stairs", name="Stairs down")
        elif each.type not in OPENINGS:
            if each.type not in DOORS:
                passed_over["Plain, as Guidepost does not know their type: {doors}."] += 1
            line = plan.threshold(each)
            doors[line] = Door(line, **DOORS.get(each.type, {}))
    must_fit(*plan.size, doors=len(doors))
    too_many = f"That map has {len(exits):,} stairs and ways out; the limit is {MAX_THINGS}."
    require(len(exits) <= MAX_THINGS, too_many, code="limit")
    file.place.doors, file.place.exits = tuple(doors.values()), list(exits.values())
    for remark, number in passed_over.items():
        file.remarks.append(remark.format(doors=count(number, "door"), flights=count(number, "flight")))


def _numbers(rooms: list[int], labels: dict[int, list[Label]]) -> dict[int, int]:
    """A room keeps the number that the file prints on it. The others get those that are left."""
    numbers: dict[int, int] = {}
    for room, (first, *_) in labels.items():
        ref = str(first.ref)
        if ref.isdecimal() and len(ref) <= len(str(MAX_COUNT)) and int(ref) not in (0, *numbers.values()):
            numbers[room] = int(ref)
    printed = set(numbers.values())
    spare = (number for number in counting(1) if number not in printed)
    return {room: numbers.get(room) or next(spare) for room in rooms}


def _joined(texts: list[str], most: int) -> str:
    text = "\n\n".join(filter(None, map(printable, texts)))
    too_long = f"A text in that map has {len(text):,} characters; the limit is {most:,}. Shorten it."
    require(len(text) <= most, too_long, code="limit")
    return text


def _add_areas(file: MapFile, plan: _Plan, dungeon: Dungeon) -> None:
    """Every room is one, and so is a corridor with a note."""
    squares, labels = defaultdict(list), defaultdict(list)
    for square, index in plan.floor.items():
        squares[index].append(square)
    placed = [(label, plan.square(label.pos) if label.pos else None) for label in dungeon.notes or ()]
    for label, at in placed:
        if at and at in plan.floor:
            labels[plan.floor[at]].append(label)
    columns = Counter(plan.floor.get(plan.square(each)) for each in dungeon.columns or ())
    others = [i for i, r in enumerate(plan.rects) if min(r.w, r.h) > 1 and i in squares and i not in labels]
    rooms = [*labels, *others]
    numbers = _numbers(rooms[:MAX_AREAS], labels)
    for room, number in sorted(numbers.items(), key=lambda pair: pair[1]):
        name = "Round room" if plan.rects[room].rotunda else "Hall of columns" if columns[room] else ""
        notes = _joined([label.text for label in labels.get(room, ())], AREA_TEXT_LENGTH)
        file.place.areas.append(Area(number=number, name=name, region=region_of(squares[room]), notes=notes))

    for label, at in placed:
        on_floor = at and at in plan.floor
        file.notes.append(
            Note(label.text, at, numbers[plan.floor[at]]) if at and on_floor else Note(label.text)
        )
    astray = [note.text for note in file.notes if note.area is None]
    file.place.notes = _joined([dungeon.story or "", *astray], NOTES_LENGTH)
    if astray:
        file.remarks.append(f"In the Guide’s notes, as they lie in no room: {count(len(astray), 'note')}.")
    if rooms[MAX_AREAS:]:
        file.remarks.append(f"Only {MAX_AREAS} of its {len(rooms):,} rooms have a number.")
    if dungeon.columns:
        file.remarks.append(
            f"Left out: {count(len(dungeon.columns), 'column')}. Their rooms are named for them."
        )


def read(values: dict[str, Any], name: str) -> MapFile:
    dungeon = converted(values, Dungeon, DAMAGED, "invalid")
    plan = _Plan(dungeon.rects)
    entrance = plan.square(Point(0, 0))
    place = Place(id="", name=as_name(dungeon.title) or name, size=plan.size, style="stone", fog=True)
    place.start = min(plan.floor, key=lambda square: distance(square, entrance))
    place.rock = region_of(set(product(range(plan.size[0]), range(plan.size[1]))) - plan.floor.keys())
    place.walls = tuple(dict.fromkeys(wall for r in plan.rects if r.rotunda for wall in plan.bevels(r)))
    place.paint_all({at: Tile("water") for at in map(plan.square, dungeon.water or ()) if at in plan.floor})
    require(len(place.walls) <= MAX_WALLS, "That map has too many round rooms.", code="limit")
    file = MapFile("one-page-dungeon", place, plan.origin)
    _add_doors(file, plan, dungeon.doors or [])
    _add_areas(file, plan, dungeon)
    return file

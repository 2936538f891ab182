"""A map as a sheet to draw on: what each of the Guide's tools does to it."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import pairwise, product

from msgspec import structs

from rules.core.refusal import Refusal, require
from rules.ground import cutting
from rules.ground.boards import OPEN, ROCK, Board, Door, Segment
from rules.ground.cutting import Box, Point
from rules.ground.grid import Square, beside, flood
from rules.ground.layout import layout_of
from rules.ground.regions import region_of
from rules.places.state import Area, Place

ON_IT = 0.3  # how near to a wall or a door a tap must be, where it could mean the square
NEAR = 0.75
TOO_CLOSE = 0.11  # to a wall, for anyone to stand


def square_at(point: Point) -> Square:
    return int(point[0]), int(point[1])


def box_of(a: Square, b: Square) -> Box:
    return min(a[0], b[0]), min(a[1], b[1]), max(a[0], b[0]) + 1, max(a[1], b[1]) + 1


def squares_in(box: Box) -> set[Square]:
    left, top, right, bottom = map(int, box)
    return set(product(range(left, right), range(top, bottom)))


def side(a: Square, b: Square) -> Segment:
    """The line between two squares that share one."""
    x, y = max(a[0], b[0]), max(a[1], b[1])
    return (x, y, x + 1, y) if a[0] == b[0] else (x, y, x, y + 1)


def is_floor(place: Place, square: Square) -> bool:
    return place.holds(square) and square not in place.solid


def dig(place: Place, squares: Iterable[Square]) -> None:
    place.paint_all(dict.fromkeys(place.solid.intersection(squares), OPEN))


def add_walls(place: Place, lines: Iterable[Segment]) -> None:
    """Each leaves a gap for the doors in its way, and doubles no wall that is there."""
    new = list(lines)
    left, right = min((min(w[::2]) for w in new), default=0), max((max(w[::2]) for w in new), default=0)
    top, bottom = min((min(w[1::2]) for w in new), default=0), max((max(w[1::2]) for w in new), default=0)
    for old in (*place.walls, *(door.line for door in place.doors)):
        if (
            min(old[::2]) <= right
            and max(old[::2]) >= left
            and min(old[1::2]) <= bottom
            and max(old[1::2]) >= top
        ):
            new = list(cutting.without(new, old))
    place.walls = (*place.walls, *new)


def clear(place: Place, box: Box) -> None:
    """Of the walls and doors inside it."""
    place.walls = tuple(cutting.outside(place.walls, box))
    place.doors = tuple(
        door for door in place.doors if list(cutting.outside([door.line], box)) == [door.line]
    )


def unmark(place: Place, squares: Collection[Square], keep: Area | None = None) -> None:
    """Takes the squares from their areas. An area that has none left goes, unless words would go with it."""
    for area in list(place.areas):
        if area is keep or area.squares.isdisjoint(squares):
            continue
        area.region = region_of(area.squares.difference(squares))
        if not area.region:
            lost = (
                f"That would take away area {area.number}, and what is written of it. Clear its words first."
            )
            require(not (area.read_aloud or area.notes), lost)
            place.areas.remove(area)


def mark(place: Place, squares: set[Square], start: Square) -> Area:
    """As more of the area that the stroke began in, or of one that it covers; else as the next."""
    area = place.area_at(start) or next((each for each in place.areas if each.squares <= squares), None)
    unmark(place, squares, keep=area)
    if area is None:
        area = Area(number=max((each.number for each in place.areas), default=0) + 1, region="")
        place.areas.append(area)
    area.region = region_of(area.squares | squares)
    return area


def _is_corridor(place: Place, inner: Square, outer: Square) -> bool:
    """Does one end here, head on?"""
    dx, dy = outer[1] - inner[1], outer[0] - inner[0]
    flanks = (outer[0] + dx, outer[1] + dy), (outer[0] - dx, outer[1] - dy)
    return not place.area_at(outer) and not any(is_floor(place, each) for each in flanks)


def room(place: Place, start: Square, end: Square) -> None:
    box = box_of(start, end)
    squares = squares_in(box)
    dig(place, squares)
    clear(place, box)
    had = began.squares if (began := place.area_at(start)) else frozenset()
    area = mark(place, squares, start).squares
    rim = [(at, near) for at in sorted(squares - had) for near in beside(at) if is_floor(place, near)]
    for at, near in rim:
        if near in had and near not in squares:
            place.walls = tuple(cutting.without(place.walls, side(at, near)))
    add_walls(place, (side(a, b) for a, b in rim if b not in area and not _is_corridor(place, a, b)))


def _bend(start: Square, end: Square) -> list[Square]:
    """The longer way first, then round the corner."""
    path, first = [start], int(abs(end[0] - start[0]) < abs(end[1] - start[1]))
    for axis in (first, 1 - first):
        while (gap := end[axis] - path[-1][axis]) != 0:
            (x, y), step = path[-1], 1 if gap > 0 else -1
            path.append((x, y + step) if axis else (x + step, y))
    return path


def corridor(place: Place, start: Square, end: Square) -> None:
    """It opens into a room that it meets head on, and is walled off from one that it runs along."""
    path = _bend(start, end)
    dug = place.solid.intersection(path)
    require(dug, "A corridor is dug through rock. On open floor, draw its walls.")
    dig(place, dug)
    ahead = {(2 * a[0] - b[0], 2 * a[1] - b[1]) for a, b in (*pairwise(path[:2]), *pairwise(path[:-3:-1]))}
    rooms = {at for area in place.areas for at in area.squares}.difference(path, ahead) if ahead else set()
    add_walls(place, (side(at, near) for at in sorted(dug) for near in beside(at) if near in rooms))


def fill(place: Place, box: Box, spared: Collection[Square | None]) -> None:
    squares = squares_in(box).difference(spared)
    require(squares, "Rock cannot go where someone or something is.")
    unmark(place, squares)
    place.paint_all(dict.fromkeys(squares, ROCK))
    if squares == squares_in(box):  # the rock's own face takes the place of the walls on its edge
        left, top, right, bottom = box
        clear(place, box)
        corners = (left, top), (right, top), (right, bottom), (left, bottom), (left, top)
        for a, b in pairwise(corners):
            place.walls = tuple(cutting.without(place.walls, (*a, *b)))
            place.doors = tuple(door for door in place.doors if any(cutting.without([door.line], (*a, *b))))


def wall(place: Place, start: Point, end: Point, things: Mapping[Square, str]) -> None:
    """From corner to corner. A tap walls the nearest side of its square."""
    ax, ay, bx, by = (int(each + 0.5) for each in (*start, *end))
    sides = (side(square_at(start), near) for near in beside(square_at(start)))
    nearest = min(sides, key=lambda line: cutting.gap(line, start))
    line = nearest if (ax, ay) == (bx, by) else (ax, ay, bx, by)
    for (x, y), name in things.items():
        require(cutting.gap(line, (x + 0.5, y + 0.5)) > TOO_CLOSE, f"That wall would run through {name}.")
    add_walls(place, [line])


def nearest_door(place: Place, point: Point, reach: float) -> Door | None:
    door = min(place.doors, key=lambda each: cutting.gap(each.line, point), default=None)
    return door if door and cutting.gap(door.line, point) <= reach else None


def nearest_wall(place: Place, point: Point, reach: float) -> Segment | None:
    line = min(place.walls, key=lambda each: cutting.gap(each, point), default=None)
    return line if line and cutting.gap(line, point) <= reach else None


def rub_out(place: Place, point: Point) -> bool:
    """A door, or a square's width of wall, if one is there."""
    door, line = nearest_door(place, point, ON_IT), nearest_wall(place, point, ON_IT)
    if door and not (line and cutting.gap(line, point) < cutting.gap(door.line, point)):
        place.doors = tuple(each for each in place.doors if each != door)
    elif line:
        place.walls = tuple(cutting.without(place.walls, cutting.doorway(line, point)))
    return bool(door or line)


def erase(place: Place, box: Box) -> None:
    """The top layer only: what is drawn on the floor, or else the rock, or else the areas' marks."""
    squares, before = squares_in(box), (place.walls, place.doors, len(place.tiles))
    clear(place, box)
    place.paint_all(dict.fromkeys(squares - place.solid, OPEN))
    if before != (place.walls, place.doors, len(place.tiles)):
        return
    if squares & place.solid:
        dig(place, squares)
    else:
        unmark(place, squares)


def _flood(place: Place, start: Square) -> Iterator[Square]:
    """As far as the walls, doors and other areas let it."""
    layout = layout_of(
        Board(place.size, rock=place.rock, walls=(*place.walls, *(d.line for d in place.doors)))
    )
    taken = {at for area in place.areas for at in area.squares}
    return flood(start, lambda at: (to for to in beside(at) if to not in taken and layout.adjacent(at, to)))


def area(place: Place, start: Square, end: Square) -> None:
    if start == end and (there := place.area_at(start)):
        raise Refusal(f"That is area {there.number}. Drag from inside it to make it larger.")
    squares = squares_in(box_of(start, end)) - place.solid
    require(squares, "An area needs floor. Tap inside its walls, or drag over it.")
    mark(place, set(_flood(place, start)) if start == end else squares, start)


def _next_kind(door: Door) -> Door:
    """One that stands open turns into a window, which is what a map file most often means by it."""
    if door.kind != "door":
        return structs.replace(door, kind="portcullis" if door.kind == "window" else "door", state="shut")
    if door.secret or door.state == "open":
        return structs.replace(door, kind="window", state="shut", secret=False, tried=False)
    if door.state == "shut":
        return structs.replace(door, state="locked")
    return structs.replace(door, state="shut", secret=True, tried=False)


def _is_held(place: Place, corner: Square) -> bool:
    """Could a door hang from it?"""
    x, y = corner
    rock = any(not is_floor(place, (x - dx, y - dy)) for dx in (0, 1) for dy in (0, 1))
    return rock or nearest_wall(place, corner, 0.1) is not None


def _mouths(place: Place, square: Square) -> Iterator[tuple[Segment, bool]]:
    """The sides that a door would close, and whether each opens on something wider than a corridor."""
    for near in beside(square):
        ax, ay, bx, by = map(int, line := side(square, near))
        if is_floor(place, near) and _is_held(place, (ax, ay)) and _is_held(place, (bx, by)):
            yield line, not (_is_corridor(place, square, near) and _is_corridor(place, near, square))


def hang(place: Place, line: Segment) -> Door:
    place.walls = tuple(cutting.without(place.walls, line))
    place.doors = (*(each for each in place.doors if any(cutting.without([each.line], line))), Door(line))
    return place.doors[-1]


def door(place: Place, point: Point) -> Door:
    """The next kind of the one that is there; else a new one, in a wall, in rock or across a corridor."""
    square, lines = square_at(point), []
    if square in place.solid:
        north, east, south, west = (is_floor(place, near) for near in beside(square))
        if ((north and south) or (east and west)) and not nearest_door(place, point, ON_IT):
            dig(place, [square])
    if old := nearest_door(place, point, NEAR):
        lines.append((cutting.gap(old.line, point) - 0.25, old.line))
    if thin := nearest_wall(place, point, NEAR):
        lines.append((cutting.gap(thin, point) - 0.1, cutting.doorway(thin, point)))
    if is_floor(place, square):
        lines += [
            (cutting.gap(line, point) + (0 if wide else 0.5), line) for line, wide in _mouths(place, square)
        ]
    require(
        lines, "A door goes in a thin wall, in one square of rock between two floors, or across a corridor."
    )
    _, line = min(lines)
    if old and line == old.line:
        place.set_door(changed := _next_kind(old))
        return changed
    return hang(place, line)

"""Measuring walls, and cutting pieces out of them."""

import math
from collections.abc import Iterable, Iterator

from rules.ground.boards import Segment

Point = tuple[float, float]
Box = tuple[float, float, float, float]  # left, top, right, bottom
HAIR = 0.02  # lines are stored to the hundredth


def length(line: Segment) -> float:
    return math.dist(line[:2], line[2:])


def along(line: Segment, point: Point) -> float:
    """How far from the line's start a point lies, in its direction."""
    ax, ay, bx, by = line
    return ((point[0] - ax) * (bx - ax) + (point[1] - ay) * (by - ay)) / (length(line) or 1)


def _at(line: Segment, distance: float) -> Point:
    ax, ay, bx, by = line
    part = distance / (length(line) or 1)
    return ax + (bx - ax) * part, ay + (by - ay) * part


def gap(line: Segment, point: Point) -> float:
    return math.dist(point, _at(line, min(length(line), max(0, along(line, point)))))


def piece(line: Segment, start: float, end: float) -> Segment:
    (ax, ay), (bx, by) = _at(line, start), _at(line, end)
    return round(ax, 2), round(ay, 2), round(bx, 2), round(by, 2)


def _less(line: Segment, start: float, end: float) -> Iterator[Segment]:
    if min(end, length(line)) - max(start, 0) < HAIR:
        yield line
        return
    if start >= HAIR:
        yield piece(line, 0, start)
    if length(line) - end >= HAIR:
        yield piece(line, end, length(line))


def without(walls: Iterable[Segment], line: Segment) -> Iterator[Segment]:
    """What is left of the walls once the parts that lie along that line are cut out."""
    ends = line[:2], line[2:]
    for wall in walls:
        if all(math.dist(end, _at(wall, along(wall, end))) < HAIR for end in ends):
            yield from _less(wall, *sorted(along(wall, end) for end in ends))
        else:
            yield wall


def _span_in(line: Segment, box: Box) -> tuple[float, float]:
    """From where to where it is in the box, as parts of its length."""
    enters, leaves = 0.0, 1.0
    for axis in (0, 1):
        start, run = line[axis], line[axis + 2] - line[axis]
        if run:
            near, far = sorted((edge - start) / run for edge in (box[axis], box[axis + 2]))
            enters, leaves = max(enters, near), min(leaves, far)
        elif not box[axis] < start < box[axis + 2]:
            return 0, 0
    return enters, leaves


def outside(walls: Iterable[Segment], box: Box) -> Iterator[Segment]:
    """What is left of the walls outside the box, and on its edge."""
    for wall in walls:
        yield from _less(wall, *(part * length(wall) for part in _span_in(wall, box)))


def doorway(wall: Segment, point: Point) -> Segment:
    """A square's width of the wall, by that point. If the wall runs with the grid, so does the doorway."""
    start = along(wall, point) - 0.5
    if wall[0] == wall[2] or wall[1] == wall[3]:
        start = along(wall, (math.floor(point[0]) + 0.5, math.floor(point[1]) + 0.5)) - 0.5
    start = max(0, min(start, length(wall) - 1))
    return piece(wall, start, min(start + 1, length(wall)))

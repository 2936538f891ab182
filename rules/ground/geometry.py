"""Exact geometry, in whole hundredths of a square.

A cell is the square between four centres, edges included, so a step never leaves one. It is named for the
square at its top left corner.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from math import floor, inf

from rules.ground.boards import Segment
from rules.ground.grid import Square

UNIT, HALF = 100, 50

Point = tuple[int, int]
Line = tuple[int, int, int, int]
Cell = tuple[int, int]
Slopes = tuple[float, float]


@lru_cache(maxsize=16384)
def line_of(segment: Segment) -> Line:
    ax, ay, bx, by = segment
    return round(UNIT * ax), round(UNIT * ay), round(UNIT * bx), round(UNIT * by)


def segment_of(line: Line) -> Segment:
    ax, ay, bx, by = line
    return ax / UNIT, ay / UNIT, bx / UNIT, by / UNIT


def centre(square: Square) -> Point:
    return UNIT * square[0] + HALF, UNIT * square[1] + HALF


def between(a: Square, b: Square) -> Line:
    return UNIT * a[0] + HALF, UNIT * a[1] + HALF, UNIT * b[0] + HALF, UNIT * b[1] + HALF


def middle(line: Line) -> Point:
    return (line[0] + line[2]) // 2, (line[1] + line[3]) // 2


def side(line: Line, point: Point) -> int:
    """1 on one side, -1 on the other, and 0 in line with it."""
    ax, ay, bx, by = line
    turn = (bx - ax) * (point[1] - ay) - (by - ay) * (point[0] - ax)
    return (turn > 0) - (turn < 0)


def touch(one: Line, other: Line) -> bool:
    (ax, ay, bx, by), (cx, cy, dx, dy) = one, other
    c, d = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax), (bx - ax) * (dy - ay) - (by - ay) * (dx - ax)
    if c * d > 0:
        return False
    a, b = (dx - cx) * (ay - cy) - (dy - cy) * (ax - cx), (dx - cx) * (by - cy) - (dy - cy) * (bx - cx)
    if a or b or c or d:
        return a * b <= 0
    across = max(ax, bx) >= min(cx, dx) and max(cx, dx) >= min(ax, bx)
    return across and max(ay, by) >= min(cy, dy) and max(cy, dy) >= min(ay, by)


def is_near(line: Line, point: Point, reach: int) -> bool:
    ax, ay, bx, by = line
    dx, dy, px, py = bx - ax, by - ay, point[0] - ax, point[1] - ay
    along, length = px * dx + py * dy, dx * dx + dy * dy
    if along <= 0:
        return px * px + py * py <= reach * reach
    if along >= length:
        return (px - dx) ** 2 + (py - dy) ** 2 <= reach * reach
    return (px * dy - py * dx) ** 2 <= reach * reach * length


def cells_round(square: Square) -> tuple[Cell, ...]:
    x, y = square
    return (x - 1, y - 1), (x, y - 1), (x - 1, y), (x, y)


def cells_on(line: Line) -> Iterator[Cell]:
    """All that it touches."""
    ax, ay, bx, by = line if line[0] <= line[2] else (*line[2:], *line[:2])
    ax, ay, bx, by = ax - HALF, ay - HALF, bx - HALF, by - HALF
    dx, dy = bx - ax, by - ay
    scale = UNIT * (dx or 1)
    for x in range((ax - 1) // UNIT, bx // UNIT + 1):
        top, bottom = ay, by
        if dx:
            top = ay * dx + (max(ax, UNIT * x) - ax) * dy
            bottom = ay * dx + (min(bx, UNIT * x + UNIT) - ax) * dy
        if dy < 0:
            top, bottom = bottom, top
        for y in range((top - 1) // scale, bottom // scale + 1):
            yield x, y


@lru_cache(maxsize=4096)
def _cells_of(line: Line) -> tuple[Cell, ...]:
    """What players know of a map is indexed anew at each step, and most of its lines are as they were."""
    return tuple(cells_on(line))


def by_cell(lines: Iterable[Line]) -> dict[Cell, list[int]]:
    """The positions of the lines that touch each cell."""
    found: dict[Cell, list[int]] = {}
    for position, line in enumerate(lines):
        for cell in _cells_of(line):
            found.setdefault(cell, []).append(position)
    return found


def sweep(start: Square, size: Square, lines_in: Callable[[Cell], Iterable[Line]]) -> list[Square]:
    """The other squares whose centres no line hides from that of `start`, which none may touch."""
    found: list[Square] = []
    for axis in (0, 1):
        for sign in (1, -1):
            found += _quarter(start, size, lines_in, axis, sign)
    return found


def _quarter(
    start: Square, size: Square, lines_in: Callable[[Cell], Iterable[Line]], axis: int, sign: int
) -> Iterator[Square]:
    """Row by row along `axis`, keeping the gaps between shadows as open ranges of slopes.

    Each slope is one division of whole numbers, too small for two that differ at a centre to round alike.
    """
    ahead, aside = start[axis], start[1 - axis]
    first, last = -aside, size[1 - axis] - 1 - aside
    gaps: list[Slopes] = [(-1.001, 1.001)]
    for depth in range(1, (size[axis] - ahead if sign > 0 else ahead + 1)):
        row = ahead + sign * depth
        band = row - 1 if sign > 0 else row
        lines: set[Line] = set()
        for low, high in gaps:
            left = max(first - 1, floor(low * (depth if low < 0 else depth - 1)))
            right = min(last, floor(high * (depth if high > 0 else depth - 1)))
            for at in range(aside + left, aside + right + 1):
                if near := lines_in((at, band) if axis else (band, at)):
                    lines.update(near)
        if lines:
            gaps = _less(gaps, _shadows(lines, centre(start), axis, sign, UNIT * depth))
        if not gaps:
            return
        for low, high in gaps:
            left, right = floor(low * depth), floor(high * depth) + 1
            while left / depth <= low:
                left += 1
            while right / depth >= high:
                right -= 1
            for at in range(aside + max(left, first), aside + min(right, last) + 1):
                yield (at, row) if axis else (row, at)


def _shadows(lines: Iterable[Line], eye: Point, axis: int, sign: int, far: int) -> list[Slopes]:
    """Of those parts of the lines that lie ahead of the eye, up to `far`."""
    ahead, aside = eye[axis], eye[1 - axis]
    found = []
    for line in lines:
        u1, v1 = sign * (line[axis] - ahead), line[1 - axis] - aside
        u2, v2 = sign * (line[2 + axis] - ahead), line[3 - axis] - aside
        if u1 > u2:
            u1, v1, u2, v2 = u2, v2, u1, v1
        if u2 <= 0 or u1 > far:
            continue
        du, dv = u2 - u1, v2 - v1
        one = v1 / u1 if u1 > 0 else inf if v1 * du > u1 * dv else -inf
        other = v2 / u2 if u2 <= far else (v1 * du + (far - u1) * dv) / (du * far)
        found.append((one, other) if one < other else (other, one))
    return sorted(found)


def _less(gaps: list[Slopes], shadows: list[Slopes]) -> list[Slopes]:
    left = []
    for low, high in gaps:
        edge = low
        for begins, ends in shadows:
            if begins >= high:
                break
            if begins > edge:
                left.append((edge, begins))
            if ends > edge:
                edge = ends
        if edge < high:
            left.append((edge, high))
    return left

"""The edge of a set of squares, as an SVG path."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from rules.ground.grid import Square

CORNERS = ((0, 0), (1, 0), (1, 1), (0, 1), (0, 0))  # clockwise
BEYOND = ((0, -1), (1, 0), (0, 1), (-1, 0))  # the neighbour across the side that follows each


def _loops(squares: Iterable[Square]) -> Iterator[list[Square]]:
    """Each ends where it starts. Holes run the other way round, so that a fill leaves them."""
    inside = set(squares)
    onward: defaultdict[Square, list[Square]] = defaultdict(list)
    for x, y in sorted(inside):
        for (dx, dy), (start, end) in zip(BEYOND, pairwise(CORNERS), strict=True):
            if (x + dx, y + dy) not in inside:
                onward[x + start[0], y + start[1]].append((x + end[0], y + end[1]))
    for corner in sorted(onward):
        loop = [corner]
        while onward[loop[-1]]:
            loop.append(onward[loop[-1]].pop())
        if len(loop) > 1:
            yield loop


def outline(squares: Iterable[Square], *, holes: bool = True) -> str:
    """With each straight run as one line."""
    path = []
    for loop in _loops(squares):
        if not holes and loop[1][0] == loop[0][0]:  # only a hole sets off downwards
            continue
        path.append(f"M{loop[0][0]} {loop[0][1]}")
        for before, (x, y) in pairwise(loop):
            run = f"H{x}" if y == before[1] else f"V{y}"
            if path[-1][0] == run[0]:
                path.pop()
            path.append(run)
        path.append("z")
    return "".join(path)


def sides(squares: Iterable[Square]) -> Iterator[tuple[int, int, int, int]]:
    """The same edge as line segments, one for each straight run."""
    for loop in _loops(squares):
        steps = zip(loop, loop[1:], loop[2:], strict=False)
        turns = [at for before, at, after in steps if before[0] != after[0] and before[1] != after[1]]
        yield from ((*start, *end) for start, end in pairwise([loop[0], *turns, loop[0]]))


def rounded(squares: Iterable[Square]) -> str:
    """For water and clouds: it curves from the middle of each side to the middle of the next."""
    path = []
    for loop in _loops(squares):
        middles = [f"{(a[0] + b[0]) / 2:g} {(a[1] + b[1]) / 2:g}" for a, b in pairwise(loop)]
        curves = (f"Q{x} {y} {middle}" for (x, y), middle in zip(loop, middles, strict=False))
        path += [f"M{middles[-1]}", *curves, "z"]
    return "".join(path)

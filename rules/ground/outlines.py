"""The edge of a set of squares, and a heap of walls, as SVG paths."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise

from rules.ground.boards import Segment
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


def rounded(squares: Iterable[Square], is_sharp: Callable[[Square], bool] = lambda corner: False) -> str:
    """For water and clouds: it curves from the middle of each side to the middle of the next."""
    path = []
    for loop in _loops(squares):
        corners = loop[:-1]
        sides = zip(corners[-1:] + corners, corners, loop[1:], strict=False)
        for index, (before, (x, y), after) in enumerate(sides):
            start, end = (f"{(x + each[0]) / 2:g} {(y + each[1]) / 2:g}" for each in (before, after))
            if index == 0 or (before[0] != after[0] and before[1] != after[1]):
                turn = f"{x} {y}" if is_sharp((x, y)) else f"{start}Q{x} {y} {end}"
                path.append(("L" if index else "M") + turn)
        path.append("z")
    return "".join(path)


def _short(hundredths: int) -> str:
    text = f"{hundredths / 100:g}"
    return text.replace("0.", ".") if abs(hundredths) < 100 else text


def _chains(segments: Iterable[Segment]) -> Iterator[list[Square]]:
    """The points, in hundredths, of each run of segments that meet end to end."""
    joined: defaultdict[Square, list[Square]] = defaultdict(list)
    for ax, ay, bx, by in segments:
        a, b = (round(100 * ax), round(100 * ay)), (round(100 * bx), round(100 * by))
        joined[a].append(b)
        joined[b].append(a)
    for start in sorted(joined, key=lambda point: (len(joined[point]) % 2 == 0, point)):  # loose ends first
        while joined[start]:
            chain = [start]
            while onward := joined[chain[-1]]:
                chain.append(onward.pop())
                joined[chain[-1]].remove(chain[-2])
            yield chain


def strokes(segments: Iterable[Segment]) -> str:
    """In as few characters as will do, as a map has thousands and a step sends some."""
    path = []
    for chain in _chains(segments):
        moves: list[Square] = []
        for a, b in pairwise(chain):
            dx, dy = b[0] - a[0], b[1] - a[1]
            if moves and moves[-1][0] * dy == moves[-1][1] * dx and moves[-1][0] * dx + moves[-1][1] * dy > 0:
                moves[-1] = moves[-1][0] + dx, moves[-1][1] + dy
            else:
                moves.append((dx, dy))
        path.append(f"M{_short(chain[0][0])} {_short(chain[0][1])}")
        for dx, dy in moves:
            path.append(f"l{_short(dx)} {_short(dy)}" if dx and dy else "hv"[not dx] + _short(dx or dy))
        if chain[0] == chain[-1]:
            path.append("z")
    return "".join(path).replace(" -", "-")

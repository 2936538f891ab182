"""Walls written in one way only, however they were drawn, so that no joint gives a secret door away."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import gcd

from rules.ground.boards import Segment
from rules.ground.geometry import Line, Point, is_near, segment_of

ROUNDING = 1  # how far a point of a straight wall may lie from it


def _forwards(line: Line) -> Line:
    return min(line, (*line[2:], *line[:2]))


@lru_cache(maxsize=65536)
def _row_of(line: Line) -> tuple[int, int, int]:
    """The same for all that are exactly in line."""
    ax, ay, bx, by = _forwards(line)
    common = gcd(bx - ax, by - ay) or 1
    dx, dy = (bx - ax) // common, (by - ay) // common
    return dx, dy, dx * ay - dy * ax


def merged(lines: Iterable[Line]) -> list[Line]:
    """Those that are exactly in line, and meet, become one."""
    rows: dict[tuple[int, int, int], list[Line]] = defaultdict(list)
    for line in lines:
        rows[_row_of(line)].append(line)
    return [line for row in rows.values() for line in _merged_row(frozenset(row))]


@lru_cache(maxsize=1024)
def _merged_row(row: frozenset[Line]) -> tuple[Line, ...]:
    found: list[Line] = []
    for line in sorted(map(_forwards, row)):
        if not found or line[:2] > found[-1][2:]:
            found.append(line)
        elif line[2:] > found[-1][2:]:
            found[-1] = (*found[-1][:2], *line[2:])
    return tuple(found)


def _chains(lines: list[Line]) -> Iterator[tuple[Point, ...]]:
    """From one end or fork to the next, and then the rings."""
    onward: dict[Point, list[Point]] = defaultdict(list)
    for ax, ay, bx, by in sorted(lines):
        onward[ax, ay].append((bx, by))
        onward[bx, by].append((ax, ay))
    joints = {point for point, ends in onward.items() if len(ends) == 2}
    for start in (*sorted(onward.keys() - joints), *sorted(joints)):
        while onward[start]:
            chain = [start]
            while len(chain) == 1 or (chain[-1] in joints and chain[-1] != start):
                chain.append(end := onward[chain[-1]].pop())
                onward[end].remove(chain[-2])
            yield tuple(chain)


@lru_cache(maxsize=4096)
def _straightened(chain: tuple[Point, ...]) -> tuple[Line, ...]:
    found: list[Line] = []
    spans = [(0, len(chain) - 1)]
    while spans:
        first, last = spans.pop()
        (ax, ay), (bx, by) = chain[first], chain[last]
        inner = range(first + 1, last)
        if all(is_near((ax, ay, bx, by), chain[n], ROUNDING) for n in inner):
            found.append(_forwards((ax, ay, bx, by)))
        else:
            bend = max(
                inner, key=lambda n: abs((bx - ax) * (chain[n][1] - ay) - (by - ay) * (chain[n][0] - ax))
            )
            spans += [(first, bend), (bend, last)]
    return tuple(found)


@lru_cache(maxsize=16)
def joined(lines: frozenset[Line]) -> tuple[Segment, ...]:
    """Also those at a slant, which rounding has put a little out of line."""
    straight = (line for chain in _chains(merged(lines)) for line in _straightened(chain))
    return tuple(map(segment_of, sorted(straight)))

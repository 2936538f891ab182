"""The ground's shapes, as an SVG path for each block of the map, so that a step changes and sends only a few.

A set of squares is one integer here, with a bit for each. That finds every edge of a large map in a few
shifts, and makes a block's share a small key by which its path is remembered.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache

from rules.ground.boards import Segment
from rules.ground.grid import MAX_SIDE, Square
from rules.ground.outlines import outline, strokes

SIDE = 12
ROW = MAX_SIDE + 2 * SIDE  # bits; a block that hangs over the map's edge must not reach the next row
BLOCK = sum((2**SIDE - 1) << (ROW * y) for y in range(SIDE))

Paths = dict[Square, str]  # by each block's first square
Sides = tuple[int, int]  # the squares whose top is meant, and those whose left


def _bit(x: int, y: int) -> int:
    """There is room for the squares just off the map."""
    return (y + 1) * ROW + x + 1


def _box(x: int, y: int, width: int, height: int) -> int:
    return sum((2**width - 1) << _bit(x, y + row) for row in range(height))


@lru_cache(maxsize=64)
def _whole(size: Square) -> tuple[int, int]:
    """The map's squares, and the ring round them."""
    inside = _box(0, 0, *size)
    return inside, _box(-1, -1, size[0] + 2, size[1] + 2) ^ inside


@lru_cache(maxsize=64)
def _bits(region: str) -> int:
    rows = [0] * MAX_SIDE
    for run in region.split():
        x, y, length = map(int, run.split(","))
        if 0 <= x < MAX_SIDE and 0 <= y < MAX_SIDE:
            rows[y] |= (2 ** min(length, MAX_SIDE - x) - 1) << x
    return sum(row << _bit(0, y) for y, row in enumerate(rows) if row)


def _squares(bits: int, block: Square) -> Iterator[Square]:
    while bits:
        lowest = bits & -bits
        y, x = divmod(lowest.bit_length() - 1, ROW)
        yield block[0] + x, block[1] + y
        bits ^= lowest


def blocks_of(size: Square) -> list[Square]:
    """The last wall of a map lies on the first side of the square beyond it."""
    return [(x, y) for y in range(0, size[1] + 1, SIDE) for x in range(0, size[0] + 1, SIDE)]


def block_at(x: float, y: float) -> Square:
    return max(0, int(x)) // SIDE * SIDE, max(0, int(y)) // SIDE * SIDE


@lru_cache(maxsize=4096)
def _filled(block: Square, squares: int) -> str:
    return outline(_squares(squares, block))


@lru_cache(maxsize=4096)
def _lined(block: Square, tops: int, lefts: int) -> str:
    across = [(x, y, x + 1, y) for x, y in _squares(tops, block)]
    return strokes(across + [(x, y, x, y + 1) for x, y in _squares(lefts, block)])


def _by_block(size: Square, path: Callable[..., str], *sets: int) -> Paths:
    return {at: path(at, *[(each >> _bit(*at)) & BLOCK for each in sets]) for at in blocks_of(size)}


def _between(a: int, b: int) -> Sides:
    return (a & b << ROW) | (b & a << ROW), (a & b << 1) | (b & a << 1)


def _crossings(a: float, b: float, other_a: float, other_b: float) -> Iterator[Square]:
    """Each row of squares whose middle a wall passes, with the side that is nearest to it there."""
    for row in range(math.ceil(min(a, b) - 0.5), math.floor(max(a, b) - 0.5) + 1) if a != b else ():
        yield row, round(other_a + (other_b - other_a) * (row + 0.5 - a) / (b - a))


@lru_cache(maxsize=1024)
def _walled(walls: tuple[Segment, ...]) -> Sides:
    """The sides of squares that those walls stand for."""
    tops, lefts = set(), set()
    for ax, ay, bx, by in walls:
        tops |= {_bit(x, y) for x, y in _crossings(ax, bx, ay, by)}
        lefts |= {_bit(x, y) for y, x in _crossings(ay, by, ax, bx)}
    return sum(1 << each for each in tops), sum(1 << each for each in lefts)


@lru_cache(maxsize=32)
def _sorted_into_blocks(walls: tuple[Segment, ...]) -> dict[Square, tuple[Segment, ...]]:
    found = defaultdict(list)
    for wall in walls:
        found[wall[0] // SIDE, wall[1] // SIDE].append(wall)
    blocks: defaultdict[Square, tuple[Segment, ...]] = defaultdict(tuple)
    for (x, y), there in found.items():
        blocks[block_at(x * SIDE, y * SIDE)] += tuple(there)
    return dict(blocks)


_stroked = lru_cache(maxsize=4096)(strokes)


@lru_cache(maxsize=32)
def thin_walls(walls: tuple[Segment, ...]) -> Paths:
    return {block: _stroked(there) for block, there in _sorted_into_blocks(walls).items()}


def _floor(size: Square, rock: str, known: str | None) -> int:
    floor = _whole(size)[0] & ~_bits(rock)
    return floor if known is None else floor & _bits(known)


@lru_cache(maxsize=32)
def floors(size: Square, rock: str, known: str | None) -> Paths:
    """With no fog, `known` is None."""
    return _by_block(size, _filled, _floor(size, rock, known))


@lru_cache(maxsize=32)
def rocks(size: Square, rock: str) -> Paths:
    return _by_block(size, _filled, _whole(size)[0] & _bits(rock))


@lru_cache(maxsize=32)
def rock_faces(size: Square, rock: str, known: str | None) -> Paths:
    """Where floor meets rock, or the map ends."""
    return _by_block(size, _lined, *_between(_floor(size, rock, known), _bits(rock) | _whole(size)[1]))


@lru_cache(maxsize=32)
def unknown_floors(size: Square, rock: str, known: str) -> Paths:
    return _by_block(size, _filled, _floor(size, rock, None) & ~_bits(known))


def frontiers(
    size: Square, rock: str, known: str, walls: tuple[Segment, ...], shut: tuple[Segment, ...]
) -> Paths:
    """Where known floor runs on into the unknown, with no wall or shut door to end it."""
    floor = _floor(size, rock, known)
    tops, lefts = _between(floor, _floor(size, rock, None) ^ floor)
    for barriers in (*_sorted_into_blocks(walls).values(), shut):
        walled_tops, walled_lefts = _walled(barriers)
        tops, lefts = tops & ~walled_tops, lefts & ~walled_lefts
    return _by_block(size, _lined, tops, lefts)

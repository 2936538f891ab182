"""Square-grid geometry. A diagonal step counts as one."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache
from math import hypot

from msgspec import Struct

Square = tuple[int, int]

DIRECTIONS: dict[Square, str] = {
    (0, -1): "up",
    (1, 0): "right",
    (0, 1): "down",
    (-1, 0): "left",
    (1, -1): "up and right",
    (1, 1): "down and right",
    (-1, 1): "down and left",
    (-1, -1): "up and left",
}
STRAIGHT = ((0, -1), (1, 0), (0, 1), (-1, 0))
MAX_SIDE = 150


def square_name(square: Square) -> str:
    """As on a chessboard or in a spreadsheet: A1 is the top left."""
    x, y = square
    if x < 0 or y < 0:
        return f"({x}, {y})"
    letters = ""
    while x >= 0:
        x, letter = divmod(x, 26)
        letters, x = chr(ord("A") + letter) + letters, x - 1
    return f"{letters}{y + 1}"


def parse_square(text: object) -> Square | None:
    try:
        x, y = map(int, str(text).split(","))
    except ValueError:
        return None
    return (x, y)


def square_text(square: Square) -> str:
    """As a page's address holds it."""
    return f"{square[0]},{square[1]}"


def distance(a: Square, b: Square) -> int:
    across, down = abs(a[0] - b[0]), abs(a[1] - b[1])
    return across if across > down else down


def neighbours(square: Square) -> list[Square]:
    return [(square[0] + dx, square[1] + dy) for dx, dy in DIRECTIONS]


def beside(square: Square) -> list[Square]:
    """The four that share a side with it."""
    return [(square[0] + dx, square[1] + dy) for dx, dy in STRAIGHT]


def middle(squares: Collection[Square]) -> Square:
    x, y = (sum(each) / len(squares) for each in zip(*squares, strict=True))
    return min(sorted(squares), key=lambda at: hypot(at[0] - x, at[1] - y))


@cache
def _offsets(radius: int) -> list[Square]:
    span = range(-radius, radius + 1)
    return sorted(((dx, dy) for dy in span for dx in span), key=lambda o: o[0] ** 2 + o[1] ** 2)


def within(centre: Square, radius: int) -> list[Square]:
    """Every square of the area, nearest first."""
    x, y = centre
    return [(x + dx, y + dy) for dx, dy in _offsets(radius)]


def _along(start: Square, end: Square, length: int, step: int) -> Square:
    across, down = end[0] - start[0], end[1] - start[1]
    x, y = (2 * abs(across) * step + length) // (2 * length), (2 * abs(down) * step + length) // (2 * length)
    return start[0] + (x if across >= 0 else -x), start[1] + (y if down >= 0 else -y)


def line(start: Square, end: Square, steps: int | None = None) -> list[Square]:
    """The squares after `start` on the straight line to `end`, or `steps` of them."""
    length = distance(start, end)
    return [_along(start, end, length, step) for step in range(1, (steps or length) + 1)] if length else []


def behind(start: Square, target: Square) -> Square:
    """The next square past `target`, seen from `start`."""
    length = distance(start, target)
    return _along(start, target, length, length + 1) if length else target


class Route(Struct, frozen=True, gc=False):
    squares: tuple[Square, ...]
    cost: int


Onward = Callable[[Square], Iterable[Square]]


def flood(start: Square, onward: Onward) -> Iterator[Square]:
    """Every square that can be reached, by the fewest steps first."""
    reached, queue = {start}, deque([start])
    while queue:
        yield (square := queue.popleft())
        for each in onward(square):
            if each not in reached:
                reached.add(each)
                queue.append(each)

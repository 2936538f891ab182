"""Where one can get to on a map, and so where a party had best come in."""

from collections.abc import Iterable, Iterator
from itertools import product

from rules.ground.boards import Board
from rules.ground.grid import Onward, Square, flood, middle
from rules.ground.layout import layout_of

CAVE = 0.1  # a closed shape with no door that takes less of the map is a pillar or a tree


def _parts(squares: Iterable[Square], onward: Onward) -> Iterator[set[Square]]:
    seen: set[Square] = set()
    for square in squares:
        if square not in seen:
            seen |= (part := set(flood(square, onward)))
            yield part


def entrance(board: Board) -> Square | None:
    """Just inside the outer door of the largest building; with no such door, in the middle of it."""
    assert board.size
    layout, (width, height) = layout_of(board), board.size
    floor = list(filter(layout.stands, product(range(width), range(height))))
    rooms = list(_parts(floor, layout.steps))
    open_air = (room for room in rooms if any(x in (0, width - 1) or y in (0, height - 1) for x, y in room))
    outside = set[Square]().union(*open_air)
    inside = [at for at in floor if at not in outside]
    buildings = _parts(inside, lambda at: layout.ways(at).keys() - outside)
    for building in sorted(buildings, key=len, reverse=True):
        doorways = [(at, to) for at in sorted(building) for to, doors in layout.ways(at).items() if doors]
        if outer := [(at, to) for at, to in doorways if to in outside]:
            return min(outer, key=lambda step: step[0][0] != step[1][0] and step[0][1] != step[1][1])[0]
        if doorways or len(building) >= CAVE * width * height:
            return middle(building)
    return middle(max(rooms, key=len)) if rooms else None

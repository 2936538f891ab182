"""How the parts of a map hang together: its rooms, and what lies behind which door."""

from collections.abc import Callable, Collection, Iterable
from itertools import product

from rules.core.refusal import Refusal
from rules.ground.boards import Door, Segment
from rules.ground.grid import Square, middle, neighbours
from rules.ground.layout import layout_of
from rules.mapfiles.reach import entrance
from rules.places.state import Place
from rules.sites.shapes import bounds

SMALLEST_ROOM = 4  # squares
LARGEST_ROOM = 120  # unless it is plainly one hall
CAVERN = 70  # of each part of an open cave
MOST_CAVERNS = 14
FEW_ROOMS, GALLERY = 6, 30  # on a map with so few, a passage of so many squares is an area too


def nearest(
    seeds: Iterable[Iterable[Square]], onward: Callable[[Square], Iterable[Square]]
) -> dict[Square, int]:
    """Each square in reach, nearest first, with the index of the seed that it is nearest to."""
    found = {at: index for index, seed in enumerate(seeds) for at in sorted(seed)}
    queue = list(found)
    for here in queue:
        for there in onward(here):
            if there not in found:
                found[there] = found[here]
                queue.append(there)
    return found


def _largest_box(squares: set[Square]) -> set[Square]:
    widths: dict[Square, int] = {}  # of the row that ends at each
    best = (0, 0, 0, 0, 0)
    for x, y in sorted(squares):
        width = widths[x, y] = widths.get((x - 1, y), 0) + 1
        top = y
        while (x, top) in widths:
            width = min(width, widths[x, top])
            best = max(best, (width * (y - top + 1), x - width + 1, x, top, y))
            top -= 1
    _, left, right, top, bottom = best
    return set(product(range(left, right + 1), range(top, bottom + 1)))


class Survey:
    """All that can be reached from the way in, by any door."""

    def __init__(self, place: Place) -> None:
        board = place.as_board()
        board.doors = tuple(
            Door(door.line, door.kind, "open" if door.is_open and door.kind == "window" else "shut")
            for door in place.doors
        )
        self.place, self.layout = place, layout_of(board)
        start = (
            place.start if place.start and self.layout.stands(place.start) else place.size and entrance(board)
        )
        if not start:
            raise Refusal("This map has no floor yet. Draw some rooms first.")
        self.start: Square = start
        self.floor = self.reach()

    def reach(self, barred: Collection[Segment] = ()) -> dict[Square, int]:
        """Each square that can be walked to without those doors, and its place in order of distance."""

        def onward(at: Square) -> list[Square]:
            ways = self.layout.ways(at).items()
            return [to for to, doors in ways if not (doors and any(door.line in barred for door in doors))]

        return {
            at: order
            for order, at in enumerate(nearest([[self.start]], onward if barred else self.layout.ways))
        }

    def in_order(self, squares: Iterable[Square]) -> list[Square]:
        """Those that can be reached, the nearest to the way in first."""
        return sorted((at for at in squares if at in self.floor), key=self.floor.__getitem__)

    def doorways(self, squares: Collection[Square]) -> list[Square]:
        """Those of its squares from which one can step out."""
        return [at for at in self.in_order(squares) if self._leads_out(at, squares)]

    def _leads_out(self, at: Square, squares: Collection[Square]) -> bool:
        return any(to not in squares and (to[0] == at[0] or to[1] == at[1]) for to in self.layout.ways(at))

    def doors_of(self, squares: Iterable[Square]) -> list[Segment]:
        """In the order of the squares."""
        steps = (doors for at in squares if at in self.floor for doors in self.layout.ways(at).values())
        return list(dict.fromkeys(door.line for doors in steps for door in doors))

    def _parts(self, squares: set[Square]) -> list[set[Square]]:
        parts, left = [], set(squares)

        def onward(at: Square) -> list[Square]:
            return [to for to in self.layout.steps(at) if to in squares]

        for at in self.in_order(squares):
            if at in left:
                parts.append(set(nearest([[at]], onward)))
                left -= parts[-1]
        return parts

    def _divided(self, cave: set[Square]) -> list[set[Square]]:
        if len(cave) <= LARGEST_ROOM:
            return [cave]
        hall = _largest_box(cave)
        left, top, right, bottom = bounds(hall)
        is_walled = len(self.doorways(hall)) < (right - left + bottom - top) / 2
        if is_walled and CAVERN <= len(hall) <= 2 * LARGEST_ROOM:
            return [hall, *(room for part in self._parts(cave - hall) for room in self._chambers(part))]

        steps = {at: [to for to in self.layout.steps(at) if to in cave] for at in cave}

        def shares(seeds: list[Square]) -> dict[Square, int]:
            return nearest(([at] for at in seeds), steps.__getitem__)

        seeds = [min(cave)]
        while len(seeds) < min(MOST_CAVERNS, round(len(cave) / CAVERN)):
            seeds.append(list(shares(seeds))[-1])
        for _ in range(4):  # each seed moves to the middle of its share
            parts: list[set[Square]] = [set() for _ in seeds]
            for at, index in shares(seeds).items():
                parts[index].add(at)
            seeds = list(map(middle, parts))
        return parts

    def _chambers(self, part: set[Square]) -> list[set[Square]]:
        """Of what lies between doors: wherever it is three squares wide, without the passages."""
        steps = self.layout.steps
        cores = self._parts({at for at in part if part.intersection(steps(at)).issuperset(neighbours(at))})
        if not cores:
            left, top, right, bottom = bounds(part)
            sides = right - left + 1, bottom - top + 1
            return (
                [part] if min(sides) > 1 and max(sides) < 7 and len(part) > 0.8 * sides[0] * sides[1] else []
            )
        rooms = [set(core) for core in cores]
        for _ in range(2):  # out to the walls, and into the alcoves
            for room in rooms:
                room |= {to for at in room for to in steps(at) if to in part}.difference(*rooms)
        return [each for room in rooms for each in self._divided(room)]

    def rooms(self) -> list[set[Square]]:
        """Those that are no area yet. The outdoors count only on a map with next to nothing indoors."""
        assert self.place.size
        width, height = self.place.size
        rim = {*product((0, width - 1), range(height)), *product(range(width), (0, height - 1))}
        parts = self._parts(set(self.floor).difference(*(area.squares for area in self.place.areas)))
        open_air = 1 if self.place.picture else len(rim) // 4

        def within(parts: Iterable[set[Square]]) -> list[set[Square]]:
            return [room for part in parts for room in self._chambers(part) if len(room) >= SMALLEST_ROOM]

        indoors = [part for part in parts if len(part & rim) < open_air]
        rooms = within(indoors)
        if len(rooms) + len(self.place.areas) < FEW_ROOMS:
            passages = self._parts(set[Square]().union(*indoors).difference(*rooms))
            rooms += [each for each in passages if len(each) >= GALLERY]
        return rooms if len(rooms) + len(self.place.areas) > 1 else within(parts)

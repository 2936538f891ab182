"""Lays rooms out as a site: each is set against an earlier one, and then short cuts close the loops."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise, product
from math import dist
from typing import Literal, NamedTuple

from rules.ground.boards import Door, Segment
from rules.ground.grid import STRAIGHT, Square, middle, neighbours
from rules.ground.regions import region_of
from rules.places.state import Area, Exit, Place
from rules.sites.chance import Chance
from rules.sites.shapes import Shape, Size, bounds, outline

Build = Literal["dug", "built", "cave"]  # with rock between the rooms, with thin walls, or with few doors
GAPS: dict[Build, tuple[int, ...]] = {"dug": (1, 1, 2, 3), "built": (0,), "cave": (1, 2, 3)}
LONGEST_CUT = 6
TRIES = 24
PASSAGE = -1

Floor = frozenset[Square]


class Link(NamedTuple):
    """From a square of one room, through any passage, to a square of another."""

    rooms: tuple[int, int]
    path: tuple[Square, ...]


def _step(at: Square, way: Square, times: int = 1) -> Square:
    return at[0] + way[0] * times, at[1] + way[1] * times


def _flanks(at: Square, way: Square) -> tuple[Square, Square]:
    return _step(at, (way[1], way[0])), _step(at, (way[1], way[0]), -1)


@lru_cache(maxsize=512)
def _ports(floor: Floor, way: Square) -> list[Square]:
    """Where a door could face that way: on the outer wall, not in a corner, and the most central first."""
    furthest = max(x * way[0] + y * way[1] for x, y in floor)
    wall = [at for at in sorted(floor) if at[0] * way[0] + at[1] * way[1] == furthest]
    centre = middle(wall)
    ports = [at for at in wall if floor.issuperset(_flanks(at, way))] or wall
    return sorted(ports, key=lambda at: dist(at, centre))


def edge(a: Square, b: Square) -> Segment:
    """The side that two squares share."""
    x, y = max(a[0], b[0]), max(a[1], b[1])
    return float(x), float(y), float(x + (a[0] == b[0])), float(y + (a[1] == b[1]))


@dataclass
class _Draft:
    chance: Chance
    build: Build
    inward: Square
    floors: list[Floor] = field(default_factory=list)
    owner: dict[Square, int] = field(default_factory=dict)
    taken: set[Square] = field(default_factory=set)  # with the rock that must stay round the floor
    links: list[Link] = field(default_factory=list)

    def steps_from(self, room: int) -> dict[int, int]:
        steps, queue = {room: 0}, [room]
        for here in queue:
            for other in (each for link in self.links if here in link.rooms for each in link.rooms):
                if other not in steps:
                    steps[other] = steps[here] + 1
                    queue.append(other)
        return steps

    def is_free(self, at: Square) -> bool:
        """Nothing is built in front of the entrance."""
        return at[0] * self.inward[0] + at[1] * self.inward[1] >= 0 and at not in self.taken

    def is_diggable(self, at: Square, way: Square) -> bool:
        return self.owner.keys().isdisjoint((at, *(() if self.build == "built" else _flanks(at, way))))

    def cuts(self, floor: Floor, among: set[int]) -> Iterator[tuple[int, tuple[Square, ...]]]:
        """Each straight way from that floor into one of those rooms."""
        for way in STRAIGHT:
            for port in _ports(floor, way):
                path = [port, _step(port, way)]
                while len(path) < LONGEST_CUT + 2 and self.is_diggable(path[-1], way):
                    path.append(_step(path[-1], way))
                other = self.owner.get(path[-1])
                if other in among and all(self.owner.get(at) == other for at in _flanks(path[-1], way)):
                    yield other, tuple(path)

    def claim(self, squares: Collection[Square], room: int) -> None:
        self.owner |= dict.fromkeys(squares, room)
        self.taken.update(squares, *(() if self.build == "built" else map(neighbours, squares)))

    def add(self, floor: Floor) -> None:
        self.claim(floor, len(self.floors))
        self.floors.append(floor)

    def join(self, link: Link) -> None:
        self.links.append(link)
        self.claim(link.path[1:-1], PASSAGE)

    def attach(self, shape: Floor, parents: Sequence[int], *, looping: bool) -> bool:
        """At the best of some spots: close in, and where a loop can be closed."""
        chance, spots, heart = self.chance, [], middle(self.owner)
        for _ in range(TRIES):
            parent, way, gap = chance.pick(parents), chance.pick(STRAIGHT), chance.pick(GAPS[self.build])
            turned = _turned(shape, way)
            ends = _ports(self.floors[parent], way), _ports(turned, (-way[0], -way[1]))
            central = self.build == "dug" and not chance.one_in(4)
            start, end = (ports[0] if central else chance.pick(ports) for ports in ends)
            path = tuple(_step(start, way, number) for number in range(gap + 2))
            floor = frozenset((x + path[-1][0] - end[0], y + path[-1][1] - end[1]) for x, y in turned)
            if all(self.is_diggable(at, way) for at in path[1:-1]) and all(map(self.is_free, floor)):
                steps = self.steps_from(parent)
                loops = looping and any(self.cuts(floor, {room for room in steps if steps[room] > 1}))
                snug = sum(_step(at, side) in self.owner for at in floor for side in STRAIGHT)
                cost = dist(middle(floor), heart) - 6 * loops - snug / 2 + chance.die(4)
                spots.append((cost, Link((parent, len(self.floors)), path), floor))
        if spots:
            _, link, floor = min(spots, key=lambda spot: spot[:2])
            self.add(floor)
            self.join(link)
        return bool(spots)

    def close_a_loop(self) -> bool:
        found: list[tuple[int, int, Link]] = []
        for room, floor in enumerate(self.floors):
            steps = self.steps_from(room)
            for other, path in self.cuts(floor, {each for each in steps if steps[each] > 1}):
                found.append((len(path) - 3 * min(4, steps[other]), len(found), Link((room, other), path)))
        if found:
            self.join(min(found)[2])
        return bool(found)


@lru_cache(maxsize=16)
def _turned(shape: Floor, way: Square) -> Floor:
    """So that its far end lies that way."""
    return frozenset((y * way[0] + x * way[1], y * way[1] - x * way[0]) for x, y in shape)


def _draft(chance: Chance, build: Build, rooms: Sequence[tuple[Shape, Size]]) -> _Draft | None:
    draft = _Draft(chance, build, chance.pick(STRAIGHT))
    first, *others, lair, hidden = (frozenset(outline(chance, *room)) for room in rooms)
    x, y = _ports(first, (0, -1))[0]
    draft.add(_turned(frozenset((at[0] - x, at[1] - y) for at in first), draft.inward))
    for shape in others:
        ways = [sum(room in link.rooms for link in draft.links) for room in range(len(draft.floors))]
        parents = [room for room, number in enumerate(ways) if number < (3 if room else 2)]
        if not draft.attach(shape, parents, looping=True):
            return None
    if not sum(draft.close_a_loop() for _ in range(len(rooms) // 4)):
        return None
    depth = draft.steps_from(0)
    deepest = [room for room in depth if depth[room] == max(depth.values())]
    done = draft.attach(lair, deepest, looping=False) and draft.attach(hidden, list(depth)[1:], looping=False)
    return draft if done else None


def _walls(owner: dict[Square, int], openings: set[Segment]) -> tuple[Segment, ...]:
    """Between rooms that touch, each as long as it can be."""
    pairs = ((at, _step(at, way)) for at in owner for way in ((1, 0), (0, 1)))
    sides = {edge(a, b) for a, b in pairs if owner.get(b, owner[a]) != owner[a]} - openings
    ending: dict[tuple[bool, float, float], Segment] = {}
    for x, y, to_x, to_y in sorted(sides):
        start = ending.pop((x == to_x, x, y), (x, y))[:2]
        ending[x == to_x, to_x, to_y] = (*start, to_x, to_y)
    return tuple(sorted(ending.values()))


def draw(chance: Chance, build: Build, rooms: Sequence[tuple[Shape, Size]]) -> Place:
    """Its areas are in the order given. The first is the way in, the last but one has a single door and is
    furthest in, and the last lies behind a secret door."""
    while not (draft := _draft(chance, build, rooms)):
        pass
    porch = [_step((0, 0), draft.inward, -number) for number in range(4)]
    draft.join(Link((0, 0), (*porch, porch[-1])))
    left, top, right, bottom = bounds(draft.owner)

    def shifted(at: Square) -> Square:
        return at[0] - left + 1, at[1] - top + 1

    owner, size = (
        {shifted(at): room for at, room in draft.owner.items()},
        (right - left + 3, bottom - top + 3),
    )
    doors, openings = [], set[Segment]()
    for link in draft.links:
        sides = [edge(shifted(a), shifted(b)) for a, b in pairwise(link.path) if a != b]
        openings.update(sides)
        if link.rooms[1] == len(rooms) - 1:
            doors.append(Door(sides[0], secret=True))
        elif link.rooms[1] == len(rooms) - 2:
            doors.append(Door(sides[-1]))
        elif link.rooms != (0, 0) and chance.one_in(4) == (build == "cave"):
            doors.append(Door(sides[-1], "portcullis" if chance.one_in(8) else "door"))
    return Place(
        id="",
        name="Site",
        size=size,
        fog=True,
        rock=region_of(set(product(range(size[0]), range(size[1]))) - owner.keys()),
        walls=_walls(owner, openings),
        doors=tuple(doors),
        start=shifted((0, 0)),
        exits=[Exit(at=shifted(porch[-1]), name="The way out")],
        areas=[
            Area(number=n, region=region_of(map(shifted, floor))) for n, floor in enumerate(draft.floors, 1)
        ],
    )

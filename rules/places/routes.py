"""Ways across a place outside a fight, where paces are not counted."""

import heapq
from collections.abc import Collection, Iterator
from math import dist

from rules.ground.grid import Square, distance, flood
from rules.ground.layout import layout_of
from rules.ground.regions import squares_of
from rules.places.state import Place

# What a route is charged. It goes a long way round to keep off a hazard, or away from a lock.
STRAIGHT, SLANT, DOOR, LOCK, HAZARD = 10, 11, 15, 2000, 5000
DOORWAY = 2  # paces


def way_to(known: Place, start: Square, goal: Square, blocked: Collection[Square]) -> list[Square]:
    """The squares after `start`, over what players know. It ends at the goal, or as near as can be.

    Its last step may be into the unknown, as through a door.
    """
    layout, floor = layout_of(known), squares_of(known.known) if known.fog else None
    hazards = {square for square, tile in known.painted() if tile.hazard}
    came_from, costs = {start: start}, {start: 0}
    queue, done = [(0, start)], set[Square]()
    while queue and goal not in done:
        square = heapq.heappop(queue)[1]
        if square in done:
            continue
        done.add(square)
        if floor is not None and square not in floor and square != start:
            continue
        for onward, doors in layout.ways(square).items():
            cost = costs[square] + (STRAIGHT if square[0] == onward[0] or square[1] == onward[1] else SLANT)
            cost += sum(LOCK if door.state == "locked" else DOOR for door in doors)
            cost += HAZARD if onward in hazards else 0
            if onward not in blocked and cost < costs.get(onward, cost + 1):
                came_from[onward], costs[onward] = square, cost
                heapq.heappush(queue, (cost + STRAIGHT * distance(onward, goal), onward))

    def shortfall(square: Square) -> float:
        """A tap in the unknown behind a door means that door, rather than the wall beside it."""
        is_new = floor is not None and square not in floor and square != start
        return dist(square, goal) - (DOORWAY if is_new and layout.ways(came_from[square])[square] else 0)

    # Only the very square that was tapped is worth a hazard.
    safe = (each for each in done if costs[each] < HAZARD)
    end = goal if goal in done else min(safe, key=lambda each: (shortfall(each), costs[each], each))
    way = []
    while end != start:
        way.append(end)
        end = came_from[end]
    return way[::-1]


def within_reach(known: Place, start: Square, *, hazards: bool, locks: bool) -> Iterator[Square]:
    """What players know that they can walk to, and one step into the unknown. The nearest is first.

    `locks` are those that they have found shut.
    """
    layout, floor = layout_of(known), squares_of(known.known) | {start}

    def onward(square: Square) -> Iterator[Square]:
        for end, doors in layout.ways(square).items() if square in floor or not known.fog else ():
            # What lies round a corner may be rock that no step would ever bring into sight.
            hopeful = end in floor or doors or end[0] == square[0] or end[1] == square[1]
            locked = any(door.state == "locked" and door.tried for door in doors)
            if hopeful and (locks or not locked) and (hazards or not known.tile(end).hazard):
                yield end

    return flood(start, onward)


def spread(place: Place, start: Square, *, through_doors: bool = False) -> Iterator[Square]:
    """Every square that can be walked to from there, the nearest first."""
    layout = layout_of(place)
    return flood(start, layout.ways if through_doors else layout.steps)


def room_around(place: Place, start: Square, taken: Collection[Square | None]) -> Iterator[Square]:
    """Where someone can be put without harm, the nearest first."""
    layout = layout_of(place)
    free = (square for square in spread(place, start) if square not in taken)
    return (square for square in free if layout.stands(square) and not place.tile(square).hazard)

"""The ways across one map. They rest on values alone, so what has been worked out once is kept."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache, lru_cache

from rules.ground.boards import Door
from rules.ground.grid import Route, Square
from rules.ground.layout import Layout

# Of a step between two squares, through that many shut doors. None bars it. It is a cache's key.
Price = Callable[[Square, Square, int], int | None]


class Floor:
    """Where one kind of walker would go. Its answers are shared between callers, so not to be changed."""

    def __init__(
        self, layout: Layout, tries_locks: bool, known: frozenset[Square] | None, shunned: frozenset[Square]
    ) -> None:
        """One who `tries_locks` takes a locked door for a shut one, until it has been tried."""
        self.layout, self._tries_locks, self._known, self._shunned = layout, tries_locks, known, shunned
        self.exits = cache(self._exits)
        self.routes = lru_cache(maxsize=1024)(self.find)
        self.paces_to = lru_cache(maxsize=16)(self._paces_to)

    def _opens(self, door: Door) -> bool:
        return door.state != "locked" or (self._tries_locks and not door.tried)

    def _exits(self, here: Square) -> dict[Square, int]:
        """The neighbours, each with the number of doors to open on the way."""
        return {
            there: len(doors)
            for there, doors in self.layout.ways(here).items()
            if (self._known is None or there in self._known) and there not in self._shunned
            if all(map(self._opens, doors))
        }

    def spread(
        self, starts: Iterable[Square], paces: int, blocked: Collection[Square] = ()
    ) -> Iterator[tuple[Square, int]]:
        """Each square with its paces, at one a step and one a door. Nearest first, and only as asked for."""
        due, done = defaultdict(list, {0: list(starts)}), set[Square]()
        for cost in range(paces + 1):
            if not due:
                return
            for here in due.pop(cost, ()):
                if here not in done:
                    done.add(here)
                    yield here, cost
                    for there, doors in self.exits(here).items():
                        if there not in done and there not in blocked:
                            due[cost + 1 + doors].append(there)

    def _paces_to(self, goals: frozenset[Square], most: int) -> dict[Square, int]:
        return dict(self.spread(goals, most))

    def find(
        self, start: Square, budget: int, blocked: frozenset[Square], price: Price
    ) -> dict[Square, Route]:
        """The cheapest route to each square within `budget`. `routes` is the same, but kept.

        A route to a `blocked` square is one whose last step has a door: the walker opens it, and stays.
        """
        found: dict[Square, Route] = {}
        # Among routes of one cost, the one with the fewest diagonals looks the straightest.
        queue: list[tuple[int, int, Square, tuple[Square, ...]]] = [(0, 0, start, ())]
        cheapest: dict[Square, int] = {}
        while queue:
            cost, diagonals, here, walked = heapq.heappop(queue)
            if here in found:
                continue
            found[here] = Route(walked, cost)
            if cost == budget or (walked and here in blocked):
                continue
            for there, doors in self.exits(here).items():
                if there in found or (there in blocked and not doors):
                    continue
                if (step := price(here, there, doors)) and cost + step <= cheapest.get(there, budget):
                    cheapest[there] = cost + step
                    slant = there[0] != here[0] and there[1] != here[1]
                    heapq.heappush(queue, (cost + step, diagonals + slant, there, (*walked, there)))
        del found[start]
        return found


floor_of = lru_cache(maxsize=12)(Floor)

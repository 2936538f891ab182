"""A step in a place, from its POST to the last screen: in a great dungeon, and in a single room."""

from collections.abc import Iterator
from itertools import cycle, product

from campaigns.play import storage
from places.models import Place as PlaceRow
from rules.core.records import plain
from rules.ground.boards import Door, Segment
from rules.ground.regions import region_of
from rules.places.state import Area, Place

from . import pages
from .client import Figures, spread, timed
from .server import serving
from .tables import Table, set_table
from .viewers import Played, watching

ROOMS, SIDE, FOES, STEPS, WARM_UP = 7, 10, 60, 60, 6
WATCHERS = 1  # as the shared screen would


def _pillar(x: float, y: float) -> Iterator[Segment]:
    corners = [(x - 0.3, y), (x, y - 0.3), (x + 0.3, y), (x, y + 0.3), (x - 0.3, y)]
    return ((*corners[each], *corners[each + 1]) for each in range(4))


def _dungeon(rooms: int) -> Place:
    """Pillared halls, so that nearly every step shows something new. With 7, 2,009 segments."""
    walls: list[Segment] = []
    doors: list[Door] = []
    areas: list[Area] = []
    for y, x in product(range(0, rooms * SIDE, SIDE), repeat=2):
        walls += [(x, y, x + 5, y), (x + 6, y, x + SIDE, y), (x, y, x, y + 5), (x, y + 6, x, y + SIDE)]
        walls += [(x, y + 1, x + 1, y)]
        walls += [each for dx, dy in product((2, 4, 8), repeat=2) for each in _pillar(x + dx, y + dy)]
        doors += [Door((x + 5, y, x + 6, y)), Door((x, y + 5, x, y + 6))]
        squares = product(range(x, x + SIDE), range(y, y + SIDE))
        areas.append(Area(number=len(areas) + 1, region=region_of(squares)))
    size = (rooms * SIDE, rooms * SIDE)
    return Place(
        size,
        walls=tuple(walls),
        doors=tuple(doors),
        id="halls",
        name="Halls",
        fog=True,
        areas=areas,
        start=(1, 5),
    )


def _explore(rooms: int) -> Table:
    table = set_table("easyplay", watchers=WATCHERS, foes=1)
    table.guide.do("finish", table.fight)
    record = plain(_dungeon(rooms))
    table.fight, table.folder = record.pop("id"), "places"
    table.campaign.places.create(key=table.fight, **PlaceRow.values_of(record))
    for number in range(FOES // 3 if rooms > 1 else 0):  # away from the party's way
        square = (SIDE * (number % rooms) + 3, SIDE * (3 + number // rooms) + 3)
        table.guide.do("add-foes", table.fight, number=3, at=square)
    table.guide.do("open-place", table.fight)
    table.guide.do("lead", table.fight, hero=table.players[0].hero)
    along = [(x, 5) for x in range(2, rooms * SIDE - 4)]
    down = [(rooms * SIDE - 5, y) for y in range(6, 3 * SIDE - 1)] if rooms > 1 else [*along[-2::-1], (1, 5)]
    leader = table.players[0]
    table.script = cycle(
        table.command(leader, "walk", hero=leader.hero, to=f"{x},{y}") for x, y in along + down
    )
    return table


def _known(table: Table) -> str:
    return str(storage.load(table.campaign, table.fight).state.records[f"place:{table.fight}"]["known"])


async def measure() -> Figures:
    """By turns, so that both meet the same machine. In the dungeon, only steps with new sight count."""
    dungeon, room = _explore(ROOMS), _explore(1)
    played: dict[str, list[Played]] = {"dungeon": [], "single room": []}
    bare = []
    with serving() as server:
        async with watching(server.port, dungeon) as great, watching(server.port, room) as small:
            for number in range(WARM_UP + STEPS + 20):
                before = _known(dungeon)
                step, other = await great.play(dungeon.next_move()), await small.play(room.next_move())
                bare.append(await timed(server.port, pages.BARE))
                if number >= WARM_UP and _known(dungeon) != before:
                    played["dungeon"].append(step)
                    played["single room"].append(other)
    figures: Figures = {"bare view": spread(bare)}
    for name, steps in played.items():
        times = spread([each.seconds for each in steps])
        figures[f"{name}: a step, to the last of {len(room.people)} screens"] = times | {
            "p95 times bare": round(times["p95 ms"] / spread(bare)["median ms"], 1),
            "KB at most": round(max(each.largest for each in steps) / 1000, 1),
            "steps": len(steps),
        }
    great_ms, small_ms = (spread([each.seconds for each in steps])["median ms"] for steps in played.values())
    return figures | {"dungeon against single room": {"times": round(great_ms / small_ms, 2)}}

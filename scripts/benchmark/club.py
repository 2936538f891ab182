"""A club's server: 200 tables of five, in all three games, and 25 commands a second between them."""

import asyncio
import time
from contextlib import AsyncExitStack
from itertools import cycle, islice

from campaigns.models import Campaign

from .client import Failed, Figures, spread, timed
from .pages import BARE
from .server import Server, serving
from .tables import GAMES, set_table
from .viewers import Played, Room, watching

TABLES, HEROES, FOES = 200, 4, 6
RATES, SECONDS = (10, 25), 20  # the first shows what a command costs while the server keeps up
RUSH_SECONDS = 10


async def _play(room: Room, turn: asyncio.Lock) -> Played:
    async with turn:
        return await room.play(room.table.next_move())


async def _evening(server: Server, rooms: list[Room], rate: int, bare_ms: float) -> dict[str, float]:
    """Each command is sent when it is due, whether or not other tables have been answered."""
    start, used, tasks = time.perf_counter(), server.cpu_seconds, []
    tables = cycle([(room, asyncio.Lock()) for room in rooms])
    for number, (room, turn) in enumerate(islice(tables, rate * SECONDS)):
        await asyncio.sleep(start + number / rate - time.perf_counter())
        tasks.append(asyncio.create_task(_play(room, turn)))
    results = await asyncio.gather(*tasks, return_exceptions=True)
    played = [each for each in results if isinstance(each, Played)]
    if len(played) < 2:
        raise Failed(f"The commands failed: {results[0]!r}")
    cpu = 1000 * (server.cpu_seconds - used) / len(results)
    return spread([each.seconds for each in played]) | {
        "errors": len(results) - len(played),
        "CPU ms a command": round(cpu, 1),
        "times bare": round(cpu / bare_ms, 1),
    }


def _revisions() -> dict[int, int]:
    return dict(Campaign.objects.values_list("pk", "revision"))


async def _rush(rooms: list[Room]) -> dict[str, float]:
    """Every table sends its next command as soon as it sees its last, which no machine keeps up with."""
    before, end, waits = _revisions(), time.perf_counter() + RUSH_SECONDS, []

    async def hurry(room: Room) -> None:
        while time.perf_counter() < end:
            waits.append((await room.play(room.table.next_move())).seconds)

    results = await asyncio.gather(*map(hurry, rooms), return_exceptions=True)
    current, after = time.perf_counter() - end, _revisions()
    return spread(waits) | {
        "commands": len(waits),
        "errors": sum(each is not None for each in results),
        "lost": len(waits) - sum(after[key] - before[key] for key in after),
        "pages behind": sum(
            v.revision != after[room.table.campaign.pk] for room in rooms for v in room.viewers
        ),
        "s until current": round(current, 1),
    }


async def measure() -> Figures:
    tables = [set_table(system, heroes=HEROES, foes=FOES) for system in islice(cycle(GAMES), TABLES)]
    with serving() as server:
        async with AsyncExitStack() as stack:
            rooms = [await stack.enter_async_context(watching(server.port, table)) for table in tables]
            figures = {"bare view": spread([await timed(server.port, BARE) for _ in range(200)])}
            for rate in RATES:
                figures[f"{rate} a second"] = await _evening(
                    server, rooms, rate, figures["bare view"]["median ms"]
                )
            figures["overloaded"] = await _rush(rooms)
            figures["server"] = {
                "sockets": sum(len(room.viewers) for room in rooms),
                "peak MB": round(server.status("VmHWM") * 1024 / 1e6),
                "threads": server.status("Threads"),
            }
    return figures

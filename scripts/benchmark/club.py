"""A club's server: 200 tables of five, in all three games, and 25 commands a second between them."""

import asyncio
import time
from contextlib import AsyncExitStack
from itertools import cycle, islice

from .client import Failed, Figures, spread, timed
from .pages import BARE
from .server import Server, serving
from .tables import GAMES, set_table
from .viewers import Played, Room, watching

TABLES, HEROES, FOES = 200, 4, 6
RATES, SECONDS = (10, 25), 20  # the first shows what a command costs while the server keeps up


async def _play(room: Room, turn: asyncio.Lock) -> Played:
    async with turn:
        return await room.play(room.table.next_move())


async def _evening(server: Server, rooms: list[Room], rate: int) -> Figures:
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
    return {
        f"{rate} a second, to the last viewer": spread([each.pushed for each in played])
        | {"errors": len(results) - len(played)},
        f"{rate} a second, to the last private part": spread([each.whole for each in played])
        | {
            "pages refetched": sum(each.fetches for each in played),
            "errors": sum(each.refused for each in played),
            "CPU ms a command": round(1000 * (server.cpu_seconds - used) / len(results)),
        },
    }


async def measure() -> Figures:
    tables = [set_table(system, heroes=HEROES, foes=FOES) for system in islice(cycle(GAMES), TABLES)]
    with serving() as server:
        async with AsyncExitStack() as stack:
            rooms = [await stack.enter_async_context(watching(server.port, table)) for table in tables]
            figures = {"bare view": spread([await timed(server.port, BARE) for _ in range(50)])}
            for rate in RATES:
                figures |= await _evening(server, rooms, rate)
            figures["server"] = {
                "sockets": sum(len(room.viewers) for room in rooms),
                "peak MB": round(server.status("VmHWM") * 1024 / 1e6),
                "threads": server.status("Threads"),
            }
    return figures

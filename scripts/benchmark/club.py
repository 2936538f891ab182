"""A club's server: 200 tables of five, in all three games, and 25 commands a second between them."""

import asyncio
import time
from contextlib import AsyncExitStack
from itertools import cycle, islice

from .client import Failed, Figures, spread, timed
from .pages import BARE
from .server import serving
from .tables import GAMES, set_table
from .viewers import Played, Room, watching

TABLES, HEROES, FOES = 200, 4, 6
RATE, SECONDS = 25, 32


async def _play(room: Room, turn: asyncio.Lock) -> Played:
    async with turn:
        return await room.play(room.table.next_move())


async def _evening(rooms: list[Room]) -> list[Played | BaseException]:
    """Each command is sent when it is due, whether or not the others have been answered."""
    start, tasks = time.perf_counter(), []
    tables = cycle([(room, asyncio.Lock()) for room in rooms])
    for number, (room, turn) in enumerate(islice(tables, RATE * SECONDS)):
        await asyncio.sleep(start + number / RATE - time.perf_counter())
        tasks.append(asyncio.create_task(_play(room, turn)))
    return await asyncio.gather(*tasks, return_exceptions=True)


async def measure() -> Figures:
    tables = [set_table(system, heroes=HEROES, foes=FOES) for system in islice(cycle(GAMES), TABLES)]
    with serving() as server:
        async with AsyncExitStack() as stack:
            rooms = [await stack.enter_async_context(watching(server.port, table)) for table in tables]
            bare = [await timed(server.port, BARE) for _ in range(50)]
            start, used = time.perf_counter(), server.cpu_seconds
            results = await _evening(rooms)
            seconds, used = time.perf_counter() - start, server.cpu_seconds - used
            peak, threads = server.status("VmHWM"), server.status("Threads")
    played = [each for each in results if isinstance(each, Played)]
    if len(played) < len(results) / 2:
        raise Failed(f"Most commands failed: {next(each for each in results if each not in played)!r}")
    return {
        "bare view": spread(bare),
        "command, to the last viewer": spread([each.pushed for each in played])
        | {"a second": round(len(played) / seconds, 1), "errors": len(results) - len(played)},
        "command, to the last private part": spread([each.whole for each in played])
        | {"pages refetched": round(sum(each.fetches for each in played) / len(played), 1)},
        "server": {
            "sockets": sum(len(room.viewers) for room in rooms),
            "peak MB": round(peak * 1024 / 1e6),
            "threads": threads,
            "% of a core": round(100 * used / seconds),
        },
    }

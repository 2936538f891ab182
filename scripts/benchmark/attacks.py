"""An attack, from its POST to the last viewer: at a table of 40, and at an event with 100 heroes."""

import statistics

from . import pages
from .client import Figures, spread, timed
from .server import serving
from .tables import GAMES, Table, set_table
from .viewers import Played, watching

VIEWERS, ATTACKS, WARM_UP = 40, 60, 6
EVENT_HEROES, EVENT_HOSTILES = 100, 12


async def _attacks(port: int, table: Table) -> Figures:
    """One at a time. The commands between them are not timed."""
    played: list[Played] = []
    bare = []
    async with watching(port, table) as room:
        while len(played) < WARM_UP + ATTACKS:
            move = table.next_move()
            result = await room.play(move)
            if move.attack:
                played.append(result)
                bare.append(await timed(port, pages.BARE))
    del played[:WARM_UP]
    times = spread([each.seconds for each in played])
    return {
        "bare view": spread(bare),
        f"attack, to the last of {len(table.people)} viewers": times
        | {
            "p95 times bare": round(times["p95 ms"] / spread(bare)["median ms"], 1),
            "KB a push": round(statistics.median(each.size for each in played) / 1000, 1),
        },
    }


async def at_a_table() -> Figures:
    figures: Figures = {}
    with serving() as server:
        for system in GAMES:
            found = await _attacks(server.port, set_table(system, heroes=6, watchers=VIEWERS - 7))
            figures |= {f"{system}: {name}": values for name, values in found.items()}
    return figures


async def at_an_event() -> Figures:
    table = set_table("intrepid", heroes=EVENT_HEROES, foes=EVENT_HOSTILES)
    wanted = {
        "table, player": (table.fight_page, table.players[-1]),  # who is yet to act
        "table, Guide": (table.fight_page, table.guide),
    }
    with serving() as server:
        return await _attacks(server.port, table) | await pages.beside_bare(server.port, wanted)

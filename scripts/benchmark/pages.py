"""The sheet, party and table pages, with 6 heroes and 20 foes."""

import math
import statistics
from collections import defaultdict

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from campaigns.snapshots import LOG_LENGTH

from .client import Figures, request, spread, timed
from .server import serving
from .tables import GAMES, Person, Table, set_table

SAMPLES, WARM_UP = 30, 3
BARE = "/healthz"

Visits = dict[str, tuple[str, Person]]


def visits(table: Table) -> Visits:
    player = table.players[0]
    paths = {"sheet": table.path(f"heroes/{player.hero}/"), "party": table.path(), "table": table.fight_page}
    people = {"player": player, "Guide": table.guide}
    return {
        f"{page}, {who}": (path, person) for page, path in paths.items() for who, person in people.items()
    }


def queries(path: str, person: Person) -> int:
    client = Client(SERVER_NAME="localhost")
    client.cookies.load(person.cookie)
    with CaptureQueriesContext(connection) as found:
        client.get(path)
    return len(found)


async def play(port: int, table: Table, moves: int) -> None:
    for _ in range(moves):
        move = table.next_move()
        await request(port, move.path, move.person.cookie, move.form)


async def fill_the_log(port: int, table: Table) -> None:
    """Plays whole rounds, so that the log is full and the first hero is to act."""
    for _ in range(math.ceil(LOG_LENGTH / table.round_length) * table.round_length):
        await play(port, table, 1)
        while table.answer():
            await play(port, table, 1)


async def in_turn(port: int, wanted: Visits) -> dict[str, list[float]]:
    """Each page once, then again, so that a busy moment slows them all alike."""
    times = defaultdict(list)
    for _ in range(WARM_UP + SAMPLES):
        times[BARE].append(await timed(port, BARE))
        for name, (path, person) in wanted.items():
            times[name].append(await timed(port, path, person.cookie))
    return {name: each[WARM_UP:] for name, each in times.items()}


async def beside_bare(port: int, wanted: Visits) -> Figures:
    times = await in_turn(port, wanted)
    bare = times.pop(BARE)
    figures = {"bare view": spread(bare)}
    for name, each in times.items():
        ratio = round(statistics.median(each) / statistics.median(bare), 1)
        figures[name] = spread(each) | {"times bare": ratio, "queries": queries(*wanted[name])}
    return figures


async def measure() -> Figures:
    figures: Figures = {}
    with serving() as server:
        for system in GAMES:
            table = set_table(system)
            await fill_the_log(server.port, table)
            found = await beside_bare(server.port, visits(table))
            figures |= {f"{system}: {name}": values for name, values in found.items()}
    return figures

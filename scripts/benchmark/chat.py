"""A line of chat, from its POST to the last of 40 viewers; and pages beside a very long chat."""

import asyncio
import secrets
import statistics
import time
from datetime import timedelta
from itertools import cycle, islice

from django.db import transaction
from django.utils import timezone

from campaigns.models import ChatLine

from . import pages
from .client import PATIENCE, Figures, request, spread, timed
from .server import serving
from .tables import Person, Table, set_table
from .viewers import Room, Viewer, watching

VIEWERS, LINES, WARM_UP = 40, 200, 10
OLD_LINES, FEW_LINES = 100_000, 200  # the few fill every list, and are as many unread as are counted
TEXT = "I creep along the wall towards the mill, and listen at the door."


async def _hear(viewer: Viewer) -> float:
    while b'"chat"' not in await viewer.socket.recv(decode=False):
        pass
    return time.perf_counter()


async def _say(room: Room, person: Person) -> float:
    form = {"text": TEXT, "to": "all", "key": secrets.token_hex(16)}
    async with asyncio.timeout(PATIENCE), asyncio.TaskGroup() as group:
        tasks = [group.create_task(_hear(each)) for each in room.viewers]
        await asyncio.sleep(0)  # so that they all listen
        start = time.perf_counter()
        group.create_task(request(room.port, room.table.path("chat/"), person.cookie, form))
    return max(task.result() for task in tasks) - start


async def _reach(port: int, table: Table) -> Figures:
    """Everyone speaks in turn, and so stays within the rate."""
    lines, bare = [], []
    async with watching(port, table) as room:
        for person in islice(cycle(table.people), WARM_UP + LINES):
            lines.append(await _say(room, person))
            bare.append(await timed(port, pages.BARE))
    times, unit = spread(lines[WARM_UP:]), spread(bare[WARM_UP:])
    ratios = {
        f"{name} times bare": round(times[f"{name} ms"] / unit["median ms"], 1) for name in ("median", "p95")
    }
    return {"bare view": unit, f"a line, to the last of {len(table.people)} viewers": times | ratios}


@transaction.atomic
def _fill(table: Table, count: int) -> None:
    """Every seventh is a whisper, and nobody has read any."""
    people = [each.seat.membership.user_id for each in table.people]
    start = timezone.now() - timedelta(seconds=count + 3600)

    def line(number: int) -> ChatLine:
        when, to = start + timedelta(seconds=number), None if number % 7 else people[number % 3]
        made = ChatLine(
            campaign=table.campaign, key=secrets.token_hex(16), text=TEXT, created=when, changed=when
        )
        made.author_id, made.to_id, made.folded = people[number % 5], to, TEXT.lower()
        return made

    ChatLine.objects.bulk_create(map(line, range(count)), batch_size=500)
    table.campaign.memberships.update(chat_read=start)


def _visits(table: Table) -> pages.Visits:
    others = {"history": "history/", "journal's search": "journal/?q=mill", "latest lines": "chat/lines/"}
    found = pages.visits(table) | {
        name: (table.path(rest), table.players[0]) for name, rest in others.items()
    }
    return found | {"chat": (table.path("chat/"), table.players[1])}


async def measure() -> Figures:
    crowd, tables = set_table("easyplay", watchers=VIEWERS - 7), [set_table("easyplay") for _ in range(2)]
    with serving() as server:
        figures = await _reach(server.port, crowd)
        for table, count in zip(tables, (FEW_LINES, OLD_LINES), strict=True):
            await pages.fill_the_log(server.port, table)
            _fill(table, count)
        names = list(_visits(tables[0]))
        wanted = {f"{age} {name}": _visits(table)[name] for name in names for age, table in enumerate(tables)}
        times = await pages.in_turn(server.port, wanted)
        search = tables[1].path("chat/found/?q=nowhere"), tables[1].guide.cookie
        searches = [await timed(server.port, *search) for _ in range(5)]
    for name in names:
        few, old = (1000 * statistics.median(times[f"{age} {name}"]) for age in range(2))
        figures[name] = {"ms short": round(few, 1), "ms long": round(old, 1), "times": round(old / few, 2)}
    return figures | {"searching all of the long chat": spread(searches)}

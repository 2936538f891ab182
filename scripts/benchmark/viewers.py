"""People with a fight's page open. Each does what static/js/live.js does, short of drawing."""

import asyncio
import json
import re
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

import msgspec
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Origin

from .client import HOST, PATIENCE, Failed, request
from .tables import Move, Person, Table


class Push(msgspec.Struct):
    revision: int = 0
    fragments: msgspec.Raw = msgspec.Raw()


@dataclass
class Viewer:
    socket: ClientConnection
    revision: int

    async def hear(self) -> tuple[float, int]:
        """When the next push came, and its size."""
        while True:
            message = await self.socket.recv(decode=False)
            if (push := msgspec.json.decode(message, type=Push)).revision:
                if not push.fragments:
                    raise Failed("A page was told to load again.")
                self.revision = push.revision
                return time.perf_counter(), len(message)


async def _open(port: int, table: Table, person: Person) -> Viewer:
    page = (await request(port, table.fight_page, person.cookie)).text
    socket = await connect(
        f"ws://{HOST}:{port}/live{table.path()}",
        origin=Origin(f"http://{HOST}:{port}"),
        additional_headers={"Cookie": person.cookie},
        proxy=None,
        max_queue=None,
        ping_interval=None,
    )
    revision = int(re.findall(r'data-revision="(\d+)"', page)[0])
    held = re.findall(r'data-fragment="(\w+)"', page)
    await socket.send(
        json.dumps({"serial": 1, "address": table.fight_page, "revision": revision, "held": held})
    )
    return Viewer(socket, revision)


@dataclass
class Played:
    seconds: float  # from a command's POST until the last viewer has its push, private parts included
    size: int  # of the last viewer's push
    largest: int  # of anyone's


@dataclass
class Room:
    port: int
    table: Table
    viewers: list[Viewer]

    async def play(self, move: Move) -> Played:
        async with asyncio.timeout(PATIENCE), asyncio.TaskGroup() as group:
            start = time.perf_counter()
            group.create_task(request(self.port, move.path, move.person.cookie, move.form))
            tasks = [group.create_task(each.hear()) for each in self.viewers]
        heard = [task.result() for task in tasks]
        return Played(max(when for when, _ in heard) - start, heard[-1][1], max(size for _, size in heard))


@asynccontextmanager
async def watching(port: int, table: Table) -> AsyncIterator[Room]:
    viewers = [await _open(port, table, person) for person in table.people]
    try:
        yield Room(port, table, viewers)
    finally:
        await asyncio.gather(*(viewer.socket.close() for viewer in viewers))

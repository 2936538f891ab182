"""People with a fight's page open. Each does what static/js/live.js does, short of drawing."""

import asyncio
import html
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
    html: msgspec.Raw = msgspec.Raw()
    cues: dict[str, str] = {}


@dataclass
class Heard:
    pushed: float  # when the push came
    whole: float  # when the private part had come too
    fetched: bool
    size: int
    refused: bool = False  # its fetch was


@dataclass
class Viewer:
    port: int
    page: str
    cookie: str
    socket: ClientConnection
    cues: dict[str, str] | None  # None is a page that fetches itself after every change

    async def push(self) -> tuple[Push, int]:
        while True:
            message = await self.socket.recv(decode=False)
            if (push := msgspec.json.decode(message, type=Push)).revision:
                return push, len(message)

    async def follow(self, *, fetching: bool) -> Heard:
        push, size = await self.push()
        pushed, before = time.perf_counter(), self.cues
        self.cues = before and {key: push.cues.get(key, "") for key in before}
        if fetched := fetching and not (push.html and before and before == self.cues):
            try:
                await request(self.port, self.page, self.cookie, refresh=True)
            except Failed:
                return Heard(pushed, time.perf_counter(), fetched, size, refused=True)
        return Heard(pushed, time.perf_counter(), fetched, size)


async def _open(port: int, table: Table, person: Person) -> Viewer:
    cues = re.findall(r'data-cues="([^"]*)"', (await request(port, table.fight_page, person.cookie)).text)[0]
    socket = await connect(
        f"ws://{HOST}:{port}/live{table.path()}?fight={table.fight}",
        origin=Origin(f"http://{HOST}:{port}"),
        additional_headers={"Cookie": person.cookie},
        proxy=None,
        max_queue=None,
        ping_interval=None,
    )
    viewer = Viewer(port, table.fight_page, person.cookie, socket, json.loads(html.unescape(cues) or "null"))
    await viewer.push()  # the greeting
    return viewer


@dataclass
class Played:
    """Seconds from a command's POST."""

    answered: float
    pushed: float  # to the last viewer
    whole: float  # to the last private part
    fetches: int
    size: int  # of the last viewer's push
    refused: int  # of the fetches


@dataclass
class Room:
    port: int
    table: Table
    viewers: list[Viewer]

    async def play(self, move: Move, *, fetching: bool = True) -> Played:
        async with asyncio.timeout(PATIENCE), asyncio.TaskGroup() as group:
            tasks = [group.create_task(viewer.follow(fetching=fetching)) for viewer in self.viewers]
            await asyncio.sleep(0)  # they are listening before the clock starts
            start = time.perf_counter()
            await request(self.port, move.path, move.person.cookie, move.form)
            answered = time.perf_counter()
        heard = [task.result() for task in tasks]
        pushed, whole = max(each.pushed for each in heard), max(each.whole for each in heard)
        fetches, refused = sum(each.fetched for each in heard), sum(each.refused for each in heard)
        return Played(answered - start, pushed - start, whole - start, fetches, heard[-1].size, refused)


@asynccontextmanager
async def watching(port: int, table: Table) -> AsyncIterator[Room]:
    viewers = [await _open(port, table, person) for person in table.people]
    try:
        yield Room(port, table, viewers)
    finally:
        await asyncio.gather(*(viewer.socket.close() for viewer in viewers))

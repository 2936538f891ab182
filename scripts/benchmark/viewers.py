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

from .client import HOST, PATIENCE, Failed, Reply, request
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
    person: Person
    socket: ClientConnection
    cues: dict[str, str] | None  # None is a page that fetches itself after every change
    frame: str

    async def push(self) -> tuple[Push, int]:
        while True:
            message = await self.socket.recv(decode=False)
            if (push := msgspec.json.decode(message, type=Push)).revision:
                return push, len(message)

    async def follow(self, own: asyncio.Task[Reply] | None, *, fetching: bool) -> Heard:
        """`own` is the command, if this page gave it. It then always fetches, once that is answered."""
        push, size = await self.push()
        pushed, before = time.perf_counter(), self.cues
        self.cues = before and {key: push.cues.get(key, "") for key in before}
        if fetched := fetching and not (push.html and before and before == self.cues and not own):
            headers = {"X-Held": f"{push.revision} {self.frame}"} | ({} if own else {"X-Revision": "0"})
            if own:
                await own
            try:
                await request(self.port, self.page, self.person.cookie, extra=headers)
            except Failed:
                return Heard(pushed, time.perf_counter(), fetched, size, refused=True)
        return Heard(pushed, time.perf_counter(), fetched, size)


async def _open(port: int, table: Table, person: Person) -> Viewer:
    page = (await request(port, table.fight_page, person.cookie)).text
    cues, frame = re.findall(r'data-cues="([^"]*)" data-frame="([^"]*)"', page)[0]
    socket = await connect(
        f"ws://{HOST}:{port}/live{table.path()}?fight={table.fight}",
        origin=Origin(f"http://{HOST}:{port}"),
        additional_headers={"Cookie": person.cookie},
        proxy=None,
        max_queue=None,
        ping_interval=None,
    )
    viewer = Viewer(port, table.fight_page, person, socket, json.loads(html.unescape(cues) or "null"), frame)
    await viewer.push()  # the greeting
    return viewer


@dataclass
class Played:
    """Seconds from a command's POST."""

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
            start = time.perf_counter()
            command = group.create_task(request(self.port, move.path, move.person.cookie, move.form))
            tasks = [
                group.create_task(
                    each.follow(command if each.person is move.person else None, fetching=fetching)
                )
                for each in self.viewers
            ]
        heard = [task.result() for task in tasks]
        pushed, whole = max(each.pushed for each in heard), max(each.whole for each in heard)
        fetches, refused = sum(each.fetched for each in heard), sum(each.refused for each in heard)
        return Played(pushed - start, whole - start, fetches, heard[-1].size, refused)


@asynccontextmanager
async def watching(port: int, table: Table) -> AsyncIterator[Room]:
    viewers = [await _open(port, table, person) for person in table.people]
    try:
        yield Room(port, table, viewers)
    finally:
        await asyncio.gather(*(viewer.socket.close() for viewer in viewers))

"""Times an attack from its POST to the last of a table's viewers. See docs/performance.md."""

import argparse
import asyncio
import contextlib
import gc
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import django
import msgspec
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Origin

HOST = "127.0.0.1"
CSRF = "b" * 32
HEROES, WARM_UP = 6, 6


@dataclass
class Viewer:
    """Does what a fight page does: takes each push, and fetches its private part when a cue changes."""

    cookie: str
    hero: str = ""
    guide: bool = False
    cues: dict[str, str] = field(default_factory=dict)

    def must_fetch(self, cues: dict[str, str]) -> bool:
        mine = {key: cues.get(key, "") for key in ("", self.hero)}
        changed, self.cues = mine != self.cues, mine
        return changed or self.guide


@dataclass
class Table:
    campaign: int
    fight: str
    target: str
    viewers: list[Viewer]


def set_table(viewers: int, foes: int) -> Table:
    os.environ["DJANGO_SETTINGS_MODULE"] = "guidepost.settings"
    django.setup()
    from django.conf import settings
    from django.test import Client

    from campaigns import storage, table
    from campaigns.models import Campaign, User
    from campaigns.seats import Seat

    campaign, seats, people = Campaign.objects.create(name="Benchmark"), [], []
    for number in range(viewers):
        user, client = User.objects.create_user(f"viewer{number}"), Client()
        seats.append(Seat(campaign.memberships.create(user=user, role="player" if number else "guide")))
        client.force_login(user)
        session = client.cookies[settings.SESSION_COOKIE_NAME].OutputString(attrs=[])
        people.append(Viewer(f"{session}; {settings.CSRF_COOKIE_NAME}={CSRF}", guide=not number))

    def do(seat: Seat, name: str, fight: str | None = None, /, **fields: Any) -> table.Outcome:
        return table.submit(seat, msgspec.convert(fields, campaign.rules.commands[name]), fight=fight)

    for number in range(1, HEROES + 1):
        given = {"name": f"Hero {number}", "archetype": "marksman"}
        values = campaign.rules.propose_hero(given, "archetype", table.fair_die)
        people[number].hero = do(seats[number], "create-hero", **values).created("hero")
    heroes = [each.hero for each in people if each.hero]
    fight = do(seats[0], "prepare", heroes=heroes, map=True).created("fight")
    do(seats[0], "add-foes", fight, number=foes)
    target = next(iter(storage.load(campaign, fight).state.scene().foes))
    do(seats[0], "correct", fight, target=target, number="max_hp", value=999)
    do(seats[0], "start", fight, as_listed=True)
    return Table(campaign.pk, fight, target, people)


async def request(port: int, path: str, cookie: str = "", form: dict[str, str] | None = None) -> None:
    body = urlencode(form or {})
    headers = {"Host": f"{HOST}:{port}", "Cookie": cookie, "Connection": "close", "Content-Length": len(body)}
    if form is not None:
        headers |= {
            "X-CSRFToken": CSRF,
            "HX-Request": "true",
            "Content-Type": "application/x-www-form-urlencoded",
        }
    head = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
    reader, writer = await asyncio.open_connection(HOST, port)
    writer.write(f"{'GET' if form is None else 'POST'} {path} HTTP/1.1\r\n{head}\r\n{body}".encode())
    reply = await reader.read()
    writer.close()
    if not reply.startswith(b"HTTP/1.1 200"):
        sys.exit(f"{path} answered {reply[:600]!r}")


def held_by(pid: int) -> dict[str, int]:
    """Linux only."""
    files = []
    for link in Path(f"/proc/{pid}/fd").glob("*"):
        with contextlib.suppress(OSError):
            files.append(str(link.readlink()))
    threads = len(list(Path(f"/proc/{pid}/task").glob("*")))
    return {"threads": threads, "open database files": sum(name.endswith(".sqlite3") for name in files)}


def spread(seconds: list[float]) -> dict[str, float]:
    p95 = statistics.quantiles(seconds, n=20)[-1]
    return {"median ms": round(1000 * statistics.median(seconds), 1), "p95 ms": round(1000 * p95, 1)}


async def measure(port: int, pid: int, table: Table, attacks: int) -> dict[str, Any]:
    base, guide = f"/campaigns/{table.campaign}", table.viewers[0]
    page = f"{base}/fights/{table.fight}/"

    async def timed(path: str, cookie: str = "") -> dict[str, float]:
        times = []
        for _ in range(50):
            start = time.perf_counter()
            await request(port, path, cookie)
            times.append(time.perf_counter() - start)
        return spread(times[WARM_UP:])

    gc.freeze()  # or this process's own collections would be timed too
    figures: dict[str, Any] = {"bare view": await timed("/healthz")}
    figures["fight page, acting player"] = await timed(page, table.viewers[1].cookie)
    figures["server with no socket"] = held_by(pid)

    async def listen(viewer: Viewer, socket: ClientConnection) -> tuple[float, float]:
        while "html" not in (message := json.loads(await socket.recv())):
            pass
        pushed = time.perf_counter()
        if viewer.must_fetch(message.get("cues", {})):
            await request(port, page, viewer.cookie)
        return pushed, time.perf_counter()

    url, origin = f"ws://{HOST}:{port}/live{base}/?fight={table.fight}", Origin(f"http://{HOST}:{port}")
    sockets = [
        await connect(
            url, origin=origin, additional_headers={"Cookie": viewer.cookie}, proxy=None, max_queue=None
        )
        for viewer in table.viewers
    ]
    await asyncio.sleep(1)
    figures[f"server with {len(sockets)} idle sockets"] = held_by(pid)

    async def command(viewer: Viewer, name: str, **fields: str) -> tuple[float, float]:
        listeners = [asyncio.create_task(listen(*pair)) for pair in zip(table.viewers, sockets, strict=True)]
        start = time.perf_counter()
        await request(port, f"{base}/do/{name}/", viewer.cookie, fields | {"fight": table.fight})
        heard = await asyncio.wait_for(asyncio.gather(*listeners), 30)
        return max(each[0] for each in heard) - start, max(each[1] for each in heard) - start

    samples = []
    for number in range(attacks + WARM_UP):
        viewer = table.viewers[1 + number % HEROES]
        samples.append(await command(viewer, "act", by=viewer.hero, ability="attack", target=table.target))
        if number % HEROES == HEROES - 1:
            await command(guide, "next-phase")
            await command(guide, "next-phase")
    figures["attack, POST to the last viewer"] = spread([each[0] for each in samples[WARM_UP:]])
    figures["attack, POST to the last private part"] = spread([each[1] for each in samples[WARM_UP:]])
    await asyncio.gather(*(socket.close() for socket in sockets))
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("--viewers", type=int, default=40, choices=range(HEROES + 1, 501), metavar="7..500")
    parser.add_argument("--attacks", type=int, default=100, choices=range(20, 121), metavar="20..120")
    parser.add_argument("--foes", type=int, default=20, choices=range(1, 31), metavar="1..30")
    parser.add_argument("--json", action="store_true")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as data:
        os.environ["GUIDEPOST_DATA"] = data
        serve = [str(Path(sys.executable).with_name("guidepost")), "serve", "--port", "0"]
        with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
            try:
                port = re.search(rf"{HOST}:(\d+)", server.stdout.readline() if server.stdout else "")
                if port is None:
                    sys.exit("The server did not start.")
                figures = asyncio.run(
                    measure(int(port[1]), server.pid, set_table(args.viewers, args.foes), args.attacks)
                )
            finally:
                server.terminate()
    rows = (
        f"{name:40} {', '.join(f'{value} {unit}' for unit, value in row.items())}"
        for name, row in figures.items()
    )
    print(json.dumps(figures, indent=2) if args.json else "\n".join(rows))


if __name__ == "__main__":
    main()

"""The longest task on a page's main thread during an attack, in Chromium with the CPU slowed."""

import asyncio
import json
import statistics
from collections.abc import Awaitable
from typing import Any

from .browser import chromium, open_page
from .client import HOST, Failed, Figures, request
from .server import serving
from .tables import GAMES, Move, Table, set_table

SLOWED, ROUNDS = 4, 3
EFFECTS = 1.2  # seconds, by which an attack's last effect is over
TRACED = ["devtools.timeline", "disabled-by-default-devtools.timeline"]
PHONE: dict[str, Any] = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
COMMIT = '#dock form:is([action$="/act/"], [action$="/attack/"]) button.primary'
# Playwright's own clicks and waits would add tasks of their own.
TAP = """async (selector) => {
    document.querySelector(selector).click();
    do await new Promise((resume) => setTimeout(resume, 100));
    while (document.body.matches("[data-busy], [data-sending]"));
}"""


async def _longest(browser: Any, page: Any, attack: Awaitable[object]) -> tuple[float, float]:
    """In ms: by the clock, and by the thread's own time, which a busy machine does not lengthen."""
    await browser.start_tracing(page=page, categories=TRACED)
    await attack
    await asyncio.sleep(EFFECTS)
    events = json.loads(await browser.stop_tracing())["traceEvents"]
    main = {(each["pid"], each["tid"]) for each in events if each["name"] == "Layout"}
    if not main:
        raise Failed("The page did not show the attack.")
    tasks = [each for each in events if each["name"] == "RunTask" and (each["pid"], each["tid"]) in main]
    clock, own = (max(task.get(key, 0) for task in tasks) / 1000 for key in ("dur", "tdur"))
    return clock, own


async def _tap(page: Any, move: Move) -> None:
    await page.evaluate(TAP, f"#figure-{move.form['target']} .pick")
    await page.evaluate(TAP, COMMIT)


async def _attacks(browser: Any, port: int, table: Table) -> Figures:
    """In each round, the first player's own attack and then the second's, on the first one's phone."""
    player, other = table.players[:2]
    page = await open_page(browser, f"http://{HOST}:{port}{table.fight_page}", player.cookie, **PHONE)
    await page.wait_for_selector("body:not([data-catching-up])")
    session = await page.context.new_cdp_session(page)
    await session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
    own: list[tuple[float, float]] = []
    watched: list[tuple[float, float]] = []
    while len(watched) < ROUNDS:
        move = table.next_move()
        if move.attack and move.person is player:
            await asyncio.sleep(EFFECTS)
            steps = table.campaign.entries.count() + table.campaign.waiting.count()
            own.append(await _longest(browser, page, _tap(page, move)))
            if table.campaign.entries.count() + table.campaign.waiting.count() == steps:
                raise Failed("Two taps made no attack.")
        elif move.attack and move.person is other:
            sent = request(port, move.path, other.cookie, move.form)
            watched.append(await _longest(browser, page, sent))
        else:
            await request(port, move.path, move.person.cookie, move.form)
    await page.context.close()
    return {
        name: {
            "longest task ms": round(max(clock for clock, _ in found)),
            "median of the longest ms": round(statistics.median(clock for clock, _ in found)),
            "longest by thread time ms": round(max(busy for _, busy in found)),
        }
        for name, found in (("my attack, both taps", own), ("another's attack", watched))
    }


async def measure() -> Figures:
    figures: Figures = {}
    with serving() as server:
        async with chromium() as browser:
            for system in GAMES:
                found = await _attacks(browser, server.port, set_table(system))
                figures |= {f"{system}: {name}": values for name, values in found.items()}
    return figures

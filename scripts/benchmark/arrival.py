"""What comes before play: the server's start, and a player's first load."""

import asyncio
import statistics
import tempfile
import time
from collections import Counter
from typing import Any

from .browser import chromium, open_page
from .client import HOST, Figures, request
from .server import serving
from .tables import GAMES, set_table

STARTS = 3
BUDGET = {"KB in all": 160, "KB of JavaScript": 50}


async def _first_page(**environment: str) -> float:
    start = time.perf_counter()
    with serving(**environment) as server:
        await request(server.port, "/sign-in/")
        return time.perf_counter() - start


async def start() -> Figures:
    await _first_page()  # which leaves the bytecode that an installation has
    times = [await _first_page() for _ in range(STARTS)]
    with tempfile.TemporaryDirectory() as data:
        first = await _first_page(GUIDEPOST_DATA=data, DATABASE_URL="")
    return {
        "serve, to the first page": {"median s": round(statistics.median(times), 2)},
        "the very first time, making SQLite's tables": {"s": round(first, 2)},
    }


async def _transferred(browser: Any, url: str, cookies: str) -> dict[str, float]:
    """By Chromium's own count, headers included, with nothing in its cache."""
    finished: list[Any] = []
    page = await open_page(browser, url, cookies, finished.append, viewport={"width": 360, "height": 640})
    await page.evaluate("document.fonts.ready")
    await asyncio.sleep(0.5)
    sizes: Counter[str] = Counter()
    for each in finished:
        size = await each.sizes()
        kind = "script" if each.url.endswith(".js") else each.resource_type  # some come by `fetch`
        sizes[kind] += size["responseBodySize"] + size["responseHeadersSize"]
    await page.context.close()
    return {
        "KB in all": round(sizes.total() / 1000, 1),
        "KB of JavaScript": round(sizes["script"] / 1000, 1),
        "KB of styles": round(sizes["stylesheet"] / 1000, 1),
        "KB of typefaces": round(sizes["font"] / 1000, 1),
        "requests": len(finished),
    }


async def first_load() -> Figures:
    figures: Figures = {}
    with serving() as server:
        async with chromium() as browser:
            for system in GAMES:
                table = set_table(system)
                url = f"http://{HOST}:{server.port}{table.fight_page}"
                figures[f"{system}: table"] = await _transferred(browser, url, table.players[0].cookie)
    spare = {
        f"{unit} to spare, of {most}": round(most - max(each[unit] for each in figures.values()), 1)
        for unit, most in BUDGET.items()
    }
    return figures | {"against the budget": spare}

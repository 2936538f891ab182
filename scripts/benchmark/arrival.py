"""What comes before play: the server's start, and a player's first load."""

import asyncio
import os
import shutil
import statistics
import tempfile
import time
from collections import Counter
from typing import Any

from .client import HOST, Failed, Figures, request
from .server import serving
from .tables import GAMES, set_table

STARTS = 3
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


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
    context = await browser.new_context(viewport={"width": 360, "height": 640})
    pairs = (each.split("=", 1) for each in cookies.split("; "))
    await context.add_cookies(
        [{"name": name, "value": value, "url": url.split("/campaigns")[0]} for name, value in pairs]
    )
    page, finished = await context.new_page(), []
    page.on("requestfinished", lambda each: finished.append(each))
    await page.goto(url)
    await page.wait_for_selector("body[data-live=pushed]")
    await asyncio.sleep(0.5)
    sizes: Counter[str] = Counter()
    for each in finished:
        size = await each.sizes()
        sizes[each.resource_type] += size["responseBodySize"] + size["responseHeadersSize"]
    await context.close()
    in_all = round(sizes.total() / 1000, 1)
    return {
        "KB of JavaScript": round(sizes["script"] / 1000, 1),
        "KB in all": in_all,
        "requests": len(finished),
    }


async def first_load() -> Figures:
    from playwright.async_api import async_playwright

    path = os.environ.get("GUIDEPOST_CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)), None)
    if not path:
        raise Failed("This needs Chromium: put it on PATH, or name it in GUIDEPOST_CHROMIUM.")
    figures: Figures = {}
    with serving() as server:
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(executable_path=path, args=QUIET)
            for system in GAMES:
                table = set_table(system)
                url = f"http://{HOST}:{server.port}{table.fight_page}"
                figures[f"{system}: table"] = await _transferred(browser, url, table.players[0].cookie)
    return figures

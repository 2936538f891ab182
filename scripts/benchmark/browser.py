"""Chromium, for the rows that measure a page."""

import os
import shutil
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

from .client import Failed

BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@asynccontextmanager
async def chromium() -> AsyncIterator[Any]:
    from playwright.async_api import async_playwright

    path = os.environ.get("GUIDEPOST_CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)), None)
    if not path:
        raise Failed("This needs Chromium: put it on PATH, or name it in GUIDEPOST_CHROMIUM.")
    async with async_playwright() as playwright:
        yield await playwright.chromium.launch(executable_path=path, args=QUIET)


async def open_page(
    browser: Any, url: str, cookies: str, on_request: Callable[[Any], None] | None = None, **device: Any
) -> Any:
    """A live page with nothing in its cache, once its socket is open."""
    context = await browser.new_context(**device)
    pairs = (each.split("=", 1) for each in cookies.split("; "))
    await context.add_cookies(
        [{"name": name, "value": value, "url": url.split("/campaigns")[0]} for name, value in pairs]
    )
    page = await context.new_page()
    if on_request:
        page.on("requestfinished", lambda each: on_request(each))
    await page.goto(url)
    await page.wait_for_selector("body[data-live=pushed]")
    return page

import argparse
import asyncio
import gc
import json
import os
import sys
import time
from collections.abc import Callable, Coroutine
from typing import Any

import django
from django.core.management import call_command
from django.db import connection

from .client import Failed, Figures
from .server import WORKERS, throwaway_data

ROWS = ("pages", "attack", "event", "step", "club", "veteran", "chat", "homebrew", "load", "smooth", "start")


def _rows() -> dict[str, Callable[[], Coroutine[Any, Any, Figures]]]:
    from . import (
        arrival,
        attacks,
        chat,
        club,
        homebrew,
        pages,
        smoothness,
        steps,
        veteran,
    )  # these need Django set up

    return {
        "pages": pages.measure,
        "attack": attacks.at_a_table,
        "event": attacks.at_an_event,
        "step": steps.measure,
        "club": club.measure,
        "veteran": veteran.measure,
        "chat": chat.measure,
        "homebrew": homebrew.measure,
        "load": arrival.first_load,
        "smooth": smoothness.measure,
        "start": arrival.start,
    }


def _measure(row: str) -> Figures:
    gc.collect()
    start = time.perf_counter()
    figures = asyncio.run(_rows()[row]())
    load = round(os.getloadavg()[0], 1)
    return figures | {"this row": {"s": round(time.perf_counter() - start), "load average": load}}


def _print(row: str, figures: Figures) -> None:
    print(row)
    for name, values in figures.items():
        print(f"  {name:48} {', '.join(f'{value} {unit}' for unit, value in values.items())}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description="See docs/performance.md.")
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(ROWS)}; else all")
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    parser.add_argument(
        "--postgresql", metavar="URL", help="a server on which to make a database, then drop it"
    )
    parser.add_argument("--workers", type=int, default=1, help="more than one needs --postgresql")
    args = parser.parse_args()
    os.environ[WORKERS] = str(args.workers)
    if unknown := [row for row in args.rows if row not in ROWS]:
        parser.error(f"there is no row called “{unknown[0]}”; pick from {', '.join(ROWS)}")
    results = {}
    with throwaway_data(args.postgresql):
        os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"  # the rows set their tables from the event loop
        django.setup()
        call_command("migrate", verbosity=0)
        gc.disable()  # or this process's own collections would be timed too
        for row in args.rows or ROWS:
            try:
                results[row] = _measure(row)
            except* (Failed, TimeoutError) as failures:
                print(f"{row} failed: {failures.exceptions[0]!r}", file=sys.stderr)
                results[row] = {}
            if not args.json:
                _print(row, results[row])
    if args.json:
        print(json.dumps({"format": 1, "database": connection.vendor, "rows": results}, indent=2))
    if not all(results.values()):
        sys.exit(1)


try:
    main()
except Failed as failure:
    sys.exit(str(failure))

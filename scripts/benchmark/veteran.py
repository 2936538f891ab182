"""A campaign ten times the usual size, beside a new one on the same server."""

import statistics
import subprocess
import tempfile
import time
from collections import defaultdict
from itertools import cycle, islice
from typing import Any

from django.db import transaction
from django.db.models import Model

from campaigns.models import Entry, LedgerLine
from campaigns.models.base import new_key
from combat.models import Combatant, Encounter
from journal.models import Audience, JournalPage, Kind, Version

from . import pages
from .client import Failed, Figures, spread, timed
from .server import GUIDEPOST, Server, serving
from .tables import Table, set_table

ENTRIES, FIGHTS, PAGES, LEDGER_LINES = 50_000, 500, 2_000, 2_000
NEW_PAGES = 40  # so that both journals' lists are full
TEXT = "The road runs east from the ford, past the mill and the old watchtower. " * 20


def _copy(row: Any, **changed: Any) -> Any:
    kind: type[Model] = type(row)
    values = {field.attname: getattr(row, field.attname) for field in kind._meta.concrete_fields}
    return kind(**values | {"id": None} | changed)


def _write_pages(table: Table, number: int) -> None:
    for index, kind in enumerate(islice(cycle(Kind.values), number)):
        audience = Audience.ALL if index % 5 else Audience.GUIDES
        page = table.campaign.pages.create(title=f"Page {index}", text=TEXT, kind=kind, audience=audience)
        Version.objects.create(page=page, number=1, kind=kind, title=page.title, text=TEXT)
    JournalPage.objects.filter(campaign=table.campaign, kind=Kind.QUEST).update(done=True)


@transaction.atomic
def _age(table: Table) -> None:
    """Copies the fight that has been played, with its history, as fights that are over."""
    campaign = table.campaign
    played = campaign.encounters.get(key=table.fight)
    cast, steps = list(played.combatants.all()), list(campaign.entries.filter(fight=table.fight))
    for _ in range(FIGHTS):
        (fight,) = Encounter.objects.bulk_create([_copy(played, key=new_key(), status="ended")])
        Combatant.objects.bulk_create(_copy(each, encounter_id=fight.pk) for each in cast)
        entries = Entry.objects.bulk_create(
            _copy(each, key=new_key(), fight=fight.key, parent="")
            for each in islice(cycle(steps), ENTRIES // FIGHTS)
        )
        LedgerLine.objects.bulk_create(
            LedgerLine(campaign=campaign, entry=each, kind="minor", amount=1, reason="Found.")
            for each in entries[: LEDGER_LINES // FIGHTS]
        )


def _visits(table: Table) -> pages.Visits:
    others = {"history": "history/", "journal": "journal/", "loot": "loot/", "fights": "fights/"}
    player = table.players[0]
    return pages.visits(table) | {name: (table.path(rest), player) for name, rest in others.items()}


def _export(table: Table) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        command = [GUIDEPOST, "export", str(table.campaign.pk), f"{folder}/campaign.zip"]
        peak = 0
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
            while process.poll() is None:  # a child's own `ru_maxrss` starts from its parent's
                peak = max(peak, Server(0, process.pid).status("VmHWM"))
                time.sleep(0.02)
        if process.returncode:
            raise Failed("The export failed.")
    return {"seconds": round(time.perf_counter() - start, 1), "peak MB": round(peak * 1024 / 1e6)}


async def measure() -> Figures:
    tables = {"new": set_table("easyplay"), "old": set_table("easyplay")}
    with serving() as server:
        for age, table in tables.items():
            await pages.fill_the_log(server.port, table)
            with transaction.atomic():
                _write_pages(table, PAGES if age == "old" else NEW_PAGES)
        _age(tables["old"])
        wanted: pages.Visits = {}
        for table in tables.values():
            await pages.fill_the_log(server.port, table)
        for name in _visits(tables["new"]):
            wanted |= {f"{age} {name}": _visits(table)[name] for age, table in tables.items()}
        times = defaultdict(list, await pages.in_turn(server.port, wanted))
        for _ in range(2 * pages.SAMPLES):
            for age, table in tables.items():
                move = table.next_move()
                times[f"{age} command"].append(
                    await timed(server.port, move.path, move.person.cookie, move.form)
                )
    figures = {"bare view": spread(times[pages.BARE])}
    for name in [*_visits(tables["new"]), "command"]:
        new, old = (1000 * statistics.median(times[f"{age} {name}"]) for age in tables)
        figures[name] = {"ms new": round(new, 1), "ms old": round(old, 1), "times": round(old / new, 2)}
    return figures | {f"export, {age}": _export(table) for age, table in tables.items()}

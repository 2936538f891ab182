"""Homebrew's rows. The rules are read with every command, and the library only when a rule opens it."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from campaigns import rows
from campaigns.play.storage import Loaded, Write
from combat.models import Beast, Brew, SavedEncounter
from rules.core.records import Change, Record, Records
from rules.homebrew.designs import BREW
from rules.homebrew.library import BESTIARY, SAVED

MODELS: dict[str, Any] = {BREW: Brew, BESTIARY: Beast, SAVED: SavedEncounter}

rows.include(Brew.objects.filter(campaign=rows.CAMPAIGN))


def fetch(campaign_id: int, shelf: str) -> Records:
    model = MODELS[shelf]
    found = model.objects.filter(campaign=campaign_id).order_by("id").values("key", "state", *model.COLUMNS)
    return {row["key"]: row["state"] | {name: row[name] for name in model.COLUMNS} for row in found}


@dataclass
class DesignStore:
    kind: str

    def load(self, loaded: Loaded) -> None:
        if self.kind == BREW:
            loaded.state.fetch = partial(fetch, loaded.campaign.pk)
            loaded.state.records |= {f"{BREW}:{row.key}": row.record() for row in loaded.rows[Brew]}

    def save(self, write: Write, change: Change, record: Record | None) -> None:
        model = MODELS[self.kind]
        found = model.objects.filter(campaign=write.campaign, key=change.id)
        if record is None:
            found.delete()
        elif not found.update(**model.values_of(record)):
            model.objects.create(campaign=write.campaign, key=change.id, **model.values_of(record))

"""Homebrew's rows. The rules are read with every command, and the library only when a rule opens it."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from campaigns.storage import Loaded, Write
from combat.models import Beast, Brew, SavedEncounter
from rules.homebrew.designs import BREW
from rules.homebrew.library import BESTIARY, SAVED
from rules.records import Change, Record, Records

MODELS: dict[str, Any] = {BREW: Brew, BESTIARY: Beast, SAVED: SavedEncounter}


def fetch(campaign_id: int, shelf: str) -> Records:
    model = MODELS[shelf]
    rows = model.objects.filter(campaign=campaign_id).order_by("id").values("key", "state", *model.COLUMNS)
    return {row["key"]: row["state"] | {name: row[name] for name in model.COLUMNS} for row in rows}


@dataclass
class DesignStore:
    kind: str

    def load(self, loaded: Loaded) -> None:
        if self.kind == BREW:
            loaded.state.fetch = read = partial(fetch, loaded.campaign.pk)
            loaded.state.records |= {f"{BREW}:{key}": record for key, record in read(BREW).items()}

    def save(self, write: Write, change: Change, record: Record | None) -> None:
        model = MODELS[self.kind]
        rows = model.objects.filter(campaign=write.campaign, key=change.id)
        if record is None:
            rows.delete()
        elif not rows.update(**model.values_of(record)):
            model.objects.create(campaign=write.campaign, key=change.id, **model.values_of(record))

"""What a backup holds."""

import os
from datetime import datetime
from pathlib import Path
from typing import Any

import msgspec
from django.conf import settings
from django.db import models
from django.db.migrations.loader import MigrationLoader
from django.utils.crypto import salted_hmac

from rules.text.words import count, listed

FORMAT = 1
KIND = "guidepost-backup"
MANIFEST = "manifest.json"
POOL = "pictures"  # the folder beside the daily backups, in which they share their uploads
PASSING = ("axes_", "gate_attempt", "campaigns_pulse")  # tables that are stale within the hour


class BackupError(Exception):
    """Worded for whoever runs the server."""


class Table(msgspec.Struct):
    """In `tables/NAME.jsonl`, a row to a line."""

    columns: list[str]
    rows: int


class Manifest(msgspec.Struct, kw_only=True):
    kind: str = KIND
    format: int = FORMAT
    release: str
    created: datetime
    migrations: list[tuple[str, str]]
    tables: dict[str, Table]
    uploads: list[str] | None  # each in `uploads/`; None if they were left out
    secret_key: str  # guests' and everyone's sessions rest on it; empty if it came from the environment
    key_print: str
    pooled: dict[str, str] | None = None  # in place of `uploads`: the name of each in POOL, its SHA-256
    contents: str = ""  # a digest, by which a daily backup knows that nothing has changed

    @property
    def upload_names(self) -> list[str] | None:
        return self.uploads if self.pooled is None else list(self.pooled)

    def summary(self) -> str:
        counts = {
            "campaign": self.tables["campaigns_campaign"].rows if "campaigns_campaign" in self.tables else 0,
            "user": self.tables["campaigns_user"].rows if "campaigns_user" in self.tables else 0,
        } | ({} if self.upload_names is None else {"upload": len(self.upload_names)})
        return listed([count(number, noun) for noun, number in counts.items()])


def key_print() -> str:
    return salted_hmac(KIND, "", secret=settings.SECRET_KEY, algorithm="sha256").hexdigest()[:16]


def is_hidden(name: str) -> bool:
    """Among the uploads, such a file is a draft, or the disk's own."""
    return name.endswith(".part") or any(
        step.startswith(".") or step == "lost+found" for step in name.split("/")
    )


def all_tables_at(
    loader: MigrationLoader, migrations: list[tuple[str, str]]
) -> dict[str, type[models.Model]]:
    """The models as these migrations leave them, by table."""
    found = loader.project_state(migrations).apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in found if model._meta.managed and not model._meta.proxy}


def tables_at(loader: MigrationLoader, migrations: list[tuple[str, str]]) -> dict[str, type[models.Model]]:
    """Those that a backup holds."""
    return {
        name: model
        for name, model in all_tables_at(loader, migrations).items()
        if not name.startswith(PASSING)
    }


def columns_of(model: type[models.Model]) -> dict[str, "models.Field[Any, Any]"]:
    return {field.attname: field for field in model._meta.local_concrete_fields if not field.generated}


def uploads() -> list[str]:
    """The name of each, from the folder of uploads."""
    found = (Path(place, name) for place, _, names in os.walk(settings.MEDIA_ROOT) for name in names)
    names = (file.relative_to(settings.MEDIA_ROOT).as_posix() for file in found)
    return sorted(name for name in names if not is_hidden(name))

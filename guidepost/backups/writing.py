"""Making a backup, while people play."""

import os
import sys
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import msgspec
from django.conf import settings
from django.db import connection, models
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from guidepost import database, files
from guidepost.backups.layout import MANIFEST, BackupError, Manifest, Table, columns_of, key_print, tables_at

KEPT_BEFORE_MIGRATIONS = 5


def _add_uploads(archive: ZipFile, added: set[str]) -> None:
    for folder, _, names in os.walk(settings.MEDIA_ROOT):
        for file in (Path(folder, name) for name in names):
            if (name := file.relative_to(settings.MEDIA_ROOT).as_posix()) not in added:
                with suppress(FileNotFoundError):  # deleted this instant
                    archive.write(file, f"uploads/{name}", ZIP_STORED)
                    added.add(name)


def _add_table(archive: ZipFile, name: str, model: type[models.Model]) -> Table:
    table = Table(list(columns_of(model)), 0)
    rows = models.QuerySet[Any](model).order_by("pk").values_list(*table.columns)
    with archive.open(f"tables/{name}.jsonl", "w", force_zip64=True) as lines:
        for row in rows.iterator(500):
            lines.write(msgspec.json.encode(row) + b"\n")
            table.rows += 1
    return table


def _fill(file: IO[bytes], *, with_uploads: bool) -> Manifest:
    uploads: set[str] = set()
    with ZipFile(file, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        # A file is written before its row and deleted after it. So the uploads are taken on both sides of
        # the moment: before, for those about to be deleted, and after, for those just made.
        if with_uploads:
            _add_uploads(archive, uploads)
        with database.snapshot():
            loader = MigrationLoader(connection)  # the first read, which fixes the moment
            if not (migrations := database.applied(loader)):
                raise BackupError(f"There is nothing to back up: {database.describe()} is empty.")
            if with_uploads:
                _add_uploads(archive, uploads)
            tables = {
                name: _add_table(archive, name, model)
                for name, model in tables_at(loader, migrations).items()
            }
        manifest = Manifest(
            release=metadata.version("guidepost"),
            created=timezone.now(),
            migrations=migrations,
            tables=tables,
            uploads=sorted(uploads) if with_uploads else None,
            secret_key="" if os.environ.get("GUIDEPOST_SECRET_KEY", "").strip() else settings.SECRET_KEY,
            key_print=key_print(),
        )
        archive.writestr(MANIFEST, msgspec.json.format(msgspec.json.encode(manifest)))
    return manifest


def back_up(target: Path, *, with_uploads: bool = True) -> Manifest:
    """The file appears whole or not at all, and only its owner can read it."""
    if target.resolve().is_relative_to(settings.MEDIA_ROOT):
        raise BackupError("A backup cannot go among the uploads, which it holds.")
    try:
        with files.written_whole(target) as file:
            manifest = _fill(file, with_uploads=with_uploads)
    except OSError as error:
        raise BackupError(f"Cannot back up to {target}: {error.strerror}.") from error
    return manifest


def spare(occasion: str) -> Path:
    """A new name in the data directory's own folder of backups."""
    folder: Path = settings.DATA_DIR / "backups"
    folder.mkdir(exist_ok=True)
    return folder / f"before-{occasion}-{timezone.now():%Y%m%d-%H%M%S-%f}"


def before_migrating(plan: list[Any], **kwargs: Any) -> None:
    """Hears `pre_migrate`, so `serve` and Django's own `migrate` are both covered."""
    if (
        not plan
        or database.is_postgresql()
        or "django_migrations" not in connection.introspection.table_names()
    ):
        return
    if getattr(connection, "restoring", False) or not MigrationLoader(connection).applied_migrations:
        return
    target = spare("migration").with_suffix(".zip")
    try:
        back_up(target, with_uploads=False)
    except BackupError as error:
        sys.exit(f"{error} The database is not migrated without a backup.")
    for old in sorted(target.parent.glob("before-migration-*.zip"))[:-KEPT_BEFORE_MIGRATIONS]:
        old.unlink()
    print(f"Backed the database up to {target} before migrating it.", file=sys.stderr)

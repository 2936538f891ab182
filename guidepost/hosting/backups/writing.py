"""Making a backup, while people play."""

import os
from collections.abc import Callable, Iterator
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

from campaigns.transactions import one_moment
from guidepost.hosting import database, datadir, files
from guidepost.hosting.backups.layout import (
    MANIFEST,
    BackupError,
    Manifest,
    Table,
    columns_of,
    key_print,
    tables_at,
    uploads,
)


def folder() -> Path:
    """The data directory's own folder of backups."""
    path: Path = settings.DATA_DIR / datadir.BACKUPS
    path.mkdir(0o700, exist_ok=True)
    return path


def name_before(occasion: str) -> str:
    return f"before-{occasion}-{timezone.now():%Y%m%d-%H%M%S-%f}"


def lines(model: type[models.Model]) -> Iterator[bytes]:
    rows = models.QuerySet[Any](model).order_by("pk").values_list(*columns_of(model))
    return (msgspec.json.encode(row) + b"\n" for row in rows.iterator(500))


def _add_table(archive: ZipFile, name: str, model: type[models.Model]) -> Table:
    table = Table(list(columns_of(model)), 0)
    with archive.open(f"tables/{name}.jsonl", "w", force_zip64=True) as member:
        for line in lines(model):
            member.write(line)
            table.rows += 1
    return table


def add_moment(archive: ZipFile, keep_upload: Callable[[str], object] | None) -> Manifest:
    """Writes the tables as of one moment, and hands over each upload that they may name."""
    kept: set[str] = set()

    def keep_uploads() -> None:
        if keep_upload is None:
            return
        for name in sorted(set(uploads()) - kept):
            with suppress(FileNotFoundError):  # deleted this instant
                keep_upload(name)
                kept.add(name)

    # A file is written before its row and deleted after it. So the uploads are taken on both sides of
    # the moment: before, for those about to be deleted, and after, for those just made.
    keep_uploads()
    with one_moment():
        loader = MigrationLoader(connection)  # the first read, which fixes the moment
        if not (migrations := database.applied(loader)):
            raise BackupError(f"There is nothing to back up: {database.describe()} is empty.")
        keep_uploads()
        tables = {
            name: _add_table(archive, name, model) for name, model in tables_at(loader, migrations).items()
        }
    return Manifest(
        release=metadata.version("guidepost"),
        created=timezone.now(),
        migrations=migrations,
        tables=tables,
        uploads=sorted(kept) if keep_upload else None,
        secret_key="" if os.environ.get("GUIDEPOST_SECRET_KEY", "").strip() else settings.SECRET_KEY,
        key_print=key_print(),
    )


def zip_into(file: IO[bytes]) -> ZipFile:
    return ZipFile(file, "w", ZIP_DEFLATED, strict_timestamps=False)


def add_manifest(archive: ZipFile, manifest: Manifest) -> None:
    archive.writestr(MANIFEST, msgspec.json.format(msgspec.json.encode(manifest)))


def back_up(target: Path, *, with_uploads: bool = True) -> Manifest:
    """The file appears whole or not at all, and only its owner can read it."""
    if target.resolve().is_relative_to(settings.MEDIA_ROOT):
        raise BackupError("A backup cannot go among the uploads, which it holds.")
    try:
        with files.written_whole(target) as file, zip_into(file) as archive:

            def add_upload(name: str) -> None:
                archive.write(settings.MEDIA_ROOT / name, f"uploads/{name}", ZIP_STORED)

            add_manifest(archive, manifest := add_moment(archive, add_upload if with_uploads else None))
    except OSError as error:
        raise BackupError(f"Cannot back up to {target}: {error.strerror}.") from error
    return manifest

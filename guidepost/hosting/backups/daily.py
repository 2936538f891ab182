"""One backup a day, on which something has changed. They share one copy of each picture."""

import errno
import hashlib
import shutil
from datetime import date
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from campaigns.transactions import one_moment
from guidepost.hosting import database, files
from guidepost.hosting.backups import reading, writing
from guidepost.hosting.backups.layout import POOL, key_print, tables_at, uploads

DAYS, WEEKS = 7, 4
SPARE_BYTES = 10_000_000  # a backup never takes the last of the room that play needs
NAMES = "daily-[0-9][0-9][0-9][0-9]-[01][0-9]-[0-3][0-9].zip"


def _contents() -> str:
    """An upload never changes under its name."""
    digest = hashlib.sha256(repr((key_print(), uploads())).encode())
    with one_moment():
        loader = MigrationLoader(connection)
        for name, model in sorted(tables_at(loader, database.applied(loader)).items()):
            digest.update(name.encode())
            for line in writing.lines(model):
                digest.update(line)
    return digest.hexdigest()


def _must_have_room(folder: Path, size: int) -> None:
    if shutil.disk_usage(folder).free < size + SPARE_BYTES:
        raise OSError(errno.ENOSPC, "The disk is nearly full")


def _add_to_pool(upload: Path, pool: Path) -> str:
    data = upload.read_bytes()
    copy = pool / hashlib.sha256(data).hexdigest()
    if not copy.exists() or copy.read_bytes() != data:
        _must_have_room(pool, len(data))
        (draft := pool / "draft").unlink(missing_ok=True)
        with files.created(draft) as file:
            file.write(data)
        draft.replace(copy)
    return copy.name


def _write(target: Path, pool: Path, contents: str) -> None:
    pooled = {}

    def keep_upload(name: str) -> None:
        pooled[name] = _add_to_pool(settings.MEDIA_ROOT / name, pool)

    with files.written_whole(target) as file, writing.zip_into(file) as archive:
        manifest = writing.add_moment(archive, keep_upload)
        manifest.uploads, manifest.pooled, manifest.contents = None, pooled, contents
        writing.add_manifest(archive, manifest)
        files.sync(pool)
        _must_have_room(target.parent, 0)


def _thin_out(backups: list[Path]) -> None:
    """Keeps the latest few, and before those the first of each of a few weeks."""
    older, by_week = backups[:-DAYS], dict[tuple[int, ...], Path]()
    for file in older:
        by_week.setdefault(date.fromisoformat(file.stem.removeprefix("daily-")).isocalendar()[:2], file)
    for file in set(older) - set(list(by_week.values())[-WEEKS:]):
        file.unlink()


def _clear_pool(pool: Path) -> None:
    """A daily backup that was renamed, to keep it, keeps its pictures too."""
    manifests = filter(None, map(reading.manifest_of, pool.parent.glob("*.zip")))
    needed = {digest for manifest in manifests for digest in (manifest.pooled or {}).values()}
    for file in pool.iterdir():
        if file.name not in needed:
            file.unlink()


def back_up(today: date) -> None:
    """Any worker may call it at any time. They take turns, and the later ones find the work done."""
    folder = writing.folder()
    target, pool = folder / f"daily-{today}.zip", folder / POOL
    with files.lock(folder / ".lock"):
        if target.exists():
            return
        # Any that are later than today were made while the clock was wrong.
        earlier = sorted(file for file in folder.glob(NAMES) if file < target)
        latest = reading.manifest_of(earlier[-1]) if earlier else None
        contents = _contents()
        if latest and latest.contents == contents:
            return
        pool.mkdir(0o700, exist_ok=True)
        try:
            _write(target, pool, contents)
            _thin_out([*earlier, target])
        finally:
            _clear_pool(pool)

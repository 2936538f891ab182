"""Putting a backup in place. A restore that fails changes nothing, and what one replaces is kept."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connection, transaction
from django.db.migrations.loader import MigrationLoader

from campaigns.live.relay import APPLICATION_NAME
from campaigns.models import User
from guidepost.hosting import database, datadir, files, migrating, own_database
from guidepost.hosting.backups import loading, swapping, writing
from guidepost.hosting.backups.layout import BackupError, is_hidden, uploads
from guidepost.hosting.backups.reading import Backup


def _server_is_running() -> bool:
    if database.is_postgresql():
        with connection.cursor() as cursor:
            query = (
                "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND application_name = %s"
            )
            cursor.execute(query, [APPLICATION_NAME])
            return bool(cursor.fetchone())
    connection.close()
    try:  # in WAL mode, any other open connection bars this lock
        with closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=1)) as probe:
            probe.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
    except sqlite3.DatabaseError as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


def _holds_data() -> bool:
    """A server that was only started once holds none."""
    try:
        return bool(uploads()) or database.has_rows(*own_database.FIRST_TABLES)
    except DatabaseError:
        return True  # damaged


def _must_be_ours_to_replace() -> None:
    """Of a PostgreSQL database, which other programs may use too."""
    loader = MigrationLoader(connection)
    unknown = database.unknown(loader, list(loader.applied_migrations))
    if User._meta.db_table not in connection.introspection.table_names():
        if unknown or not migrating.is_blank():
            raise BackupError(
                f"Another program has tables with our names in {database.describe()}. "
                "Give Guidepost one of its own."
            )
    elif unknown:
        raise BackupError(
            f"A later release has changed {database.describe()}, so this one cannot keep a copy of it. "
            "Restore into a new, empty database."
        )


def _sqlite_files() -> list[Path]:
    names = (datadir.SQLITE_FILE + ending for ending in ("", "-wal", "-shm", "-journal"))
    return [file for name in names if (file := settings.DATA_DIR / name).exists()]


def _old_uploads() -> list[Path]:
    return [path for path in settings.MEDIA_ROOT.iterdir() if not is_hidden(path.name)]


def _keep(old: Path, folder: Path) -> None:
    """On the same disk, a second name for a file takes no room."""
    folder.mkdir(0o700, exist_ok=True)
    if old.is_dir():
        for inner in old.iterdir():
            _keep(inner, folder / old.name)
        return
    try:
        os.link(old.resolve(), folder / old.name)
    except OSError:
        shutil.copy2(old, folder)


def _set_aside(folder: Path, uploads: list[Path]) -> None:
    folder.mkdir(0o700)
    if not database.is_postgresql():
        connection.close()
        for old in _sqlite_files():
            _keep(old, folder)
    elif not migrating.is_blank():
        writing.back_up(folder / "database.zip", with_uploads=False)
    if (key := settings.DATA_DIR / datadir.KEY_FILE).exists():
        _keep(key, folder)
    for old in uploads:
        _keep(old, folder / "uploads")


@contextmanager
def _sqlite_at(file: Path) -> Iterator[None]:
    """With no write-ahead log: on a full disk, SQLite leaves part of the data in that, and says nothing."""
    connection.close()
    real = dict(connection.settings_dict)
    options = real["OPTIONS"] | {"init_command": "PRAGMA journal_mode=MEMORY; PRAGMA synchronous=OFF"}
    connection.settings_dict.update(NAME=file, OPTIONS=options)
    try:
        yield
    finally:
        connection.close()
        connection.settings_dict.update(real)


def _build_sqlite(backup: Backup, draft: Path) -> None:
    draft.touch(0o600)
    with _sqlite_at(draft):
        loading.load(backup)


def _into_sqlite(backup: Backup, drafts: swapping.Drafts, removals: list[Path]) -> None:
    """Built beside the old file, which need not even be readable."""
    _build_sqlite(backup, draft := drafts.data / datadir.SQLITE_FILE)
    with _sqlite_at(draft), connection.cursor() as cursor:  # afresh, so that it reads what the disk holds
        if (found := cursor.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
            raise DatabaseError(f"the new database did not come out whole ({' '.join(found.split())})")
    own_database.record(drafts.data)
    drafts.write_plan([*_sqlite_files(), *removals], None)


def _into_postgresql(backup: Backup, drafts: swapping.Drafts, removals: list[Path]) -> None:
    with transaction.atomic(), connection.cursor() as cursor:
        migrating.drop_our_tables()
        loading.load(backup)
        own_database.record(drafts.data)
        (number,) = cursor.execute(swapping.TABLE_NUMBER).fetchone()
        drafts.write_plan(removals, swapping.Commit(connection.settings_dict["NAME"], number))


def _draft(backup: Backup, drafts: swapping.Drafts, aside: str, *, with_uploads: bool) -> None:
    drafts.begin()
    replaced = _old_uploads() if with_uploads else []
    if with_uploads:
        backup.unpack_uploads(drafts.uploads)
    if key := backup.manifest.secret_key:
        files.write_text(drafts.data / datadir.KEY_FILE, key)
    if aside:
        _set_aside(drafts.backups / aside, replaced)
    (_into_postgresql if database.is_postgresql() else _into_sqlite)(backup, drafts, replaced)


def _must_be_allowed(*, replace: bool) -> None:
    if settings.DATA_DIR.is_relative_to(settings.MEDIA_ROOT):
        raise BackupError(
            "The data directory lies among the uploads. Give GUIDEPOST_UPLOADS a folder of its own."
        )
    if _server_is_running():
        raise BackupError(f"A server or another program is using {database.describe()}. Stop it first.")
    if database.is_postgresql():
        _must_be_ours_to_replace()
    if _holds_data() and not replace:
        raise BackupError(
            f"There is data in {database.describe()} or its uploads already. "
            "Add --replace to put the backup in its place."
        )


def restore(backup: Backup, *, replace: bool, with_uploads: bool = True) -> Path | None:
    """Returns the folder that keeps what was replaced."""
    drafts, plan = swapping.Drafts(settings.DATA_DIR, settings.MEDIA_ROOT), settings.DATA_DIR / swapping.PLAN
    with_uploads = with_uploads and backup.manifest.upload_names is not None
    with database.exclusively():
        _must_be_allowed(replace=replace)
        # The key of a database that is left behind is worth keeping too.
        aside = writing.name_before("restore") if _holds_data() or own_database.mismatch() else ""
        try:
            _draft(backup, drafts, aside, with_uploads=with_uploads)
        except (OSError, DatabaseError) as error:
            undecided = "The next `guidepost` command finishes the restore, or takes it back."
            outcome = undecided if plan.exists() else "Nothing was changed."
            raise BackupError(f"Cannot restore {backup.path}: {database.cause(error)}. {outcome}") from error
        finally:
            if not plan.exists():
                drafts.clear()
        swapping.finish(settings.DATA_DIR)
        drafts.clear()
    return drafts.backups.with_name(aside) if aside else None

"""Putting a backup in place. A restore that fails changes nothing, and what one replaces is kept."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import DatabaseError, DataError, IntegrityError, connection, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from campaigns.models import Campaign, User
from campaigns.relay import APPLICATION_NAME
from guidepost import database, datadir
from guidepost.backups import writing
from guidepost.backups.layout import BackupError, columns_of
from guidepost.backups.reading import Backup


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
    if settings.MEDIA_ROOT.is_dir() and any(path.is_file() for path in settings.MEDIA_ROOT.rglob("*")):
        return True
    try:
        tables = connection.introspection.table_names()
        return bool(tables) and (User.objects.exists() or Campaign.objects.exists())
    except DatabaseError:
        return True  # damaged, or not ours


def _stored(field: "models.Field[Any, Any]", value: Any) -> Any:
    if value is None and isinstance(field, models.JSONField) and not field.null:
        return connection.ops.adapt_json_value(None, field.encoder)  # JSON's null, not SQL's
    return field.get_db_prep_save(field.to_python(value), connection)


def _insert(backup: Backup, table: str) -> None:
    """Past the ORM, which would send signals and stamp rows with today's date."""
    quote, known = connection.ops.quote_name, columns_of(backup.tables[table])
    fields = [known[name] for name in backup.manifest.tables[table].columns]
    names = ", ".join(quote(str(field.column)) for field in fields)
    statement = f"INSERT INTO {quote(table)} ({names}) VALUES ({', '.join(['%s'] * len(fields))})"
    rows = (list(map(_stored, fields, row)) for row in backup.rows(table))
    with connection.cursor() as cursor:
        while batch := list(islice(rows, 500)):
            cursor.executemany(statement, batch)


def _build(backup: Backup) -> None:
    """In an empty database: the tables as they were, and their rows."""
    executor = MigrationExecutor(connection)
    whole = executor.migration_plan(executor.loader.graph.leaf_nodes(), clean_start=True)
    wanted = set(backup.manifest.migrations)
    executor.migrate([], plan=[step for step in whole if (step[0].app_label, step[0].name) in wanted])
    doing = "its rows"
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            if database.is_postgresql():  # a migration that adds a foreign key leaves it immediate
                cursor.execute("SET CONSTRAINTS ALL DEFERRED")
            for table in backup.tables:  # of whatever a migration put there
                cursor.execute(f"DELETE FROM {connection.ops.quote_name(table)}")
            for doing in backup.tables:
                _insert(backup, doing)
            doing = "its rows"
            connection.check_constraints()
            for statement in connection.ops.sequence_reset_sql(no_style(), list(backup.tables.values())):
                cursor.execute(statement)
    except (DataError, IntegrityError, ValidationError, TypeError, OverflowError) as error:
        raise BackupError(f"Cannot restore {backup.path}: the database refuses {doing}: {error}") from error


@contextmanager
def _sqlite_at(file: Path) -> Iterator[None]:
    connection.close()
    real, connection.settings_dict["NAME"] = connection.settings_dict["NAME"], file
    connection.restoring = True  # type: ignore[attr-defined]
    try:
        yield
    finally:
        connection.close()
        connection.settings_dict["NAME"] = real
        connection.restoring = False  # type: ignore[attr-defined]


def _into_sqlite(backup: Backup, aside: Path | None) -> None:
    """Built beside the old file, which need not even be readable."""
    real = Path(connection.settings_dict["NAME"])
    with tempfile.TemporaryDirectory(dir=real.parent, prefix=".restore-") as folder:
        with _sqlite_at(draft := Path(folder, real.name)):
            _build(backup)
            database.migrate()
        for old in real.parent.glob(f"{real.name}*"):  # with its -wal and -shm
            old.rename(aside / old.name) if aside else old.unlink()
        draft.rename(real)


def _into_postgresql(backup: Backup, aside: Path | None) -> None:
    tables = connection.introspection.table_names()
    if tables and User._meta.db_table not in tables:
        raise BackupError(
            f"Another program has tables in {database.describe()}. Give Guidepost one of its own."
        )
    if aside and tables:
        if database.unknown(loader := MigrationLoader(connection), list(loader.applied_migrations)):
            raise BackupError(
                f"A later release has changed {database.describe()}, so this one cannot keep a copy of it. "
                "Restore into a new, empty database."
            )
        writing.back_up(aside / "database.zip", with_uploads=False)
    with transaction.atomic(), connection.cursor() as cursor:
        for table in tables:
            cursor.execute(f"DROP TABLE {connection.ops.quote_name(table)} CASCADE")
        _build(backup)


def restore(backup: Backup, *, replace: bool) -> Path | None:
    """Returns the folder that keeps what was replaced."""
    if _server_is_running():
        raise BackupError(f"A server or another program is using {database.describe()}. Stop it first.")
    if (occupied := _holds_data()) and not replace:
        raise BackupError(
            f"There is data in {database.describe()} or its uploads already. "
            "Add --replace to put the backup in its place."
        )
    uploads: Path = settings.MEDIA_ROOT
    uploads.mkdir(exist_ok=True)
    aside = writing.spare("restore") if occupied else None
    # Inside the uploads, which may be a disk of their own.
    with tempfile.TemporaryDirectory(dir=uploads, prefix=".restore-") as name:
        backup.unpack_uploads(unpacked := Path(name))
        if aside:
            aside.mkdir()
        try:
            (_into_postgresql if database.is_postgresql() else _into_sqlite)(backup, aside)
        except BaseException:
            if aside and database.is_postgresql():
                (aside / "database.zip").unlink(missing_ok=True)
            if aside:
                with suppress(OSError):
                    aside.rmdir()
            raise
        if backup.manifest.uploads is not None:
            for old in set(uploads.iterdir()) - {unpacked}:
                if aside:
                    (aside / "uploads").mkdir(exist_ok=True)
                    shutil.move(old, aside / "uploads")
                else:
                    shutil.rmtree(old)  # only empty folders
            for new in unpacked.iterdir():
                new.rename(uploads / new.name)
    if key := backup.manifest.secret_key:
        if aside and (old := settings.DATA_DIR / datadir.KEY_FILE).exists():
            shutil.copy(old, aside)
        datadir.keep_secret_key(settings.DATA_DIR, key)
    database.migrate()
    return aside

"""Getting the database ready, for the commands that use it."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import django
from django.conf import settings
from django.core import checks
from django.core.management import call_command
from django.db import DatabaseError, OperationalError, connection
from django.db.migrations.loader import MigrationLoader

MIGRATION_LOCK = 0x6775696465  # any number that no other program uses in this database


def set_up(*, demo: bool = False) -> None:
    """Loads Django, and stops at a bad setting."""
    os.environ["GUIDEPOST_DEMO"], os.environ["GUIDEPOST_DEBUG"] = str(demo), "False"
    django.setup()
    if mistakes := checks.run_checks(tags=["hosting"]):
        sys.exit("\n".join(f"{each.msg} {each.hint}" for each in mistakes))


def is_postgresql() -> bool:
    return connection.vendor == "postgresql"


def describe() -> str:
    if is_postgresql():
        return f"the PostgreSQL database “{connection.settings_dict['NAME']}”"
    return f"the database in {settings.DATA_DIR}"


@contextmanager
def in_use() -> Iterator[None]:
    """Stops with the cause if the database fails."""
    try:
        if is_postgresql():  # the pool would say no more than that it timed out
            with connection.wrap_database_errors:
                connection.Database.connect(**connection.get_connection_params()).close()  # type: ignore[attr-defined]
        yield
    except DatabaseError as error:
        sys.exit(f"Cannot use {describe()}: {str(error).strip().rstrip('.?')}.")
    finally:
        connection.close()


@contextmanager
def snapshot() -> Iterator[None]:
    """One moment of the database. Not `atomic`, which on SQLite would make every writer wait."""
    if connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY" if is_postgresql() else "BEGIN")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def unknown(loader: MigrationLoader, migrations: list[tuple[str, str]]) -> list[str]:
    """Those of a later release."""
    return [f"{app}.{name}" for app, name in migrations if (app, name) not in loader.disk_migrations]


def applied(loader: MigrationLoader) -> list[tuple[str, str]]:
    migrations = sorted(loader.applied_migrations)
    if later := unknown(loader, migrations):
        raise OperationalError(
            f"a later release has changed it ({later[0]}). Upgrade Guidepost, or restore a backup"
        )
    return migrations


def migrate() -> None:
    with connection.cursor() as cursor:
        if is_postgresql():  # several machines may start at once
            cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        applied(MigrationLoader(connection))
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
        if is_postgresql():
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])

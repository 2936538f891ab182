"""Getting the database ready, for the commands that use it."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import django
from django.conf import settings
from django.core import checks
from django.core.management import call_command
from django.db import DatabaseError, OperationalError, connection
from django.db.migrations.loader import MigrationLoader

from guidepost.hosting import datadir
from guidepost.hosting.backups import swapping


def set_up(*, demo: bool = False) -> None:
    """Loads Django, and stops at a bad setting. Whatever the process creates from here on is private."""
    os.environ["GUIDEPOST_DEMO"], os.environ["GUIDEPOST_DEBUG"] = str(demo), "False"
    os.umask(0o077)
    django.setup()
    if mistakes := checks.run_checks(tags=["hosting"]):
        sys.exit("\n".join(f"{each.msg} {each.hint}" for each in mistakes))


def is_postgresql() -> bool:
    return connection.vendor == "postgresql"


def describe() -> str:
    if is_postgresql():
        return f"the PostgreSQL database “{connection.settings_dict['NAME']}”"
    return f"the database in {settings.DATA_DIR}"


def cause(error: Exception) -> str:
    """To go inside a sentence."""
    return str(getattr(error, "strerror", None) or error).strip().rstrip(".?")


@contextmanager
def in_use() -> Iterator[None]:
    """Stops with the cause if the database fails."""
    try:
        if is_postgresql():  # the pool would say no more than that it timed out
            with connection.wrap_database_errors:
                connection.Database.connect(**connection.get_connection_params()).close()  # type: ignore[attr-defined]
        yield
    except DatabaseError as error:
        sys.exit(f"Cannot use {describe()}: {cause(error)}.")
    finally:
        connection.close()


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


def has_rows(*tables: str) -> bool:
    """Past the ORM, as the database may have another release's shape, or none."""
    with connection.cursor() as cursor:
        return any(
            cursor.execute(f"SELECT 1 FROM {connection.ops.quote_name(table)} LIMIT 1").fetchone()
            for table in set(tables) & set(connection.introspection.table_names())
        )


def _has_been_restored() -> bool:
    """Since this process read its settings."""
    key = os.environ.get("GUIDEPOST_SECRET_KEY", "").strip() or datadir.secret_key(settings.DATA_DIR)
    return key != settings.SECRET_KEY or (settings.DATA_DIR / swapping.PLAN).exists()


@contextmanager
def exclusively() -> Iterator[None]:
    """Commands that change the database's shape take turns."""
    with datadir.locked(settings.DATA_DIR):
        if _has_been_restored():
            sys.exit("A backup was restored while this command was starting. Run it again.")
        if not is_postgresql():
            yield
            return
        with connection.cursor() as cursor:  # other machines have data directories of their own
            cursor.execute("SELECT pg_advisory_lock(%s)", [swapping.POSTGRESQL_LOCK])
            try:
                yield
            finally:
                with suppress(DatabaseError):  # a connection that is lost holds no lock
                    cursor.execute("SELECT pg_advisory_unlock(%s)", [swapping.POSTGRESQL_LOCK])


def migrate() -> None:
    """Creates the database, or upgrades it."""
    call_command("migrate", verbosity=0, interactive=False, skip_checks=True)

"""Changing the database's shape, all at once or not at all."""

import sys
from typing import Any

from django.core.management import call_command
from django.core.management.commands import migrate
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from guidepost.hosting import database, own_database
from guidepost.hosting.backups.layout import all_tables_at

RECORD = MigrationRecorder.Migration._meta.db_table


class Migrate(migrate.Command):
    """Django's, in one transaction. Left alone, it commits new tables before its record of them."""

    def handle(self, *args: Any, **options: Any) -> None:
        # SQLite changes a table only with its foreign keys off, and cannot turn them off in a transaction.
        with connection.constraint_checks_disabled(), transaction.atomic():
            super().handle(*args, **options)

    def migration_progress_callback(self, action: str, migration: Any = None, fake: bool = False) -> None:
        self.settle(action)
        super().migration_progress_callback(action, migration, fake)

    @staticmethod
    def settle(action: str, *args: Any) -> None:
        """PostgreSQL alters no table while an earlier migration's rows in it wait to be checked."""
        if action.endswith("apply_success") and database.is_postgresql():
            connection.check_constraints()


def apply_all() -> None:
    call_command(Migrate(), verbosity=0, interactive=False, skip_checks=True)


def is_behind() -> bool:
    loader = MigrationLoader(connection)
    return not set(loader.graph.nodes) <= set(database.applied(loader))


def _our_tables() -> set[str]:
    """Those that are there, by the names that they have at the applied migrations or at the latest."""
    if not (present := set(connection.introspection.table_names())):
        return present
    loader = MigrationLoader(connection)
    applied = [key for key in loader.applied_migrations if key in loader.graph.nodes]
    return present & {RECORD, *all_tables_at(loader, applied), *connection.introspection.django_table_names()}


def is_blank() -> bool:
    """There is no row in any table of ours. A first migration that ended has left some."""
    return not database.has_rows("django_content_type") and not database.has_rows(*_our_tables() - {RECORD})


def drop_our_tables() -> None:
    """With no CASCADE, which would take other programs' views and constraints along."""
    names = [connection.ops.quote_name(table) for table in _our_tables()]
    with connection.constraint_checks_disabled(), transaction.atomic(), connection.cursor() as cursor:
        # PostgreSQL drops tables that name each other only together, and SQLite drops one at a time.
        for together in [", ".join(names)] if names and database.is_postgresql() else names:
            cursor.execute(f"DROP TABLE {together}")


def open_as_it_is() -> None:
    """Creates the database if there is none, but never upgrades it: an older server may be using it."""
    with database.exclusively():
        own_database.must_match()
        if not is_behind():
            return
        if not is_blank():
            sys.exit(
                f"This release has yet to upgrade {database.describe()}. Stop the server, start it again "
                "with this release (or run `guidepost migrate`), and then repeat this command."
            )
        database.migrate()

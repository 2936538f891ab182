"""Filling an empty database from a backup."""

from itertools import islice
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, models, transaction
from django.db.migrations.executor import MigrationExecutor

from campaigns.absence import deadlines
from campaigns.outbox import channels
from guidepost.hosting import database, migrating
from guidepost.hosting.backups.layout import BackupError, columns_of
from guidepost.hosting.backups.reading import Backup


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


def load(backup: Backup) -> None:
    """Makes the tables as they were, adds their rows, and migrates on from there."""
    executor = MigrationExecutor(connection, migrating.Migrate.settle)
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
    migrating.apply_all()
    channels.hold_after_restore()
    deadlines.restart_after_restore()

"""Goes through a table of any length, holding one batch of its rows at a time."""

import json
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from django.db import connection, transaction
from django.db.models import QuerySet

Json = dict[str, Any]
BATCH = 200


def batches(rows: QuerySet[Any], *columns: str) -> Iterator[list[Json]]:
    """In order, with no cursor left open while they are written."""
    last = 0
    while batch := list(rows.filter(pk__gt=last).order_by("pk").values("pk", *columns)[:BATCH]):
        yield batch
        last = batch[-1]["pk"]


def rewrite(rows: QuerySet[Any], columns: Iterable[str], new_values: Callable[[Json], Json]) -> None:
    """Writes the JSON columns that change. Past the ORM, which would take longer than all the rest."""
    quote, table = connection.ops.quote_name, rows.model._meta.db_table
    for batch in batches(rows, *columns):
        changed: dict[str, list[tuple[str, int]]] = {}
        for row in batch:
            for name, value in new_values(row).items():
                if value != row[name]:
                    changed.setdefault(name, []).append((json.dumps(value), row["pk"]))
        for name, values in changed.items():
            with transaction.atomic(), connection.cursor() as cursor:
                cursor.executemany(f"UPDATE {quote(table)} SET {quote(name)} = %s WHERE id = %s", values)

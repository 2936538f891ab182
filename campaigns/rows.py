"""Reads the rows that every page and command needs, from several tables, in one query."""

from collections import defaultdict
from datetime import UTC, datetime
from functools import cache
from typing import Any

import msgspec
from django.db import connection, models
from django.db.models.functions import Cast, JSONArray

from campaigns import prepared

Rows = dict[type[models.Model], list[Any]]

CAMPAIGN, FIGHT = prepared.number("campaign"), prepared.text("fight")


def _time(written: str) -> datetime:
    time = datetime.fromisoformat(written)
    return time if time.tzinfo else time.replace(tzinfo=UTC)


# Where SQLite's JSON and PostgreSQL's differ.
_READERS: dict[type, Any] = {models.BooleanField: bool, models.DateTimeField: _time}


class _Part:
    """One table's share. A row travels as its id, its JSON column if any, and an array of the rest."""

    def __init__(self, wanted: models.QuerySet[Any]) -> None:
        self.wanted, self.model = wanted, wanted.model
        fields = self.model._meta.concrete_fields
        self.names = [field.attname for field in fields]
        self.json = next((field.attname for field in fields if isinstance(field, models.JSONField)), "")
        self.readers = [
            (n, _READERS[type(field)]) for n, field in enumerate(fields) if type(field) in _READERS
        ]

    def select(self, number: int) -> Any:
        rest = JSONArray(*(name for name in self.names if name != self.json))
        texts = (Cast(each, models.TextField()) for each in (self.json or models.Value(""), rest))
        return self.wanted.values_list(models.Value(number), "id", *texts)

    def row(self, json: str, rest: str) -> Any:
        values = msgspec.json.decode(rest)
        if self.json:
            values.insert(self.names.index(self.json), msgspec.json.decode(json))
        for index, reader in self.readers:
            if values[index] is not None:
                values[index] = reader(values[index])
        return self.model.from_db(connection.alias, self.names, values)


_parts: list[_Part] = []


def include(*wanted: models.QuerySet[Any]) -> None:
    """Each is filtered by CAMPAIGN, and perhaps by FIGHT."""
    _parts.extend(map(_Part, wanted))
    _query.cache_clear()


@cache
def _query() -> prepared.Values:
    first, *rest = (part.select(number) for number, part in enumerate(_parts))
    return prepared.Values(first.union(*rest, all=True))


def read(campaign_id: int, fight: str | None) -> Rows:
    """Each model's rows, oldest first."""
    rows: Rows = defaultdict(list)
    for number, _, json, rest in sorted(_query()(campaign=campaign_id, fight=fight or "")):
        rows[_parts[number].model].append(_parts[number].row(json, rest))
    return rows

"""Reads the rows that every page and command needs, from several tables, in one query.

Django takes longer to build a small query than the database takes to answer it. So this one is built once,
with places left for the campaign and the fight.
"""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import msgspec
from django.db import connection, models
from django.db.models.expressions import RawSQL
from django.db.models.functions import Cast, JSONArray

Rows = dict[type[models.Model], list[Any]]

_CAMPAIGN, _FIGHT = "<campaign>", "<fight>"
CAMPAIGN = RawSQL("%s", [_CAMPAIGN], models.BigIntegerField())
FIGHT = RawSQL("%s", [_FIGHT], models.CharField())


@dataclass
class _Part:
    """One table's share. Each row travels as its id, a JSON array of its columns, and its `state`."""

    wanted: models.QuerySet[Any]

    @cached_property
    def fields(self) -> list[Any]:
        """Times are left deferred, since each database has its own way to write them in JSON."""
        every = self.wanted.model._meta.concrete_fields
        return [field for field in every if not isinstance(field, models.DateTimeField)]

    @cached_property
    def columns(self) -> list[str]:
        return [field.attname for field in self.fields if field.name != "state"]

    @cached_property
    def flags(self) -> list[str]:
        return [field.attname for field in self.fields if isinstance(field, models.BooleanField)]

    def select(self, number: int) -> models.QuerySet[Any]:
        state = "state" if len(self.columns) < len(self.fields) else models.Value("null")
        texts = (Cast(each, models.TextField()) for each in (JSONArray(*self.columns), state))
        return self.wanted.values_list(models.Value(number), "id", *texts)

    def row(self, columns: str, state: str) -> Any:
        values = dict(zip(self.columns, msgspec.json.decode(columns), strict=True))
        values |= {name: bool(values[name]) for name in self.flags}  # SQLite has only 0 and 1
        values["state"] = msgspec.json.decode(state)
        names = [field.attname for field in self.fields]
        return self.wanted.model.from_db(connection.alias, names, [values[name] for name in names])


_parts: list[_Part] = []


def include(*wanted: models.QuerySet[Any]) -> None:
    """Each is filtered by CAMPAIGN, and perhaps by FIGHT."""
    _parts.extend(map(_Part, wanted))
    _statement.cache_clear()


@cache
def _statement() -> tuple[str, tuple[Any, ...]]:
    first, *rest = (part.select(number) for number, part in enumerate(_parts))
    return first.union(*rest, all=True).query.sql_with_params()


def read(campaign_id: int, fight: str | None) -> Rows:
    """Each model's rows, oldest first."""
    sql, params = _statement()
    given: dict[str, Any] = {_CAMPAIGN: campaign_id, _FIGHT: fight or ""}
    rows: Rows = defaultdict(list)
    with connection.cursor() as cursor:
        cursor.execute(sql, [given.get(each, each) for each in params])
        for number, _, columns, state in sorted(cursor.fetchall()):
            rows[_parts[number].wanted.model].append(_parts[number].row(columns, state))
    return rows

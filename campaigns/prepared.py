"""Queries that every page makes, built once.

Django takes several times longer to build a small query than the database takes to answer it. Only the SQL is
kept, never an answer.
"""

from dataclasses import dataclass
from typing import Any

from django.db import connection
from django.db.models import BigIntegerField, CharField, QuerySet
from django.db.models.expressions import RawSQL


@dataclass(frozen=True)
class _Blank:
    name: str


def number(name: str) -> Any:
    """Stands in a filter for a number that is given, by this name, each time."""
    return RawSQL("%s", [_Blank(name)], BigIntegerField())


def text(name: str) -> Any:
    return RawSQL("%s", [_Blank(name)], CharField())


class Prepared:
    def __init__(self, queryset: QuerySet[Any]) -> None:
        self.model = queryset.model
        self.sql, self.params = queryset.query.sql_with_params()

    def _filled(self, given: dict[str, Any]) -> list[Any]:
        return [given[each.name] if isinstance(each, _Blank) else each for each in self.params]

    def values(self, **given: Any) -> list[tuple[Any, ...]]:
        """As the database gives them, so only numbers and text are the same on each."""
        with connection.cursor() as cursor:
            cursor.execute(self.sql, self._filled(given))
            return list(cursor.fetchall())

    def objects(self, **given: Any) -> list[Any]:
        return list(self.model.objects.raw(self.sql, self._filled(given)))

"""Queries that every page or command makes, built once.

Django takes several times longer to build a small query than the database takes to answer it. Only the SQL is
kept, never an answer.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.db import connection
from django.db.models import BigIntegerField, CharField, Model, QuerySet
from django.db.models.expressions import RawSQL

M = TypeVar("M", bound=Model)


@dataclass(frozen=True)
class _Blank:
    name: str


def number(name: str) -> Any:
    """Stands in a filter for a number that is given, by this name, each time."""
    return RawSQL("%s", [_Blank(name)], BigIntegerField())


def text(name: str) -> Any:
    return RawSQL("%s", [_Blank(name)], CharField())


class Values:
    """Rows as the database gives them, so only numbers and text are the same on each."""

    def __init__(self, queryset: QuerySet[Any]) -> None:
        self.sql, self.params = queryset.query.sql_with_params()

    def __call__(self, **given: Any) -> list[tuple[Any, ...]]:
        params = [given[each.name] if isinstance(each, _Blank) else each for each in self.params]
        with connection.cursor() as cursor:
            cursor.execute(self.sql, params)
            return list(cursor.fetchall())


class _Reader:
    """Makes one model's instance from its run of a row's columns."""

    def __init__(self, model: type[Model], defer: tuple[str, ...] = ()) -> None:
        self.model = model
        fields = [field for field in model._meta.concrete_fields if field.name not in defer]
        self.names = [field.attname for field in fields]
        self.converters = [
            (index, convert, column)
            for index, column in enumerate(field.cached_col for field in fields)
            for convert in connection.ops.get_db_converters(column) + column.get_db_converters(connection)
        ]

    def read(self, columns: Iterator[Any]) -> Any:
        values = [next(columns) for _ in self.names]
        for index, convert, column in self.converters:
            values[index] = convert(values[index], column, connection)
        return self.model.from_db(connection.alias, self.names, values)


class Objects(Generic[M]):
    """Instances, with annotations as Values gives them. `related` follows keys that cannot be null."""

    def __init__(self, queryset: QuerySet[M], *related: str, defer: tuple[str, ...] = ()) -> None:
        self.own = _Reader(queryset.model, defer)
        self.related = {name: _Reader(getattr(queryset.model, name).field.related_model) for name in related}
        theirs = (f"{key}__{name}" for key, reader in self.related.items() for name in reader.names)
        self.annotations = list(queryset.query.annotation_select)
        self.rows = Values(queryset.values_list(*self.own.names, *theirs, *self.annotations))

    def _read(self, columns: Iterator[Any]) -> M:
        instance: M = self.own.read(columns)
        for name, reader in self.related.items():
            setattr(instance, name, reader.read(columns))
        vars(instance).update(zip(self.annotations, columns, strict=True))
        return instance

    def __call__(self, **given: Any) -> list[M]:
        return [self._read(iter(row)) for row in self.rows(**given)]

    def first(self, **given: Any) -> M | None:
        return next(iter(self(**given)), None)

"""Queries that every page or command makes, built once.

Django takes several times longer to build a small query than the database takes to answer it. Only the SQL is
kept, never an answer.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, Generic, TypeVar

from django.db import connection
from django.db.models import BigIntegerField, CharField, Model, QuerySet
from django.db.models.expressions import RawSQL
from django.db.models.sql import UpdateQuery

M = TypeVar("M", bound=Model)


@dataclass(frozen=True)
class _Blank:
    name: str


def number(name: str) -> Any:
    """Stands in a filter for a number that is given, by this name, each time."""
    return RawSQL("%s", [_Blank(name)], BigIntegerField())


def text(name: str) -> Any:
    return RawSQL("%s", [_Blank(name)], CharField())


def _filled(params: Iterable[Any], given: dict[str, Any]) -> list[Any]:
    return [given[each.name] if isinstance(each, _Blank) else each for each in params]


class Values:
    """Rows as the database gives them, so only numbers and text are the same on each."""

    def __init__(self, queryset: QuerySet[Any]) -> None:
        self.sql, self.params = queryset.query.sql_with_params()

    def __call__(self, **given: Any) -> list[tuple[Any, ...]]:
        with connection.cursor() as cursor:
            cursor.execute(self.sql, _filled(self.params, given))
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


@cache
def _update(model: type[Model], where: tuple[str, ...], names: tuple[str, ...]) -> tuple[str, Any]:
    query: Any = model._base_manager.filter(**{name: text(f"where {name}") for name in where}).query
    query = query.chain(UpdateQuery)
    query.add_update_values({name: text(name) for name in names})
    return query.sql_with_params()  # type: ignore[no-any-return]


def update(model: type[Model], values: dict[str, Any], **where: int | str) -> int:
    """As `model.objects.filter(**where).update(**values)`, for plain values."""
    sql, params = _update(model, tuple(where), tuple(values))
    field: Any = model._meta.get_field
    given = {name: field(name).get_db_prep_save(value, connection) for name, value in values.items()}
    given |= {f"where {name}": value for name, value in where.items()}
    with connection.cursor() as cursor:
        cursor.execute(sql, _filled(params, given))
        return int(cursor.rowcount)

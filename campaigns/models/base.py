"""What the models of several apps share."""

import secrets
from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any, ClassVar, TypeVar

from django.conf import settings
from django.core.validators import RegexValidator
from django.db import models
from django.db.models.functions import Coalesce
from django.utils import timezone

from campaigns import upgrades
from rules.core.records import Record

Row = TypeVar("Row", bound=models.Model)
KEPT_DELETED = timedelta(days=30)


def new_key() -> str:
    return secrets.token_hex(5)


def new_token() -> str:
    return secrets.token_urlsafe(18)


def in_demo() -> bool:
    return bool(settings.DEMO)


def current_schema() -> int:
    return upgrades.SCHEMA


def by_id(rows: Iterable[Row]) -> list[Row]:
    """For a few rows that every request reads. `order_by` makes such a query half as dear again."""
    return sorted(rows, key=lambda row: row.pk)


class Versioned(models.Model):
    schema = models.PositiveSmallIntegerField(default=current_schema, editable=False)

    class Meta:
        abstract = True


class Restorable(models.Model):
    """A row whose deletion can be reversed for a while."""

    deleted = models.DateTimeField(null=True, blank=True, help_text="It can be restored for 30 days.")

    class Meta:
        abstract = True

    @property
    def restorable_until(self) -> datetime | None:
        return self.deleted + KEPT_DELETED if self.deleted else None

    @property
    def restorable(self) -> bool:
        return self.deleted is not None and timezone.now() < self.deleted + KEPT_DELETED


def deleted_since(is_deleted: bool) -> object:
    """For a row's `deleted`, as the rules, which have no clock, delete or restore its record."""
    return Coalesce("deleted", models.Value(timezone.now())) if is_deleted else None


class Keyed(models.Model):
    """A row that the rules know by a key. Keys are random, so that a gap in them gives no secret away."""

    key = models.CharField(
        max_length=32, default=new_key, editable=False, validators=[RegexValidator(r"^\w+$")]
    )

    class Meta:
        abstract = True


class RecordRow(Keyed, Versioned):
    """One record of the rules: COLUMNS are common to all systems, and `state` holds the rest."""

    COLUMNS: ClassVar[tuple[str, ...]] = ()

    state = models.JSONField(default=dict, blank=True, help_text="What differs by system.")

    class Meta:
        abstract = True

    def record(self) -> Record:
        return dict(self.state) | {name: getattr(self, name) for name in self.COLUMNS}

    @classmethod
    def values_of(cls, record: Record) -> dict[str, Any]:
        state = {name: value for name, value in record.items() if name not in cls.COLUMNS}
        return {name: record[name] for name in cls.COLUMNS if name in record} | {"state": state}

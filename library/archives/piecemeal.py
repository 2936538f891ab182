"""Storing and deleting a whole campaign in short transactions, as SQLite has one writer at a time.

A campaign that is being imported counts as deleted long ago, so no page shows it and nobody can restore it.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from typing import Any

from django.db import connection, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from campaigns.models import Campaign, User
from campaigns.models.base import new_key
from campaigns.pictures import uploads
from library.archives.parts import PARTS

ROWS, BYTES = 200, 250_000  # in one transaction
UNFINISHED = datetime(1970, 1, 1, tzinfo=UTC)
LONGEST_IMPORT = timedelta(hours=12)  # after which it must have been killed


def being_imported() -> Q:
    return Q(deleted=UNFINISHED, created__gt=timezone.now() - LONGEST_IMPORT)


@contextmanager
def briefly() -> Iterator[None]:
    """A transaction, then a pause as long. SQLite keeps no queue: a waiting writer tries now and then."""
    with transaction.atomic():
        start = time.monotonic()
        yield
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep(time.monotonic() - start)


def stand_in(campaign: Campaign, name: str) -> User:
    """A guest whose username names the campaign, so that it can be found if the import never ends."""
    guest = User.new_guest(name)
    guest.username = f"{_prefix(campaign)}{new_key()}"
    User.objects.filter(pk=guest.pk).update(username=guest.username)
    return guest


def _prefix(campaign: Campaign) -> str:
    return f"guest-{campaign.pk}-"


def delete(rows: QuerySet[Any]) -> None:
    while batch := list(rows.order_by().values_list("pk", flat=True)[:ROWS]):
        with briefly():
            rows.filter(pk__in=batch).delete()


def remove(campaign: Campaign) -> None:
    """Its own row goes last, so that a removal which was cut short is taken up again."""
    uploads.delete_all(campaign.pk)
    for part in reversed(PARTS):
        delete(part.rows(campaign))
    if campaign.deleted == UNFINISHED:
        delete(User.objects.filter(is_guest=True, username__startswith=_prefix(campaign)))
    campaign.delete()

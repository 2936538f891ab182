"""A campaign as a zip. Rows are written a few at a time, so its size does not matter."""

from collections.abc import Iterator
from functools import partial
from importlib import metadata
from itertools import islice
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import msgspec
from django.db.models import F
from django.utils import timezone

from campaigns.chat import reading
from campaigns.members.seats import Seat
from campaigns.models import Campaign, ChatLine, Entry, Membership, User
from campaigns.pictures import uploads
from campaigns.play import undo
from campaigns.transactions import one_moment
from library.archives.parts import PARTS, PEOPLE, SETTINGS, Part
from rules.text import documents
from rules.text.documents import Document

MANIFEST = "guidepost.json"
BATCH = 200
FILE_BYTES = 1_000_000  # a file of rows ends with the first row that takes it past this


class People:
    """Numbers the members, then anyone else who has left a mark."""

    def __init__(self, campaign: Campaign) -> None:
        self.listed: list[Document] = []
        self._users: dict[int, int] = {}
        self._members: dict[int, int] = {}
        for member in PEOPLE.rows(campaign).select_related("user"):
            seat = {column.name: getattr(member, column.name) for column in PEOPLE.columns}
            self._members[member.pk] = self._add(member.user, seat)

    def _add(self, user: User, seat: Document | None) -> int:
        number = self._users[user.pk] = len(self.listed) + 1
        self.listed.append({"number": number, "name": str(user), "seat": seat})
        return number

    def of(self, model: Any, pk: int | None) -> int | None:
        if model is Membership or pk is None:
            return self._members.get(pk or 0)
        if pk not in self._users and (user := User.objects.filter(pk=pk).first()):
            self._add(user, None)
        return self._users.get(pk)


def _lookup(column: Any) -> str:
    by_key = column.is_relation and column.related_model not in (User, Membership)
    return f"{column.name}__key" if by_key else str(column.name)


def _rows(part: Part, seat: Seat, people: People) -> Iterator[Document]:
    single = {column.name: _lookup(column) for column in part.columns if not column.many_to_many}
    own = reading.readable(seat).order_by("pk") if part.model is ChatLine else part.rows(seat.campaign)
    found = own.values_list("pk", *single.values()).iterator(BATCH)
    while batch := list(islice(found, BATCH)):
        rows = {pk: dict(zip(single, values, strict=True)) for pk, *values in batch}
        for column in (column for column in part.columns if column.many_to_many):
            for row in rows.values():
                row[column.name] = []
            linked = part.model.objects.filter(pk__in=rows, **{f"{column.name}__isnull": False})
            for pk, value in linked.order_by(F(f"{column.name}__pk")).values_list("pk", _lookup(column)):
                rows[pk][column.name].append(value)
        for column in (column for column in part.columns if column.related_model in (User, Membership)):
            number = partial(people.of, column.related_model)
            for row in rows.values():
                value = row[column.name]
                row[column.name] = list(map(number, value)) if column.many_to_many else number(value)
        for row in rows.values():
            if part.model is Entry:
                undo.renumber_people(row["for_redo"], people.of)
            yield row


def _write_part(archive: ZipFile, name: str, rows: Iterator[Document], named: set[str]) -> int:
    """Returns how many rows there were, and adds the pictures that they name to `named`."""
    total = files = 0
    while True:
        chunk, size = [], 0
        for row in rows:
            chunk.append(msgspec.Raw(encoded := msgspec.json.encode(row, order="sorted")))
            named.update(uploads.NAME.findall(encoded.decode()))
            if (size := size + len(encoded)) > FILE_BYTES:
                break
        if not chunk:
            return total
        total, files = total + len(chunk), files + 1
        archive.writestr(f"{name}/{files:04}.json", documents.encode(documents.ROWS, rows=chunk))


def _write_pictures(archive: ZipFile, campaign: Campaign, named: set[str]) -> int:
    """Returns how many. The history names replaced ones, which an undo can bring back."""
    written = 0
    for name in sorted(named.intersection(uploads.stored(campaign.pk))):
        if data := uploads.read(campaign.pk, name):
            archive.writestr(f"pictures/{name}.webp", data, ZIP_STORED)
            written += 1
    return written


def export(campaign: Campaign, file: IO[bytes], exporter: Seat | None = None) -> None:
    """One moment of the campaign, while its people play on. Of whispers it holds only the exporter's."""
    seat = exporter or Seat.of_onlooker(campaign)
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        with one_moment():
            people = People(campaign)
            settings = next(_rows(SETTINGS, seat, people))
            named = set(uploads.NAME.findall(repr(settings)))
            counts = {
                part.name: _write_part(archive, part.name, _rows(part, seat, people), named) for part in PARTS
            }
        manifest = documents.encode(
            documents.CAMPAIGN,
            release=metadata.version("guidepost"),
            exported=timezone.now(),
            campaign=settings,
            people=people.listed,
            rows=counts,
            pictures=_write_pictures(archive, campaign, named),
        )
        archive.writestr(MANIFEST, manifest)

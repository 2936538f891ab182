"""A campaign from its zip: all of it, or nothing."""

import shutil
import tempfile
from collections import defaultdict
from datetime import datetime
from pathlib import Path
from typing import IO, Annotated, Any

import msgspec
from django.core.exceptions import ValidationError
from django.core.files.storage import default_storage
from django.db import DataError, IntegrityError, models, transaction
from django.db.models import Max

from campaigns import pictures, undo
from campaigns.models import Campaign, Entry, Membership, User
from campaigns.models.base import new_token
from campaigns.models.campaigns import CAMPAIGN_NAME_LENGTH, Role
from guidepost.archives import checking
from guidepost.archives.documents import Document, about, must_be_readable
from guidepost.archives.exporting import MANIFEST
from guidepost.archives.parts import PARTS, PEOPLE, SETTINGS, Part
from guidepost.archives.unpacking import Archive, Person
from journal.models import JournalPage
from rules import namesakes
from rules.refusal import Refusal, require
from rules.scene import NAME_LENGTH

_TYPES: dict[type, Any] = {
    models.BooleanField: bool,
    models.IntegerField: Annotated[int, msgspec.Meta(ge=-(2**30), le=2**30)],  # leaves room to count on
    models.DateTimeField: Annotated[datetime, msgspec.Meta(tz=True)],
    models.CharField: str,
    models.TextField: str,
    models.JSONField: dict[str, Any] | list[Any],
}
# SQLite would take what PostgreSQL cannot hold.
_SMALL = Annotated[int, msgspec.Meta(ge=-(2**15), lt=2**15)]


def _value(column: Any, given: Any) -> Any:
    small = isinstance(column, models.SmallIntegerField)
    kind = _SMALL if small else next(kind for base, kind in _TYPES.items() if isinstance(column, base))
    if given is None and column.null:
        return None
    value = msgspec.convert(given, kind)
    require(not isinstance(value, datetime) or 1970 <= value.year < 9000, "that date is out of range")
    try:
        # What our own code stores is not held to `blank`, which is a rule for forms.
        return value if value in column.empty_values and not column.choices else column.clean(value, None)
    except ValidationError as error:
        raise Refusal(" ".join(error.messages)) from error


def _name_of_its_own(name: str, guide: User | None) -> str:
    """An account learns nothing of the names of other people's campaigns."""
    known = Campaign.objects.filter(deleted=None, **{"memberships__user": guide} if guide else {})
    return namesakes.distinct(name, known.values_list("name", flat=True), "imported", CAMPAIGN_NAME_LENGTH)


class Importer:
    def __init__(self, archive: Archive) -> None:
        self.archive = archive
        self.ids: dict[Any, dict[object, int]] = defaultdict(dict)  # by model: each key's or number's row

    def _id_of(self, model: Any, given: Any) -> int:
        found = self.ids[model].get(given) if isinstance(given, str | int) else None
        if found is None:
            raise Refusal(f"there is no {model._meta.verbose_name} “{str(given)[:40]}”")
        return found

    def _row(self, part: Part, given: Document, **fixed: Any) -> Any:
        must_be_readable(given)
        columns = {column.name: column for column in part.columns}
        unknown = sorted(set(given) - set(columns))
        require(not unknown, f"there is no field “{''.join(unknown[:1])}”")
        row = part.model(**fixed)
        for name, column in columns.items():
            with about(f"“{name}”"):
                if name not in given:  # so that a field can be added without a new version
                    require(column.has_default() or column.blank or column.null, "it is missing")
                elif column.many_to_many:
                    listed = msgspec.convert(given[name], list[str | int])
                    given[name] = list(
                        dict.fromkeys(self._id_of(column.related_model, each) for each in listed)
                    )
                elif column.is_relation:
                    empty = given[name] is None and column.null
                    setattr(
                        row, column.attname, None if empty else self._id_of(column.related_model, given[name])
                    )
                else:
                    setattr(row, name, _value(column, given[name]))
        return row

    def _seat(self, campaign: Campaign, person: Person, guide: User | None) -> None:
        require(person.number not in self.ids[User], "two people have that number")
        seat = self._row(PEOPLE, person.seat, campaign=campaign) if person.seat is not None else None
        taken = guide if seat and seat.role == Role.GUIDE else None
        user = taken or User.new_guest(person.name[:NAME_LENGTH])
        self.ids[User][person.number] = user.pk
        if seat:
            seat.user, seat.claim_token = user, "" if taken else new_token()
            seat.save()
            self.ids[Membership][person.number] = seat.pk

    def _people(self, campaign: Campaign, guide: User | None) -> None:
        people = self.archive.manifest.people
        guides = [person for person in people if person.seat and person.seat.get("role") == Role.GUIDE]
        require(len(guides) <= 1, f"{MANIFEST}: a campaign has one Guide, and the others are co-Guides.")
        if not guides:
            people = [
                *people,
                Person(min((each.number for each in people), default=1) - 1, "Guide", {"role": "guide"}),
            ]
        for person in people:
            with about(f"{MANIFEST}, person {person.number}"):
                self._seat(campaign, person, guide)

    def _store(self, part: Part, campaign: Campaign, path: str, given: list[Document]) -> None:
        rows, fixed = [], {"campaign": campaign} if part.owner == "campaign" else {}
        for number, each in enumerate(given, 1):
            with about(f"{path}, row {number}"):
                rows.append(row := self._row(part, each, **fixed))
                checking.row(campaign, row)
                if isinstance(row, Entry):
                    undo.renumber_people(row.for_redo, lambda model, number: self.ids[model].get(number))
        try:
            if part.model is JournalPage:
                for row in rows:
                    row.save()  # which works out what is searched
            else:
                part.model.objects.bulk_create(rows, batch_size=500)
        except (IntegrityError, DataError) as error:
            raise Refusal(f"{path} breaks a rule of the database: {str(error).splitlines()[0]}.") from error
        if "key" in part.fields.split():
            self.ids[part.model] |= {row.key: row.pk for row in rows}
        for column in (column for column in part.columns if column.many_to_many):
            through, mine, theirs = (
                column.remote_field.through,
                column.m2m_column_name(),
                column.m2m_reverse_name(),
            )
            pairs = (
                (row.pk, pk)
                for row, each in zip(rows, given, strict=True)
                for pk in each.get(column.name, ())
            )
            through.objects.bulk_create([through(**{mine: a, theirs: b}) for a, b in pairs], batch_size=500)

    def campaign(self, guide: User | None) -> Campaign:
        with about(f"{MANIFEST}, campaign"):
            campaign: Campaign = self._row(SETTINGS, self.archive.manifest.campaign)
            checking.row(campaign, campaign)
        campaign.name = _name_of_its_own(campaign.name, guide)
        campaign.save()
        self._people(campaign, guide)
        for part in PARTS:
            for path, rows in self.archive.rows(part.name):
                self._store(part, campaign, path, rows)
        checking.whole(campaign)
        campaign.invites.create()
        undone = campaign.entries.aggregate(last=Max("undone"))["last"] or 0
        Campaign.objects.filter(pk=campaign.pk).update(revision=max(undone, campaign.redo_floor) + 1)
        campaign.refresh_from_db()
        return campaign


def import_campaign(file: IO[bytes], guide: User | None) -> Campaign:
    """`guide` takes the Guide's seat. Every other seat waits to be claimed."""
    archive = Archive(file)
    with tempfile.TemporaryDirectory() as scratch:
        # Before the transaction, which on SQLite holds up every table.
        for name, data in archive.pictures():
            with about(f"pictures/{name}"):
                Path(scratch, name).write_bytes(pictures.recoded(data))
        folder = None
        try:
            with transaction.atomic():
                campaign = Importer(archive).campaign(guide)
                folder = Path(default_storage.path(str(campaign.pk)))
                shutil.copytree(scratch, folder, dirs_exist_ok=True)
        except BaseException:
            if folder:
                shutil.rmtree(folder, ignore_errors=True)
            raise
    return campaign

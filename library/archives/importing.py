"""A campaign from its zip: all of it, or nothing. It is stored piecemeal, and appears once it is whole."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from typing import IO, Annotated, Any, NamedTuple

import msgspec
from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.db import DatabaseError, DataError, IntegrityError, models, transaction
from django.db.models import Max
from django.utils import timezone

from campaigns import upgrades
from campaigns.models import Campaign, Entry, Membership, User
from campaigns.models.base import new_token
from campaigns.models.campaigns import CAMPAIGN_NAME_LENGTH, Role
from campaigns.pictures import disk, uploads
from campaigns.play import undo
from journal.models import JournalPage
from library.archives import checking, piecemeal
from library.archives.exporting import MANIFEST
from library.archives.parts import PARTS, PEOPLE, SETTINGS, Part
from library.archives.schemas import schema_of
from library.archives.unpacking import Archive, Person
from library.quotas import bytes_used
from rules.core.refusal import Refusal, require
from rules.core.stored import NAME_LENGTH
from rules.text import namesakes
from rules.text.documents import MEND, Document, about
from rules.text.words import listed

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

# For Django's codes. Any other finding is worded by its own field.
_FINDINGS = {
    "max_length": "it is too long. Shorten it to %(limit_value)s characters",
    "min_value": "it must be at least %(limit_value)s",
    "max_value": "it must be at most %(limit_value)s",
    "invalid_choice": "it cannot be “%(value).60s”. Check its spelling",
    "blank": "it cannot be empty",
}


class Checked(NamedTuple):
    place: str
    row: Any
    given: Document


def _finding(error: ValidationError) -> str:
    first = error.error_list[0]
    if first.message == RegexValidator.message:
        return "it has a character that it cannot have"
    return _FINDINGS[first.code] % (first.params or {}) if first.code in _FINDINGS else first.messages[0]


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
        raise Refusal(_finding(error)) from error


def _upgrade(row: Any, schema: int, system: str) -> None:
    _, columns = upgrades.COLUMNS.get(row._meta.db_table, ("", {}))
    for name, holds in columns.items():
        with about(f"“{name}”"):
            setattr(row, name, upgrades.upgraded(getattr(row, name), holds, system, schema))
    row.schema = upgrades.SCHEMA


def _name_of_its_own(name: str, guide: User | None) -> str:
    """An account learns nothing of the names of other people's campaigns."""
    known = Campaign.objects.filter(deleted=None, **{"memberships__user": guide} if guide else {})
    return namesakes.distinct(name, known.values_list("name", flat=True), "imported", CAMPAIGN_NAME_LENGTH)


def _insert(part: Part, batch: list[Checked]) -> None:
    """All at once, or else one by one, which finds the row that the database refuses."""
    if batch and part.model is not JournalPage:  # whose `save` works out what is searched
        with suppress(IntegrityError, DataError), piecemeal.briefly():
            part.model.objects.bulk_create([each.row for each in batch])
            return
    for place, row, _ in batch:
        row.pk = None
        with about(place, MEND):
            try:
                with piecemeal.briefly():
                    row.save()
            except (IntegrityError, DataError) as error:
                repeated = "unique" in str(error).lower()
                cause = "it repeats an earlier row" if repeated else "its fields do not go together"
                raise Refusal(cause) from error


class Importer:
    def __init__(self, archive: Archive) -> None:
        self.archive = archive
        self.ids: dict[Any, dict[object, int]] = defaultdict(dict)  # by model: each key's or number's row
        self.named: set[str] = set()  # whatever could be a picture's name
        self.system = str(archive.manifest.campaign.get("system", Campaign().system))
        self.schema = 1  # of a row that names none
        self.used = 0  # bytes of the Guide's quota

    def _id_of(self, model: Any, given: Any) -> int:
        found = self.ids[model].get(given) if isinstance(given, str | int) else None
        if found is None:
            raise Refusal(f"there is no {model._meta.verbose_name} “{str(given)[:40]}”")
        return found

    def _row(self, part: Part, given: Document, **fixed: Any) -> Any:
        schema = schema_of(given, self.schema)
        columns = {column.name: column for column in part.columns}
        unknown = sorted(set(given) - set(columns))
        require(not unknown, f"there is no field “{''.join(unknown[:1])}”")
        row = part.model(**fixed)
        for name, column in columns.items():
            with about(f"“{name}”"):
                if name not in given:  # so that a field can be added without a new version
                    require(column.has_default() or column.blank or column.null, "it is missing")
                elif column.many_to_many:
                    keys = msgspec.convert(given[name], list[str | int])
                    ids = (self._id_of(column.related_model, each) for each in keys)
                    given[name] = list(dict.fromkeys(ids))
                elif column.is_relation:
                    if given[name] is not None or not column.null:
                        setattr(row, column.attname, self._id_of(column.related_model, given[name]))
                else:
                    setattr(row, name, _value(column, given[name]))
        if "schema" in columns:
            _upgrade(row, schema, self.system)
        return row

    def _member(self, campaign: Campaign, given: Document) -> Any:
        with about("“auto_roll”"):
            given = upgrades.seat(given)
        seat = self._row(PEOPLE, given, campaign=campaign)
        with about("“standing_answers”"):
            chosen = msgspec.convert(seat.standing_answers, dict[str, str])
            known = {subject.key for subject in campaign.rules.standing if subject.way(chosen)}
        seat.standing_answers = {key: way for key, way in chosen.items() if key in known}
        return seat

    def _seat(self, campaign: Campaign, person: Person, guide: User | None) -> None:
        require(person.number not in self.ids[User], "two people have that number")
        seat = None if person.seat is None else self._member(campaign, person.seat)
        taken = guide if seat and seat.role == Role.GUIDE else None
        user = taken or piecemeal.stand_in(campaign, person.name[:NAME_LENGTH])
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
            unused = min((each.number for each in people), default=1) - 1
            people = [*people, Person(unused, "Guide", {"role": "guide"})]
        for person in people:
            with about(f"{MANIFEST}, person {person.number}", MEND), piecemeal.briefly():
                self._seat(campaign, person, guide)

    def _take_room(self, size: int) -> None:
        self.used += size
        disk.must_be_within_quota(self.used)

    def _checked(self, part: Part, campaign: Campaign, place: str, given: Any) -> Checked:
        with about(place, MEND):
            fixed = {"campaign": campaign} if part.owner == "campaign" else {}
            given = msgspec.convert(given, Document)
            row = self._row(part, given, **fixed)
            checking.row(campaign, row)
            if isinstance(row, Entry):
                undo.renumber_people(row.for_redo, lambda model, number: self.ids[model].get(number))
        return Checked(place, row, given)

    def _part(self, part: Part, campaign: Campaign) -> None:
        batch, size = list[Checked](), 0
        for place, given in self.archive.rows(part.name):
            text = msgspec.json.encode(given).decode()
            self.named.update(uploads.NAME.findall(text))
            self._take_room(len(text))
            batch.append(self._checked(part, campaign, place, given))
            if (size := size + len(text)) > piecemeal.BYTES or len(batch) == piecemeal.ROWS:
                self._store(part, batch)
                batch, size = [], 0
        self._store(part, batch)

    def _store(self, part: Part, batch: list[Checked]) -> None:
        rows = [each.row for each in batch]
        _insert(part, batch)
        if "key" in part.fields.split():
            self.ids[part.model] |= {row.key: row.pk for row in rows}
        for column in (column for column in part.columns if column.many_to_many):
            through = column.remote_field.through
            mine, theirs = column.m2m_column_name(), column.m2m_reverse_name()
            pairs = [
                through(**{mine: each.row.pk, theirs: pk})
                for each in batch
                for pk in each.given.get(column.name, ())
            ]
            for start in range(0, len(pairs), piecemeal.ROWS):
                with piecemeal.briefly():
                    through.objects.bulk_create(pairs[start : start + piecemeal.ROWS])

    def _upgrade_rows(self, campaign: Campaign) -> None:
        with about("The encounters, saved encounters or their history", MEND):
            try:
                upgrades.upgrade_rows(campaign, self.schema)
            except (IntegrityError, DataError, OverflowError) as error:
                raise Refusal("one of them has a key or a value that cannot be stored") from error

    def _pictures(self, campaign: Campaign) -> list[str]:
        """Stores those that a row names. Returns the names of those that are cut off."""
        cut_off = []
        for name, data in self.archive.pictures():
            if uploads.is_cut_off(data):
                cut_off.append(name)
            elif name in self.named:
                with about(f"pictures/{name}.webp"):
                    recoded = uploads.recoded(data)
                self._take_room(len(recoded))
                uploads.write(campaign.pk, name, recoded)
        return cut_off

    def settings(self) -> Campaign:
        with about(f"{MANIFEST}, campaign", MEND):
            self.schema = schema_of(self.archive.manifest.campaign)
            campaign: Campaign = self._row(SETTINGS, self.archive.manifest.campaign)
            checking.row(campaign, campaign)
        self.named.update(uploads.NAME.findall(repr(self.archive.manifest.campaign)))
        return campaign

    def fill(self, campaign: Campaign, guide: User | None) -> list[str]:
        """Returns the names of the pictures that were left out."""
        self._people(campaign, guide)
        self.used = bytes_used(campaign)
        for part in PARTS:
            self._part(part, campaign)
        self._upgrade_rows(campaign)
        checking.whole(campaign)
        cut_off = self._pictures(campaign)
        disk.must_be_within_quota(bytes_used(campaign))  # with any other import that ran beside this one
        disk.weigh_chat(campaign.pk)
        return cut_off


def _reveal(campaign: Campaign, created: datetime, guide: User | None) -> None:
    undone = campaign.entries.aggregate(last=Max("undone"))["last"] or 0
    with transaction.atomic():
        campaign.name = _name_of_its_own(campaign.name, guide)
        campaign.created, campaign.deleted = created, None
        campaign.revision = max(undone, campaign.redo_floor) + 1
        campaign.save(update_fields=["name", "created", "deleted", "revision"])
        campaign.invites.create()


def import_campaign(
    file: IO[bytes], guide: User | None, note: Callable[[str], object] | None = None
) -> Campaign:
    """`guide` takes the Guide's seat, and the others wait to be claimed. `note` hears what was left out."""
    importer = Importer(Archive(file))
    campaign = importer.settings()
    created, campaign.created, campaign.deleted = campaign.created, timezone.now(), piecemeal.UNFINISHED
    campaign.save()
    try:
        cut_off = importer.fill(campaign, guide)
        _reveal(campaign, created, guide)
    except BaseException:
        with suppress(DatabaseError, OSError):  # it stays out of sight, and goes when the bin is emptied
            piecemeal.remove(Campaign.objects.get(pk=campaign.pk))
        raise
    if cut_off and note:
        files = listed([f"pictures/{name}.webp" for name in cut_off])
        note(
            f"Left out, as cut off by a full disk or a failed copy: {files}. Upload again any that you miss."
        )
    campaign.refresh_from_db()
    return campaign

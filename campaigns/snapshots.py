"""A campaign at one revision. Each part of it is read once, however many viewers' pages need it."""

from collections.abc import Callable, Hashable, Iterable
from datetime import datetime
from typing import Any, TypeVar

from django.db.models import Case, Func, IntegerField, Q, QuerySet, TextField, When
from django.db.models.functions import Cast
from django.db.models.lookups import LessThan
from django.utils.functional import cached_property  # Python 3.11's makes all threads share one lock

from campaigns.models import Campaign, Entry, Membership, Wait
from campaigns.models.base import by_id
from campaigns.play import storage
from campaigns.play.storage import Loaded, StartedFight
from rules.core.wording import Line
from rules.views.audience import Audience
from rules.views.things import View

T = TypeVar("T")

LOG_LENGTH = 20
RECENT = 28
LOG_REACH = 100  # how far back a log looks for steps that it shows
LARGE = 20_000  # bytes


class StoredSize(Func):
    function, output_field = "LENGTH", IntegerField()

    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        """As it is packed, which takes no unpacking."""
        return self.as_sql(compiler, connection, function="pg_column_size")


_CHANGES_TEXT = Case(
    When(Q(secret=False) | Q(LessThan(StoredSize("changes"), LARGE)), then=Cast("changes", TextField()))
)


class LogStep(View, frozen=True):
    key: str
    events: list[Line]
    undone: bool
    automatic: bool
    created: datetime


class SignedStep(LogStep, frozen=True):
    secret: bool
    author: str
    undone_by: str


def entries_for(campaign: Campaign, *, guide: bool) -> QuerySet[Entry]:
    """The newest first."""
    entries = campaign.entries.defer("changes", "command", "for_redo").order_by("-id")
    return entries if guide else entries.filter(secret=False)


def signed(entries: QuerySet[Entry], length: int, *, guide: bool) -> list[SignedStep]:
    return [
        SignedStep(
            *(entry.key, entry.seen(guide=guide), bool(entry.undone), entry.automatic, entry.created),
            *(entry.secret, entry.signature, str(entry.undone_by or "someone")),
        )
        for entry in entries.select_related("author", "undone_by")[:length]
    ]


def _fight_log(entries: Iterable[Entry], *, guide: bool) -> tuple[list[LogStep], bool]:
    """Back to the fight's start, without the drawing of its map; and whether older steps are needless."""
    log = []
    for entry in entries:
        lines = entry.seen(guide=guide)
        kinds = {line.kind for line in lines}
        if kinds != {"map"}:
            log.append(
                LogStep(entry.key, lines, bool(entry.undone), not entry.is_read_by_itself, entry.created)
            )
        if len(log) == LOG_LENGTH or ("start" in kinds and not entry.undone):
            return log, True
    return log, False


class Snapshot:
    def __init__(self, campaign: Campaign, written: Loaded | None = None) -> None:
        """`written` is what a command has just left, which need not be read again."""
        self.campaign = campaign
        self._loaded = {written.fight: written} if written else {}
        self._members = written.members if written else None
        self._made: dict[Hashable, Any] = {}

    def once(self, key: Hashable, make: Callable[[], T]) -> T:
        if key not in self._made:
            self._made[key] = make()
        made: T = self._made[key]
        return made

    def loaded(self, fight: str | None = None, about: Iterable[str | None] = ()) -> Loaded:
        if not fight and self._loaded:
            fight = self._any().fight_of(about)
        if fight in self._loaded:
            return self._loaded[fight]
        loaded = storage.read(self.campaign, fight, about)
        return self._loaded.setdefault(loaded.fight, loaded)

    def _any(self) -> Loaded:
        return next(iter(self._loaded.values()), None) or self.loaded()

    @property
    def started(self) -> list[StartedFight]:
        return self._any().started

    def audience(self, loaded: Loaded, *, guide: bool) -> Audience:
        return self.once(
            (Audience, loaded.fight, guide),
            lambda: Audience(loaded.state, [row.value() for row in loaded.waiting], guide=guide),
        )

    def log(self, fight: str, *, guide: bool) -> list[LogStep]:
        recent = (each for each in self.recent if each.fight == fight and (guide or not each.secret))
        log, whole = _fight_log(recent, guide=guide)
        if not whole and len(self.recent) == RECENT:
            entries = entries_for(self.campaign, guide=guide).filter(fight=fight)
            log, _ = _fight_log(entries[:LOG_REACH], guide=guide)
        return log

    @cached_property
    def members(self) -> dict[int, Membership]:
        members = self._members or storage.members_of(self.campaign)
        for member in members:
            member.campaign = self.campaign  # a command reads them before its write
        return {member.pk: member for member in members}

    @cached_property
    def waits(self) -> list[Wait]:
        return by_id(self.campaign.waits.all())

    @cached_property
    def recent(self) -> list[Entry]:
        """The newest first. Most often they hold all that a fight's log and an Undo button need.

        A step can hold a whole map, twice. So changes come as text, which is parsed only if an Undo hangs on
        it; and the large ones of secret steps, such as the Guide's drawing, are not even read until then.
        """
        entries = self.campaign.entries.defer("changes", "for_redo").annotate(changes_text=_CHANGES_TEXT)
        return list(entries.order_by("-id")[:RECENT])

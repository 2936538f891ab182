"""Who may read a line. Pages, pushes, search, exports and the API all start from `readable`."""

import itertools
import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

from django.db.models import Q, QuerySet

from campaigns.members.seats import Seat
from campaigns.models import Campaign, ChatLine, Membership
from rules.core.wording import Line
from rules.text import alphabet
from rules.text.links import LINK
from rules.views.faces import Face
from rules.views.things import View

PAGE_LENGTH = 50
MOST_COUNTED = 100
MOST_WORDS = 8
AROUND = 4
_EPOCH, _TICK = datetime(1970, 1, 1, tzinfo=UTC), timedelta(microseconds=1)
LAST_CURSOR = 2**53  # the most that a browser counts exactly


class Said(View, frozen=True):
    """A line of chat, which is the same for all who may read it."""

    key: str
    cursor: int  # of its latest change
    created: datetime
    kind: str  # "said", "acted" or "rolled"
    author: str
    author_id: int | None  # their account's
    guided: bool  # a Guide wrote it
    voice: str  # whom they spoke as, if not themselves
    face: Face | None
    to: str  # empty, unless it is a whisper
    to_id: int | None
    text: str  # a link that has other words names no page: [[?1|words]]
    rolls: list[Line]
    edited: bool
    edited_by_guide: bool
    deleted: bool

    @property
    def speaker(self) -> str:
        return self.voice or self.author

    @property
    def at(self) -> int:
        return cursor_at(self.created)


def cursor_at(moment: datetime) -> int:
    return (moment - _EPOCH) // _TICK


def moment_of(cursor: int) -> datetime:
    return _EPOCH + _TICK * min(max(cursor, 0), LAST_CURSOR)


def readable(seat: Seat) -> QuerySet[ChatLine]:
    """A whisper is for its two ends. A Guide who views as a player has neither's whispers."""
    mine = Q(to=None)
    if (reader := seat.membership.user_id) and not seat.posing_as:
        mine |= Q(to=reader) | Q(author=reader)
    return ChatLine.objects.filter(mine, campaign=seat.campaign.pk)


def standing(seat: Seat) -> QuerySet[ChatLine]:
    """The newest first. A deleted roll leaves its mark, or anyone could roll until they liked it."""
    return readable(seat).filter(Q(deleted=False) | Q(kind=ChatLine.Kind.ROLLED)).order_by("-id")


def _veiled(text: str) -> str:
    """Other words may stand for a title that is itself the secret."""
    places = itertools.count(1)

    def veil(link: re.Match[str]) -> str:
        place = next(places)
        return f"[[?{place}|{link[2]}]]" if (link[2] or "").strip() else link[0]

    return LINK.sub(veil, text)


def view_of(campaign: Campaign, line: ChatLine) -> Said:
    wording = campaign.rules.wording
    return Said(
        key=line.key,
        cursor=cursor_at(line.changed),
        created=line.created,
        kind=line.kind,
        author=str(line.author or "Someone"),
        author_id=line.author_id,
        guided=line.guided,
        voice=line.voice,
        face=Face(line.emblem, line.portrait, line.colour) if line.emblem else None,
        to=str(line.to or ""),
        to_id=line.to_id,
        text=_veiled(line.text),
        rolls=wording.lines(wording.read(line.events)) if line.events else [],
        edited=line.edited,
        edited_by_guide=line.edited_by_guide,
        deleted=line.deleted,
    )


def views(seat: Seat, lines: QuerySet[ChatLine], most: int) -> list[Said]:
    found = lines.select_related("author", "to").defer("folded")[:most]
    return [view_of(seat.campaign, line) for line in found]


def after(seat: Seat, cursor: int = 0, most: int = PAGE_LENGTH) -> list[Said]:
    """What was said, corrected or deleted since, in that order. Go on from the last one's `cursor`."""
    return views(seat, readable(seat).filter(changed__gt=moment_of(cursor)).order_by("changed"), most)


def latest(seat: Seat, before: str = "", most: int = PAGE_LENGTH, words: Iterable[str] = ()) -> list[Said]:
    """The newest first. `before` is a line's key."""
    lines = standing(seat)
    for word in words:
        lines = lines.filter(folded__contains=word)
    if before and (last := readable(seat).filter(key=before).values_list("pk", flat=True).first()):
        lines = lines.filter(pk__lt=last)
    return views(seat, lines, most)


def search(seat: Seat, query: str, before: str = "", most: int = PAGE_LENGTH) -> list[Said]:
    """Those with every word, whatever its capitals and accents."""
    return latest(seat, before, most, alphabet.fold(query).split()[:MOST_WORDS])


def newest_change(seat: Seat) -> int:
    """A cursor, or 0 if nothing has been said."""
    moment = readable(seat).order_by("-changed").values_list("changed", flat=True).first()
    return cursor_at(moment) if moment else 0


def missed(seat: Seat, since: datetime) -> int:
    """How many lines others have written since then, up to MOST_COUNTED."""
    lines = readable(seat).filter(changed__gt=since, created__gt=since, deleted=False)
    return lines.exclude(author=seat.membership.user_id)[:MOST_COUNTED].count()


def mark_read(seat: Seat, cursor: int) -> None:
    """Not by `save`, which would redraw every page."""
    moment = moment_of(min(cursor, newest_change(seat)))
    if not seat.posing_as and seat.membership.chat_read < moment:
        Membership.objects.filter(pk=seat.membership.pk, chat_read__lt=moment).update(chat_read=moment)
        seat.membership.chat_read = moment


def a_little_after(seat: Seat, key: str) -> str:
    """What to give `latest` as `before`, to read that line with a few on either side."""
    line = readable(seat).filter(key=key).values("pk")[:1]
    later = standing(seat).filter(pk__gt=line).order_by("id").values_list("key", flat=True)
    return next(iter(later[AROUND:][:1]), "")

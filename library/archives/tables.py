"""The loot ledger and the roll log as CSV, for a spreadsheet."""

import csv
import heapq
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from typing import IO, NamedTuple

from campaigns.chat import reading
from campaigns.loot.ledger import lines
from campaigns.members.seats import Seat
from campaigns.models import Campaign, ChatLine
from campaigns.snapshots import entries_for
from rules.core.dice import Roll
from rules.core.modifiers import Number, Part
from rules.core.wording import Line
from rules.text.words import listed

Row = Sequence[str | int | datetime | None]

# What a spreadsheet would read as a formula, a number, a date or a truth value.
_NOT_TEXT = re.compile(
    r"\s*([-=+@＝＋－＠'\t\r]|[\d\s.,:/%$€£()eE+-]*\d[\d\s.,:/%$€£()eE+-]*\Z|(?i:true|false)\s*\Z)"
)


def _cell(value: str | int | datetime | None) -> str | int | None:
    if isinstance(value, datetime):
        return f"{value.astimezone(UTC):%Y-%m-%d %H:%M:%S}"
    return f"'{value}" if isinstance(value, str) and _NOT_TEXT.match(value) else value


def write(rows: Iterable[Row], file: IO[bytes]) -> None:
    """With a byte-order mark, without which Excel misreads every accent."""
    text = io.TextIOWrapper(file, "utf-8-sig", newline="")
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows([_cell(value) for value in row] for row in rows)
    text.detach()


def ledger(campaign: Campaign) -> Iterator[Row]:
    yield ("Time (UTC)", "Kind", "Name", "Amount", "From", "To", "Reason", "By")
    for line in lines(campaign).iterator(500):
        tags = (line.get_kind_display(), line.name, line.amount)
        yield (line.created, *tags, *line.route, line.reason, line.by)


def _parts(event: Line, roll: Roll) -> list[Part]:
    """The dice that count, then what makes of them the total that the table saw."""
    if event.number and event.number.parts:
        return event.number.parts
    number = Number([Part(roll.throw.label, roll.natural), *roll.throw.bonus.parts])
    # Some stored rolls from the tray have their total only in their words.
    if event.kind == "tray" and (told := re.search(r": (-?[0-9]+)\.$", event.text)):
        number.add("rest of the formula", int(told[1]) - number.total)
    return number.parts


class _Told(NamedTuple):
    created: datetime
    author: str
    events: list[Line]
    undone: bool = False


def _told(seat: Seat) -> Iterator[_Told]:
    """The history's steps and the chat's rolls, the oldest first."""
    campaign, guide = seat.campaign, seat.is_guide
    entries = entries_for(campaign, guide=guide).select_related("author").reverse().iterator(500)
    rolled = reading.readable(seat).filter(kind=ChatLine.Kind.ROLLED).select_related("author", "to")
    said = (reading.view_of(campaign, line) for line in rolled.order_by("id").iterator(500))
    return heapq.merge(
        (
            _Told(each.created, str(each.author or ""), each.seen(guide=guide), bool(each.undone))
            for each in entries
        ),
        (_Told(each.created, each.author, each.rolls) for each in said),
        key=lambda each: each.created,
    )


def rolls(seat: Seat) -> Iterator[Row]:
    """Only the rolls that they have seen."""
    yield (
        *("Time (UTC)", "By", "What happened", "Roll"),
        *("Dice", "Faces", "Kept"),
        *("Modifier", "Modifier’s parts"),
        *("Total", "Against", "Result"),
        *("Typed", "Undone"),
    )
    for entry in _told(seat):
        for event in entry.events:
            if roll := event.roll:
                throw, (kept, *added) = roll.throw, _parts(event, roll)
                result = "" if throw.against is None else "Success" if roll.success else "Failure"
                modifier = sum(part.value for part in added)
                yield (
                    *(entry.created, entry.author, event.text, throw.label),
                    *(f"{len(roll.faces)}d{throw.sides}", f"[{', '.join(map(str, roll.faces))}]", kept.value),
                    *(modifier, listed(f"{part.label} {part.value:+}" for part in added)),
                    *(kept.value + modifier, throw.against, "Void" if event.kind == "void" else result),
                    *("Yes" if roll.typed else "", "Yes" if entry.undone else ""),
                )

"""What has happened. A stored fact can hold more than players are told, so these are made from its line."""

from datetime import datetime
from typing import Annotated

from django.db.models import Q
from msgspec import Meta, Struct

from api.routing import Id
from campaigns.members.seats import Seat
from campaigns.models import Entry
from campaigns.models.history import NOTICE
from campaigns.play.undo import CONCEALED
from campaigns.snapshots import entries_for
from campaigns.transactions import one_moment
from rules.core import dice
from rules.core.refusal import Refusal
from rules.core.telling import Cue
from rules.core.wording import Line
from rules.ground.grid import Square

START = "start"
MOST_UNDONE = 200


class Named(Struct):
    id: str
    name: str


class Modifier(Struct):
    label: str
    value: int


class Roll(Struct):
    """`kept` are the faces that count, and `typed` is for real dice."""

    sides: int
    faces: list[int]
    kept: list[int]
    modifiers: list[Modifier]
    total: int
    against: int | None
    typed: bool


class Effect(Struct):
    """What a page acts out: walk, hit, miss, critical, open, damage, heal or fall. `by` and `on` are ids."""

    kind: str
    by: str | None
    on: list[str]
    amount: int | None
    route: list[Square]


class Fact(Struct):
    """`kind` is such as attack, damage, heal, move, check, loot or phase, and more will come.

    `who` and `whom` are given where `text` names them. `chat` has the lines that a game pastes elsewhere.
    """

    kind: str
    text: str
    who: Named | None
    whom: Named | None
    roll: Roll | None
    effect: Effect | None
    chat: list[str]
    secret: bool


class Step(Struct):
    """One command's facts. An `automatic` step is undone with the one before it."""

    id: str
    created: datetime
    author: str
    site: str | None
    automatic: bool
    undone: bool
    facts: list[Fact]


class Steps(Struct):
    """Send `cursor` as `after` to go on. `undone` lists the latest 200 steps that now stand undone, whichever
    side of the cursor they are on. A redo takes its steps off that list.
    """

    steps: list[Step]
    cursor: str
    more: bool
    undone: list[str]


class After(Struct):
    after: Annotated[Id, Meta(description="A cursor, or “start”. Without it, the latest steps.")] = ""
    limit: Annotated[int, Meta(ge=1, le=200)] = 50


def _roll(roll: dice.Roll) -> Roll:
    throw, kept = roll.throw, [face for face, counts in roll.shown if counts]
    modifiers = [Modifier(part.label, part.value) for part in throw.bonus.parts]
    return Roll(throw.sides, roll.faces, kept, modifiers, roll.total, throw.against, roll.typed)


def _effect(cue: Cue) -> Effect:
    return Effect(cue.effect, cue.by or None, list(cue.on), cue.amount, list(cue.route))


def fact_of(line: Line) -> Fact:
    said = {each.id: Named(each.id, each.name) for each in line.names if each.name in line.text}
    return Fact(
        kind=line.kind,
        text=line.text,
        who=said.get(line.who or ""),
        whom=said.get(line.whom or ""),
        roll=_roll(line.roll) if line.roll else None,
        effect=_effect(line.cue) if line.cue else None,
        chat=line.chat,
        secret=line.secret,
    )


def steps_of(seat: Seat, entries: list[Entry]) -> list[Step]:
    return [
        Step(
            *(entry.key, entry.created, entry.signature, entry.fight or None, entry.automatic),
            *(bool(entry.undone), [fact_of(line) for line in entry.seen(guide=seat.is_guide)]),
        )
        for entry in entries
        if seat.is_guide or not entry.secret
    ]


def _cursor(seat: Seat, last: Entry) -> str:
    """Keys, since gaps in a count would tell of secret steps. A redo deletes its undo's notice of dropped
    questions, so a cursor at a notice also names a step to fall back on."""
    if last.command != NOTICE:
        return last.key
    earlier = entries_for(seat.campaign, guide=seat.is_guide).filter(id__lt=last.pk).exclude(command=NOTICE)
    return f"{last.key}-{earlier.values_list('key', flat=True).first() or START}"


def _position(seat: Seat, cursor: str) -> int:
    """An undo may have made the cursor's step secret again."""
    keys, known = cursor.split("-"), seat.campaign.entries.order_by("-id")
    known = known if seat.is_guide else known.exclude(secret=True, undone=None)
    found = known.filter(key__in=keys).values_list("id", flat=True).first()
    if found is None and START not in keys:
        raise Refusal(
            "That cursor is not of this campaign’s history. Start again without it.", "after", "stale"
        )
    return found or 0


def _undone(seat: Seat) -> list[str]:
    """Players still learn the fate of a step that they could read until its undo."""
    undone = seat.campaign.entries.filter(undone__isnull=False).order_by("-undone", "-id")
    if not seat.is_guide:
        hidden = undone.filter(secret=True).values_list(f"for_redo__{CONCEALED}", flat=True)
        undone = undone.filter(Q(secret=False) | Q(key__in=[key for keys in hidden for key in keys or ()]))
    return list(undone.values_list("key", flat=True)[:MOST_UNDONE])


def history(seat: Seat, query: After) -> Steps:
    """The facts after a cursor, step by step, the oldest first."""
    entries = entries_for(seat.campaign, guide=seat.is_guide).select_related("author")
    with one_moment():
        if query.after:
            found = list(entries.filter(id__gt=_position(seat, query.after)).reverse()[: query.limit + 1])
        else:
            found = list(entries[: query.limit])[::-1]
        sent = found[: query.limit]
        cursor = _cursor(seat, sent[-1]) if sent else query.after or START
        return Steps(steps_of(seat, sent), cursor, len(found) > len(sent), _undone(seat))

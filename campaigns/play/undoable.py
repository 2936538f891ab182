"""Which step can be undone or redone, and by whom."""

from collections.abc import Iterable

import msgspec
from django.db.models import Subquery

from campaigns.members.seats import Seat
from campaigns.models import Campaign, Entry, WaitingCommand
from campaigns.models.history import NOTICE
from campaigns.play import consent
from rules.core.records import Change

DEPTH = 500
"""How many later steps are searched for one that depends on the step being undone."""
FINAL = ("discovery", "door")  # kinds of fact
OFFERED = 20  # after so many later steps, a player's Undo button goes


def is_beyond(seat: Seat, entry: Entry) -> bool:
    """What a Guide did in secret is not for an owner who is now a player to undo blind."""
    since = seat.campaign.computer_since
    return entry.secret and since is not None and entry.created < since


def by_computer(campaign: Campaign, row: WaitingCommand) -> bool:
    """Such a command has no Undo of its own, as it would only be given again."""
    return row.author_id is None and (campaign.has_computer or bool(campaign.patience))


def has_rolled(row: WaitingCommand) -> bool:
    return any("roll" in fact for fact in row.value().facts)


def _latest_of(seat: Seat, steps: Iterable[Entry]) -> Entry | None:
    """`steps` stand, and come newest first."""
    taps = (entry for entry in steps if not entry.automatic)
    if seat.rewinds:  # consent is its owner's to change, so the Guide's Undo passes over it
        return next((each for each in taps if not (consent.is_about(each) or is_beyond(seat, each))), None)
    entry = next((entry for entry in taps if entry.author_id == seat.membership.user_id), None)
    # A follow-up is the game's step, not the player's, even if they answered it.
    return entry if entry and not (entry.secret or entry.parent or is_final([entry])) else None


def latest(seat: Seat) -> Entry | None:
    """What this person's Undo would take back: a player's, their own latest step; else anyone's."""
    taps = seat.campaign.entries.filter(undone=None, automatic=False).order_by("-id")
    taps = taps if seat.rewinds else taps.filter(author=seat.membership.user_id)
    return _latest_of(seat, taps[:DEPTH].iterator(5))


def offered(seat: Seat, recent: list[Entry]) -> Entry | None:
    """The step on this person's Undo button. A player has no button that could only be refused."""
    steps = [entry for entry in recent if not entry.undone][: OFFERED + 1]
    entry = _latest_of(seat, steps)
    if seat.rewinds:
        return entry or latest(seat)
    if entry is None:
        return None
    group, blocking = follow_ups(entry, steps[: steps.index(entry)][::-1])
    return None if blocking or is_final(group) else entry


def redoable(campaign: Campaign) -> list[Entry]:
    if campaign.revision == campaign.redo_floor:  # nothing has happened since the latest command
        return []
    latest = campaign.entries.filter(undone__gt=campaign.redo_floor).order_by("-undone").values("undone")[:1]
    return sorted(campaign.entries.filter(undone=Subquery(latest)), key=lambda entry: entry.pk)


def is_final(entries: list[Entry]) -> bool:
    """Dice were rolled, or the party has learnt something."""
    learnt = any(c.kind == "place" and "known" in (c.after or ()) for entry in entries for c in entry.changed)
    return learnt or any(fact.roll or fact.kind in FINAL for entry in entries for fact in entry.facts)


def _mentions(value: object, key: str) -> bool:
    return msgspec.json.encode(key) in msgspec.json.encode(value)


def _touches(later: Change, change: Change) -> bool:
    if later.key == change.key:
        whole = None in (later.before, later.after, change.before, change.after)
        return whole or bool({*(later.after or ()), *later.needs} & set(change.after or ()))
    if later.kind == "brew" and later.after is None and _mentions(change.before, later.id):
        return True  # it would put deleted homebrew back on a sheet
    # Whatever came into being must not have been built on since.
    made = change.id.rpartition("/")[2] if change.before is None else ""
    if change.kind == "combatant" and later.kind not in ("combatant", "fight"):
        return False  # a hero's place in a fight bears the hero's key, but its purse does not rest on it
    return bool(made) and (made in later.id.split("/") or _mentions(later.after, made))


def follow_ups(entry: Entry, later: list[Entry]) -> tuple[list[Entry], Entry | None]:
    """The step and all that followed from it, oldest first; and any other step that depends on them."""
    group, blocking = [entry], None
    tap = entry  # the latest step that has an Undo of its own
    for other in later:
        if other.command == NOTICE:
            continue
        tap = tap if other.automatic else other
        if tap in group or any(other.parent == member.key for member in group):
            group.append(other)
        elif any(
            _touches(mine, theirs) for member in group for theirs in member.changed for mine in other.changed
        ):
            blocking = tap
    return group, blocking

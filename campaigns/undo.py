"""Undo restores the stored values from before a step; redo restores those from after it. No rule runs again."""

from django.db.models import Max

from campaigns import ledger, storage
from campaigns.models import Campaign, Entry
from campaigns.seats import Seat
from campaigns.storage import Write
from campaigns.table import Sitting, locked
from rules import records
from rules.records import Change
from rules.refusal import Forbidden, Refusal, require

DEPTH = 500
"""How many later steps are searched for one that depends on the step being undone."""


def latest(seat: Seat) -> Entry | None:
    """What this person's Undo would take back: the Guide's, anyone's latest step; a player's, their own."""
    entries = seat.campaign.entries.filter(undone=None, automatic=False).order_by("-id")
    if seat.is_guide:
        return entries.first()
    entry = entries.filter(author=seat.membership.user).first()
    return entry if entry and not entry.secret and not _is_final([entry]) else None


def redoable(campaign: Campaign) -> list[Entry]:
    revision = campaign.entries.filter(undone__gt=campaign.redo_floor).aggregate(last=Max("undone"))["last"]
    return list(campaign.entries.filter(undone=revision).order_by("id")) if revision else []


def _is_final(entries: list[Entry]) -> bool:
    return any(event.roll for entry in entries for event in entry.told)


def _touches(later: Change, change: Change) -> bool:
    if later.key == change.key:
        whole = None in (later.before, later.after, change.before, change.after)
        return whole or bool(set(later.after or ()) & set(change.after or ()))
    # Whatever came into being must not have been built on since.
    made = change.id.rpartition("/")[2] if change.before is None else None
    return bool(made) and (made in later.id.split("/") or made in (later.after or {}).values())


def _with_follow_ups(entry: Entry, *, guide: bool) -> list[Entry]:
    """The step and all that followed from it, oldest first. Refuses if another step depends on them."""
    later = list(entry.campaign.entries.filter(id__gt=entry.pk, undone=None).order_by("id")[: DEPTH + 1])
    require(len(later) <= DEPTH, "That was too long ago to undo. Correct the numbers instead.")
    group, blocking = [entry], None
    for other in later:
        if any(other.parent == member.key for member in group):
            group.append(other)
        elif any(
            _touches(mine, theirs) for member in group for theirs in member.changed for mine in other.changed
        ):
            blocking = other
    if blocking:
        raise Refusal(
            f"A later step depends on that one, and must be undone first: “{blocking.headline(guide=guide)}”"
        )
    return group


def _restore(sitting: Sitting, entry: Entry, changes: list[Change], prefix: str) -> None:
    before = sitting.stored
    for change in changes:
        now, expected = before.get(change.key), change.before
        holds = (
            now is None
            if expected is None
            else now is not None and all(now.get(k) == v for k, v in expected.items())
        )
        require(holds, "What that step changed has been changed again since.")
    sitting.stored = sitting.table.state.records = records.applied(before, changes)
    storage.save(Write(sitting.loaded.campaign, entry.author_id), changes, sitting.stored)
    ledger.record(entry, changes, before, sitting.stored, prefix)


def _finish(sitting: Sitting, entries: list[Entry]) -> None:
    table = sitting.table
    table.state.system.validate(table.state.scene())
    table.forget({entry.key for entry in entries}, [change for entry in entries for change in entry.changed])
    sitting.store()


def undo(seat: Seat, key: str) -> Entry:
    with locked(seat.campaign) as campaign:
        entry = campaign.entries.filter(key=key, automatic=False).first()
        if entry is None or entry.undone:
            raise Refusal("That step has already been undone.")
        if not seat.is_guide and entry != latest(seat):
            raise Forbidden("You can take back only your own latest step, and only if it rolled no dice.")
        group = _with_follow_ups(entry, guide=seat.is_guide)
        if not seat.is_guide and _is_final(group):
            raise Forbidden("Dice were rolled because of that step, so only the Guide can undo it.")
        sitting = Sitting(seat, storage.load(campaign, entry.fight))
        for member in reversed(group):
            _restore(sitting, member, [change.reversed() for change in member.changed], "Undone: ")
        undone = campaign.entries.filter(pk__in=[member.pk for member in group])
        undone.update(undone=campaign.revision, undone_by=seat.membership.user)
        _finish(sitting, group)
        return entry


def redo(seat: Seat, key: str) -> Entry:
    with locked(seat.campaign) as campaign:
        group = redoable(campaign)
        require(group and group[0].key == key, "That step can no longer be redone.")
        sitting = Sitting(seat, storage.load(campaign, group[0].fight))
        for member in group:
            _restore(sitting, member, member.changed, "Redone: ")
        campaign.entries.filter(pk__in=[member.pk for member in group]).update(undone=None, undone_by=None)
        _finish(sitting, group)
        return group[0]

"""Undo restores the stored values from before a step, and redo those from after it. No rule runs again."""

from collections.abc import Callable
from datetime import datetime
from itertools import groupby
from typing import Annotated, Any

import msgspec
from django.utils import timezone

from campaigns.loot import ledger
from campaigns.members.seats import Seat
from campaigns.models import Campaign, Entry, Membership, User, WaitingCommand
from campaigns.outbox import steps as outbox
from campaigns.play import checking, concealing, consent, saving, storage
from campaigns.play.saving import Write
from campaigns.play.stored import StoredTable
from campaigns.play.table import writing
from campaigns.play.undoable import (
    DEPTH,
    by_computer,
    follow_ups,
    has_rolled,
    is_beyond,
    is_final,
    latest,
    redoable,
)
from rules.core import records
from rules.core.play import derived_id
from rules.core.records import Change
from rules.core.refusal import Forbidden, Refusal, require
from rules.core.scene import AnyScene
from rules.homebrew.library import SHELVES
from rules.text import namesakes

_ROLLED = "Dice were rolled or something was found because of that step, so only {} can undo it."
SECOND_THOUGHTS = 4000  # milliseconds for another Undo, or a Redo, before the computer goes on
PLAYERS, WITHDRAWN, CONCEALED = "played_by", "withdrawn", "concealed"  # the keys of Entry.for_redo


class Withdrawn(msgspec.Struct):
    author: int | None
    data: dict[str, Any]
    created: Annotated[datetime, msgspec.Meta(tz=True)] | None = None


class ForRedo(msgspec.Struct, forbid_unknown_fields=True):
    """The shape of Entry.for_redo."""

    played_by: dict[str, int | None] = {}
    withdrawn: list[Withdrawn] = []
    concealed: list[str] = []  # the keys of the steps that its undo has made secret


def renumber_people(for_redo: dict[str, Any], number: Callable[[Any, int | None], int | None]) -> None:
    """For an archive, in which people have other numbers than in the database."""
    if players := for_redo.get(PLAYERS):
        for_redo[PLAYERS] = {hero: number(Membership, member) for hero, member in players.items()}
    for kept in for_redo.get(WITHDRAWN, ()):
        kept["author"] = number(User, kept["author"])


def _who_can(campaign: Campaign) -> str:
    return "the campaign’s owner" if campaign.computer_guides else "the Guide"


def _with_follow_ups(entry: Entry, *, guide: bool) -> list[Entry]:
    later = list(entry.campaign.entries.filter(id__gt=entry.pk, undone=None).order_by("id")[: DEPTH + 1])
    require(len(later) <= DEPTH, "That was too long ago to undo. Correct the numbers instead.")
    group, blocking = follow_ups(entry, later)
    if blocking:
        raise Refusal(
            f"A later step depends on that one, and must be undone first: “{blocking.headline(guide=guide)}”"
        )
    return group


def _open(seat: Seat, campaign: Campaign, group: list[Entry]) -> StoredTable:
    """Where these steps were taken. They come oldest first."""
    loaded = storage.load(campaign, group[0].fight)
    places = [change.id for change in group[0].changed if change.kind == "place" and change.before]
    if loaded.status is None and places:  # the fight that these steps began there has been undone
        loaded = storage.load(campaign, places[0])
    stored = StoredTable(seat, loaded)
    for shelf in {change.kind for entry in group for change in entry.changed}.intersection(SHELVES):
        stored.loaded.state.open(shelf)
    return stored


def _restore(stored: StoredTable, entry: Entry, changes: list[Change], verb: str) -> None:
    before = stored.records
    for change in changes:
        now, expected = before.get(change.key), change.before
        holds = (
            now is None
            if expected is None
            else now is not None and all(now.get(k) == v for k, v in expected.items())
        )
        require(holds, "What that step changed has been changed again since.", code="stale")
    consent.must_be_own(stored.loaded, changes, stored.seat.membership.pk)
    stored.records = stored.table.state.records = records.applied(before, changes)
    sites = {key.partition(":")[2] for key in before | stored.records if key.startswith(("fight:", "place:"))}
    housed = all(change.id.partition("/")[0] in sites for change in changes if "/" in change.id)
    require(housed, "The encounter or the place of that step is gone for good.", code="stale")
    try:
        stored.table.state.scene()
    except (msgspec.ValidationError, KeyError) as error:  # an imported history can say anything
        raise Refusal("What that step would put back no longer fits the campaign.") from error
    write = Write(stored.loaded.campaign, entry.author_id, entry.for_redo.get(PLAYERS, {}))
    saving.save(write, changes, stored.records)
    ledger.record(entry, changes, before, stored.records, f"{verb} by {stored.seat.membership.user}: ")


def _keep_for_redo(stored: StoredTable, entry: Entry, dropped: list[WaitingCommand]) -> None:
    made = [change.id for change in entry.changed if change.kind == "hero" and change.before is None]
    entry.for_redo[PLAYERS] = {key: stored.loaded.players.get(key) for key in made}
    entry.for_redo[WITHDRAWN] = records.plain(
        [Withdrawn(row.author_id, row.data, row.created) for row in dropped]
    )
    entry.save(update_fields=["for_redo"])


def _ask_again(entry: Entry) -> None:
    """Any command or answer since the undo would have cleared the redo, so these questions still stand."""
    entry.campaign.entries.filter(key=derived_id(entry.key, entry.undone)).delete()  # it called them dropped
    for kept in msgspec.convert(entry.for_redo, ForRedo).withdrawn:
        author, created = User.objects.filter(pk=kept.author or 0).first(), kept.created or timezone.now()
        entry.campaign.waiting.create(key=kept.data["id"], author=author, data=kept.data, created=created)


def _must_still_play(stored: StoredTable, entry: Entry) -> None:
    """A step is no longer a player's once every hero that it was about has gone to someone else."""
    named = {entry.command.get("by"), *((fact.who or fact.whom).id for fact in entry.facts)}
    heroes = named & set(stored.loaded.players)
    if heroes and not any(map(stored.sender.controls, heroes)):
        raise Forbidden(f"That hero is no longer yours, so only {_who_can(entry.campaign)} can undo that.")


def _must_be_valid(stored: StoredTable, was: AnyScene) -> None:
    checking.must_be_valid(stored.loaded.campaign, now := stored.table.state.scene())
    namesakes.must_be_no_new_namesakes(was, now)


def _wind(seat: Seat, campaign: Campaign, group: list[Entry], *, back: bool) -> tuple[StoredTable, bool]:
    """One site at a time, as a tap in a place can lead to a fight, and to another.

    Returns the table where it ends, and whether anything has become secret again.
    """
    runs, hides = [list(run) for _, run in groupby(group, lambda entry: entry.fight)], False
    for run in reversed(runs) if back else runs:
        stored = _open(seat, campaign, run)
        was = stored.table.state.scene()
        for member in reversed(run) if back else run:
            changes = [change.reversed() for change in member.changed] if back else member.changed
            _restore(stored, member, changes, "Undone" if back else "Redone")
        _must_be_valid(stored, was)
        hides = hides or (back and concealing.hides_again(was, stored.table.state.scene()))
    return stored, hides


def _withdraw_questions(stored: StoredTable, group: list[Entry]) -> list[WaitingCommand]:
    """Returns those that cannot stand without these steps."""
    table, rows = stored.table, stored.loaded.waiting
    changes = [change for entry in group for change in entry.changed]
    earlier = {row.key for row in rows if group and row.created < group[0].created}
    steps, campaign = {entry.key for entry in group}, stored.loaded.campaign
    if group:  # the computer thinks again
        steps |= {row.key for row in rows if by_computer(campaign, row)} - earlier
    table.forget(steps, changes, earlier)
    dropped = {step.id for step in table.steps if step.dropped}
    return [row for row in rows if row.key in dropped]


def undo(seat: Seat, key: str) -> tuple[Entry, list[Entry]]:
    """Returns the step, and the entries that tell what has become of open questions."""
    with writing(seat.campaign) as writer:
        campaign, writer.by, writer.took_back = writer.campaign, seat, True
        entry = campaign.entries.filter(key=key, automatic=False).first()
        if entry is None or entry.undone:
            raise Refusal("That step has already been undone.", code="stale")
        if seat.rewinds and is_beyond(seat, entry):
            raise Forbidden("That step is a Guide’s secret. Take the Guide’s seat to undo it.")
        writer.pause = max(writer.pause, SECOND_THOUGHTS)
        if not seat.rewinds and entry != latest(seat):
            raise Forbidden("You can take back only your own latest step, and only if it rolled no dice.")
        group = _with_follow_ups(entry, guide=seat.is_guide)
        if not seat.rewinds and is_final(group):
            raise Forbidden(_ROLLED.format(_who_can(campaign)))
        stored, hides = _wind(seat, campaign, group, back=True)
        if not seat.rewinds:
            _must_still_play(stored, entry)
        undone = campaign.entries.filter(pk__in=[member.pk for member in group])
        undone.update(undone=campaign.revision, undone_by=seat.membership.user)
        dropped = _withdraw_questions(stored, group)
        if not seat.rewinds and any(map(has_rolled, dropped)):
            raise Forbidden(_ROLLED.format(_who_can(campaign)))
        entry.for_redo[CONCEALED] = concealing.conceal(entry, stored.table.steps) if hides else []
        _keep_for_redo(stored, entry, dropped)
        outbox.take_back(campaign, group)
        return entry, stored.store_with_notice(derived_id(entry.key, campaign.revision))


def redo(seat: Seat, key: str) -> tuple[Entry, list[Entry]]:
    with writing(seat.campaign) as writer:
        campaign, writer.by, writer.took_back = writer.campaign, seat, True
        group = redoable(campaign)
        require(group and group[0].key == key, "That step can no longer be redone.", code="stale")
        writer.pause = max(writer.pause, SECOND_THOUGHTS)
        stored, _ = _wind(seat, campaign, group, back=False)
        campaign.entries.filter(pk__in=[member.pk for member in group]).update(undone=None, undone_by=None)
        campaign.entries.filter(key__in=group[0].for_redo.get(CONCEALED, [])).update(secret=False)
        outbox.tell(campaign, campaign.entries.filter(pk__in=[member.pk for member in group]).order_by("id"))
        _withdraw_questions(stored, [])  # each open one has stood beside these steps before
        notices = stored.store_with_notice(derived_id(key, campaign.revision))
        _ask_again(group[0])
        return group[0], notices

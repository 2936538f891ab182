"""Undo restores the stored values from before a step, and redo those from after it. No rule runs again."""

from collections.abc import Callable
from datetime import datetime
from functools import cache
from typing import Annotated, Any

import msgspec
from django.db.models import Subquery
from django.utils import timezone

from campaigns import prepared
from campaigns.loot import ledger
from campaigns.members.seats import Seat
from campaigns.models import Campaign, Entry, Membership, User, WaitingCommand
from campaigns.play import consent, storage
from campaigns.play.storage import Write
from campaigns.play.table import NOTICE, Sitting, locked
from rules.core import records
from rules.core.play import derived_id
from rules.core.records import Change
from rules.core.refusal import Forbidden, Refusal, require
from rules.core.scene import AnyScene
from rules.homebrew.library import SHELVES
from rules.text import namesakes

DEPTH = 500
"""How many later steps are searched for one that depends on the step being undone."""
OFFERED = 20  # after so many later steps, a player's Undo button goes
_ROLLED = "Dice were rolled because of that step, so only the Guide can undo it."
PLAYERS, WITHDRAWN = "played_by", "withdrawn"  # the keys of Entry.for_redo


class Withdrawn(msgspec.Struct):
    author: int | None
    data: dict[str, Any]
    created: Annotated[datetime, msgspec.Meta(tz=True)] | None = None


class ForRedo(msgspec.Struct, forbid_unknown_fields=True):
    """The shape of Entry.for_redo."""

    played_by: dict[str, int | None] = {}
    withdrawn: list[Withdrawn] = []


def renumber_people(for_redo: dict[str, Any], number: Callable[[Any, int | None], int | None]) -> None:
    """For an archive, in which people have other numbers than in the database."""
    if players := for_redo.get(PLAYERS):
        for_redo[PLAYERS] = {hero: number(Membership, member) for hero, member in players.items()}
    for kept in for_redo.get(WITHDRAWN, ()):
        kept["author"] = number(User, kept["author"])


@cache
def _latest_query(anyones: bool) -> prepared.Objects[Entry]:
    entries = Entry.objects.filter(campaign=prepared.number("campaign"), undone=None, automatic=False)
    entries = entries if anyones else entries.filter(author=prepared.number("author"))
    return prepared.Objects(entries.order_by("-id")[:1], defer=("changes", "command", "for_redo"))


@cache
def _since_query() -> prepared.Objects[Entry]:
    entries = Entry.objects.filter(
        campaign=prepared.number("campaign"), id__gte=prepared.number("entry"), undone=None
    )
    return prepared.Objects(entries.order_by("id")[: OFFERED + 2], defer=("for_redo",))


def latest(seat: Seat) -> Entry | None:
    """What this person's Undo would take back: the Guide's, anyone's latest step; a player's, their own."""
    entry = _latest_query(seat.is_guide).first(campaign=seat.campaign.pk, author=seat.membership.user_id)
    if seat.is_guide:
        return _past_consents(entry)
    # A follow-up is the game's step, not the player's, even if they answered it.
    return entry if entry and not (entry.secret or entry.parent or _is_final([entry])) else None


def _past_consents(entry: Entry | None) -> Entry | None:
    """Consent is its owner's to change, so the Guide's Undo passes over it."""
    if entry is None or not consent.is_about(entry):
        return entry
    earlier = entry.campaign.entries.filter(id__lt=entry.pk, undone=None, automatic=False).order_by("-id")
    return next((each for each in earlier[:DEPTH].iterator(20) if not consent.is_about(each)), None)


def offered(seat: Seat) -> Entry | None:
    """The step on this person's Undo button. A player has no button that could only be refused."""
    entry = latest(seat)
    if entry is None or seat.is_guide:
        return entry
    own, *later = _since_query()(campaign=seat.campaign.pk, entry=entry.pk) or [entry]
    group, blocking = _follow_ups(own, later)
    return None if blocking or len(later) > OFFERED or _is_final(group) else entry


def redoable(campaign: Campaign) -> list[Entry]:
    if campaign.revision == campaign.redo_floor:  # nothing has happened since the latest command
        return []
    latest = campaign.entries.filter(undone__gt=campaign.redo_floor).order_by("-undone").values("undone")[:1]
    return sorted(campaign.entries.filter(undone=Subquery(latest)), key=lambda entry: entry.pk)


def _is_final(entries: list[Entry]) -> bool:
    return any(event.roll for entry in entries for event in entry.told)


def _mentions(value: object, key: str) -> bool:
    if isinstance(value, dict):
        value = list(value.values())
    return any(_mentions(each, key) for each in value) if isinstance(value, list) else value == key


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


def _follow_ups(entry: Entry, later: list[Entry]) -> tuple[list[Entry], Entry | None]:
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


def _with_follow_ups(entry: Entry, *, guide: bool) -> list[Entry]:
    later = list(entry.campaign.entries.filter(id__gt=entry.pk, undone=None).order_by("id")[: DEPTH + 1])
    require(len(later) <= DEPTH, "That was too long ago to undo. Correct the numbers instead.")
    group, blocking = _follow_ups(entry, later)
    if blocking:
        raise Refusal(
            f"A later step depends on that one, and must be undone first: “{blocking.headline(guide=guide)}”"
        )
    return group


def _sit(seat: Seat, campaign: Campaign, group: list[Entry]) -> Sitting:
    sitting = Sitting(seat, storage.load(campaign, group[0].fight))
    for shelf in {change.kind for entry in group for change in entry.changed}.intersection(SHELVES):
        sitting.loaded.state.open(shelf)
    return sitting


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
    consent.must_be_own(sitting.loaded, changes, sitting.seat.membership.pk)
    sitting.stored = sitting.table.state.records = records.applied(before, changes)
    try:
        sitting.table.state.scene()
    except (msgspec.ValidationError, KeyError) as error:  # an imported history can say anything
        raise Refusal("What that step would put back no longer fits the campaign.") from error
    write = Write(sitting.loaded.campaign, entry.author_id, entry.for_redo.get(PLAYERS, {}))
    storage.save(write, changes, sitting.stored)
    ledger.record(entry, changes, before, sitting.stored, prefix)


def _keep_for_redo(sitting: Sitting, entry: Entry, dropped: list[WaitingCommand]) -> None:
    made = [change.id for change in entry.changed if change.kind == "hero" and change.before is None]
    entry.for_redo[PLAYERS] = {key: sitting.loaded.players.get(key) for key in made}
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


def _must_still_play(sitting: Sitting, entry: Entry) -> None:
    """A step is no longer a player's once every hero that it was about has gone to someone else."""
    named = {entry.command.get("by"), *(event.who or event.whom for event in entry.told)}
    heroes = named & set(sitting.loaded.players)
    if heroes and not any(map(sitting.sender.controls, heroes)):
        raise Forbidden("That hero is no longer yours, so only the Guide can undo that.")


def _must_be_valid(sitting: Sitting, was: AnyScene) -> None:
    state = sitting.table.state
    state.system.validate(now := state.scene())
    namesakes.must_be_no_new_namesakes(was, now)


def _withdraw_questions(sitting: Sitting, group: list[Entry]) -> list[WaitingCommand]:
    """Returns those that cannot stand without these steps."""
    table, rows = sitting.table, sitting.loaded.waiting
    changes = [change for entry in group for change in entry.changed]
    earlier = {row.key for row in rows if group and row.created < group[0].created}
    table.forget({entry.key for entry in group}, changes, earlier)
    dropped = {step.id for step in table.steps if step.dropped}
    return [row for row in rows if row.key in dropped]


def undo(seat: Seat, key: str) -> tuple[Entry, list[Entry]]:
    """Returns the step, and the entries that tell what has become of open questions."""
    with locked(seat.campaign) as campaign:
        entry = campaign.entries.filter(key=key, automatic=False).first()
        if entry is None or entry.undone:
            raise Refusal("That step has already been undone.")
        if not seat.is_guide and entry != latest(seat):
            raise Forbidden("You can take back only your own latest step, and only if it rolled no dice.")
        group = _with_follow_ups(entry, guide=seat.is_guide)
        if not seat.is_guide and _is_final(group):
            raise Forbidden(_ROLLED)
        sitting = _sit(seat, campaign, group)
        if not seat.is_guide:
            _must_still_play(sitting, entry)
        was = sitting.table.state.scene()
        for member in reversed(group):
            _restore(sitting, member, [change.reversed() for change in member.changed], "Undone: ")
        _must_be_valid(sitting, was)
        undone = campaign.entries.filter(pk__in=[member.pk for member in group])
        undone.update(undone=campaign.revision, undone_by=seat.membership.user)
        dropped = _withdraw_questions(sitting, group)
        if not seat.is_guide and any(event.roll for row in dropped for event in row.value().events):
            raise Forbidden(_ROLLED)
        _keep_for_redo(sitting, entry, dropped)
        return entry, sitting.store_with_notice(derived_id(entry.key, campaign.revision))


def redo(seat: Seat, key: str) -> tuple[Entry, list[Entry]]:
    with locked(seat.campaign) as campaign:
        group = redoable(campaign)
        require(group and group[0].key == key, "That step can no longer be redone.")
        sitting = _sit(seat, campaign, group)
        was = sitting.table.state.scene()
        for member in group:
            _restore(sitting, member, member.changed, "Redone: ")
        _must_be_valid(sitting, was)
        campaign.entries.filter(pk__in=[member.pk for member in group]).update(undone=None, undone_by=None)
        _withdraw_questions(sitting, [])  # each open one has stood beside these steps before
        notices = sitting.store_with_notice(derived_id(key, campaign.revision))
        _ask_again(group[0])
        return group[0], notices

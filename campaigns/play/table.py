"""The one path by which game state is written: load, run the rules, lock, store, push."""

import secrets
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import timedelta

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone

from campaigns.absence import deadlines
from campaigns.live import pushes
from campaigns.members.seats import Seat
from campaigns.models import Campaign
from campaigns.play import consent, storage
from campaigns.play.dice import fair_die
from campaigns.play.storage import Loaded
from campaigns.play.stored import Outcome, StoredTable
from campaigns.turns import keeping, presence
from rules.core import records
from rules.core.commands import AnyCommand
from rules.core.dice import Die
from rules.core.refusal import Refusal, require
from rules.core.table import People, Table
from rules.ground.grid import Square

Load = Callable[[Campaign, str | None, Iterable[str | None]], Loaded]
Run = Callable[[Campaign, Load], StoredTable | Outcome]  # an Outcome, if it has been done before

step_is_due = threading.Event()  # wakes this process’s thread for the computer


@dataclass
class Writer:
    campaign: Campaign  # as it was read under the lock
    pause: int  # milliseconds until the computer’s next step
    loaded: Loaded | None = None  # its whole state after the write, if known, which spares the push a reload
    confined: bool = False  # nothing has changed at any site but the one in `loaded`
    by: Seat | None = None  # who has played, or undone
    took_back: bool = False


@contextmanager
def writing(campaign: Campaign) -> Iterator[Writer]:
    """One writer to a campaign at a time. When it is done, every open page hears of it."""
    with transaction.atomic():
        fresh = get_object_or_404(Campaign.objects.select_for_update(), pk=campaign.pk)
        fresh.revision += 1
        yield (writer := Writer(fresh, fresh.pace))
        keeping.keep_in_step(fresh.pk, writer.loaded, confined=writer.confined and not fresh.waits_stale)
        if fresh.patience and writer.by:
            deadlines.note(fresh, writer.by, took_back=writer.took_back)
        fresh.computer_due = (
            timezone.now() + timedelta(milliseconds=writer.pause) if fresh.has_computer else None
        )
        counts = {name: getattr(fresh, name) for name in ("revision", "edits", "redo_floor", "computer_due")}
        Campaign.objects.filter(pk=fresh.pk).update(**counts, waits_stale=False)
        campaign.revision = fresh.revision
        transaction.on_commit(lambda: pushes.changed(fresh.pk, writer.loaded), robust=True)
        if fresh.computer_due:
            transaction.on_commit(step_is_due.set)


@contextmanager
def locked(campaign: Campaign) -> Iterator[Campaign]:
    """For a write that is no command, and may change parts of a page that are not pushed."""
    with writing(campaign) as writer:
        writer.campaign.edits += 1
        yield writer.campaign


def play(seat: Seat, run: Run, settled: str = "") -> Outcome:
    """The rules run before the lock is taken, since on SQLite every campaign waits for it.

    If another write has come between, they run again under the lock.
    """
    played = run(get_object_or_404(Campaign, pk=seat.campaign.pk), storage.read)
    if isinstance(played, Outcome):
        return played
    with writing(seat.campaign) as writer:
        campaign = writer.campaign
        if campaign.revision != played.loaded.campaign.revision + 1:
            played = run(campaign, storage.load)
        if isinstance(played, Outcome):
            return played
        played.loaded.campaign, campaign.redo_floor = campaign, campaign.revision
        writer.by, writer.took_back = seat, any(step.dropped for step in played.table.steps)
        writer.loaded = played.still_loaded
        writer.confined = bool(writer.loaded) and played.is_confined
        if not played.takes_time:
            writer.pause = 0
        if seat.membership.pk:  # the computer has none
            presence.note(seat.membership)
        return played.store(settled)


def submit(
    seat: Seat, command: AnyCommand, *, key: str = "", fight: str | None = None, die: Die = fair_die
) -> Outcome:
    """`key` names the submission: sent again, by a double tap or a retry, it does nothing more."""
    key = key or secrets.token_hex(16)

    def run(campaign: Campaign, load: Load) -> StoredTable | Outcome:
        loaded = load(campaign, fight, command.figures())
        repeat = list(campaign.entries.filter(key=key))
        if repeat or any(row.key == key for row in loaded.waiting):
            return Outcome(repeat)
        loaded.must_show(guide=seat.is_guide or command.discovers, deleted_too=command.revives)
        if loaded.unseen and command.anywhere:  # else it would be as secret as that encounter
            loaded = load(campaign, None, command.figures())
        explorer = loaded.state.records.get(f"hero:{command.explorer()}", {})
        if explorer.get("place") and not loaded.fight:
            loaded = load(campaign, explorer["place"], command.figures())
        stored = StoredTable(seat, loaded, die)
        stored.table.submit(key, command, stored.sender)
        changes = [change for step in stored.table.steps for change in step.changes]
        consent.must_be_own(loaded, changes, seat.membership.pk)
        return stored

    return play(seat, run)


def already_done(campaign: Campaign, key: str) -> Outcome | None:
    entries = list(campaign.entries.filter(key=key))
    return Outcome(entries) if entries or campaign.waiting.filter(key=key).exists() else None


def _settle(seat: Seat, key: str, settle: Callable[[StoredTable], None], die: Die) -> Outcome:
    def run(campaign: Campaign, load: Load) -> StoredTable:
        if (row := campaign.waiting.filter(key=key).first()) is None:
            raise Refusal("That question has already been answered.")
        stored = StoredTable(seat, load(campaign, row.value().fight, ()), die)
        settle(stored)
        return stored

    return play(seat, run, key)


def answer(
    seat: Seat,
    key: str,
    question: str,
    option: str = "",
    squares: list[Square] | None = None,
    faces: list[int] | None = None,
    *,
    die: Die = fair_die,
) -> Outcome:
    def settle(stored: StoredTable) -> None:
        require(not faces or stored.loaded.campaign.typed_dice, "In this campaign the server rolls.", "faces")
        stored.table.answer(key, question, stored.sender, option, squares, faces)

    return _settle(seat, key, settle, die)


def ask_anew(seat: Seat, key: str) -> Outcome:
    """As a standing answer may now settle it."""
    return _settle(seat, key, lambda stored: stored.table.go_on(key), fair_die)


def drop(seat: Seat, key: str) -> Outcome:
    """Closing a question declines an offer, and drops any other along with its command."""
    return _settle(seat, key, lambda stored: stored.table.close(key, stored.sender), fair_die)


def take_back(seat: Seat, key: str) -> Outcome:
    """The whole of a command that is still waiting, whatever it asks."""
    return _settle(seat, key, lambda stored: stored.table.drop(key, stored.sender), fair_die)


def preview(loaded: Loaded, seat: Seat, command: AnyCommand) -> Table:
    """The same run as `submit`, on a copy, and never stored."""
    state = replace(loaded.state)
    state.records = records.records_of(state.scene())
    table = Table(state, People(fair_die), [row.value() for row in loaded.waiting])
    table.submit("preview", command, seat.sender(loaded))
    return table

"""The one path by which game state is written: lock, load, run the rules, store, push."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from django.db import transaction
from django.shortcuts import get_object_or_404

from campaigns.live import pushes
from campaigns.members.seats import Seat
from campaigns.models import Campaign
from campaigns.play import consent, storage
from campaigns.play.dice import fair_die
from campaigns.play.storage import Loaded
from campaigns.play.stored import Outcome, StoredTable
from rules.core import records
from rules.core.commands import AnyCommand
from rules.core.dice import Die
from rules.core.refusal import Refusal, require
from rules.core.table import People, Table
from rules.ground.grid import Square


@dataclass
class Writer:
    campaign: Campaign  # as it was read under the lock
    loaded: Loaded | None = None  # its whole state after the write, if known, which spares the push a reload


@contextmanager
def writing(campaign: Campaign) -> Iterator[Writer]:
    """One writer to a campaign at a time. When it is done, every open page hears of it."""
    with transaction.atomic():
        fresh = get_object_or_404(Campaign.objects.select_for_update(), pk=campaign.pk)
        fresh.revision += 1
        yield (writer := Writer(fresh))
        counts = {name: getattr(fresh, name) for name in ("revision", "edits", "redo_floor")}
        Campaign.objects.filter(pk=fresh.pk).update(**counts)
        campaign.revision = fresh.revision
        transaction.on_commit(lambda: pushes.changed(fresh.pk, writer.loaded), robust=True)


@contextmanager
def locked(campaign: Campaign) -> Iterator[Campaign]:
    """For a write that is no command, and may change parts of a page that are not pushed."""
    with writing(campaign) as writer:
        writer.campaign.edits += 1
        yield writer.campaign


def submit(
    seat: Seat, command: AnyCommand, *, key: str = "", fight: str | None = None, die: Die = fair_die
) -> Outcome:
    """`key` names the submission: sent again, by a double tap or a retry, it does nothing more."""
    key = key or secrets.token_hex(16)
    with writing(seat.campaign) as writer:
        campaign = writer.campaign
        if repeat := list(campaign.entries.filter(key=key)):
            return Outcome(repeat)
        loaded = storage.load(campaign, fight, command.figures())
        loaded.must_show(guide=seat.is_guide, deleted_too=command.revives)
        if any(row.key == key for row in loaded.waiting):
            return Outcome([])
        if loaded.unseen and command.anywhere:  # else it would be as secret as that encounter
            loaded = storage.load(campaign, None, command.figures())
        stored = StoredTable(seat, loaded, die)
        stored.table.submit(key, command, stored.sender)
        changes = [change for step in stored.table.steps for change in step.changes]
        consent.must_be_own(loaded, changes, seat.membership.pk)
        campaign.redo_floor = campaign.revision
        writer.loaded = stored.still_loaded
        return stored.store()


def already_done(campaign: Campaign, key: str) -> Outcome | None:
    entries = list(campaign.entries.filter(key=key))
    return Outcome(entries) if entries or campaign.waiting.filter(key=key).exists() else None


def _settle(seat: Seat, key: str, settle: Callable[[StoredTable], None], die: Die) -> Outcome:
    with writing(seat.campaign) as writer:
        campaign = writer.campaign
        row = campaign.waiting.filter(key=key).first()
        if row is None:
            raise Refusal("That question has already been answered.")
        stored = StoredTable(seat, storage.load(campaign, row.value().fight), die)
        settle(stored)
        campaign.redo_floor = campaign.revision
        writer.loaded = stored.still_loaded
        return stored.store(key)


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

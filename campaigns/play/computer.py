"""The computer's steps. Each is due at a time that is stored with the write before it.

So a restart loses none, and of several workers only the first to get the lock takes one.
"""

import logging
import secrets
import threading
import time
from collections.abc import Callable, Iterator
from datetime import timedelta

from django.db import close_old_connections
from django.db.models import Min
from django.utils import timezone

from campaigns.members.guiding import tell_the_table
from campaigns.members.seats import ComputerSeat
from campaigns.models import Campaign, Membership
from campaigns.models.history import NOTICE
from campaigns.play import table
from campaigns.play.dice import fair_die
from campaigns.play.storage import Loaded
from campaigns.play.stored import Outcome, StoredTable
from campaigns.play.undoable import DEPTH
from campaigns.stack import roomy
from campaigns.transactions import OUTAGE
from rules.computer.beats import play_beat
from rules.core.dice import Die

log = logging.getLogger(__name__)

IDLE_SECONDS = 2  # after which it finds the steps that another process has left
RETRY = timedelta(minutes=1)
MOST_ALONE = DEPTH - 50  # steps in a row, so that the tap before them can still be undone
WAITS = "The computer has played long by itself, and waits. Do anything, even roll a die, and it goes on."


def _sites(campaign: Campaign, load: table.Load) -> Iterator[Loaded]:
    """Each started fight, each place that a hero is in, and then the party by itself."""
    party = load(campaign, None, ())
    heroes = (record for key, record in party.state.records.items() if key.startswith("hero:"))
    places = [hero["place"] for hero in heroes if hero.get("place") and not hero.get("away")]
    for key in dict.fromkeys([*(fight.key for fight in party.started), *places]):
        if not (loaded := load(campaign, key, ())).unseen:
            yield loaded
            begun = loaded.state.records.get(f"place:{key}", {}).get("fight")
            if begun and begun not in party.encounter_ids and campaign.computer_guides:  # but not started
                yield load(campaign, begun, ())
    yield party


def _has_long_been_alone(campaign: Campaign) -> bool:
    """Companions can lose to the same foes, come round and lose again, with nobody there."""
    authors = campaign.entries.filter(undone=None).order_by("-id").values_list("author", flat=True)
    return sum(author is None for author in authors[:MOST_ALONE]) == MOST_ALONE


def _wait_for_a_person(campaign: Campaign) -> None:
    if campaign.entries.filter(undone=None).latest("id").command != NOTICE:
        with table.writing(campaign) as writer:
            if writer.campaign.computer_due == campaign.computer_due:
                tell_the_table(writer.campaign, WAITS)


def step(campaign: Campaign, die: Die = fair_die) -> bool:
    """Takes the step that was due when `campaign` was read. False if it has nothing to do."""
    seat, due, key = ComputerSeat(Membership(campaign=campaign)), campaign.computer_due, secrets.token_hex(16)
    played = False

    def run(fresh: Campaign, load: table.Load) -> StoredTable | Outcome:
        nonlocal played
        played = False
        for loaded in _sites(fresh, load) if fresh.computer_due == due else ():
            stored = StoredTable(seat, loaded, die)
            if played := play_beat(stored.table, key):
                return stored
        return Outcome([])

    if _has_long_been_alone(campaign):
        _wait_for_a_person(campaign)
    else:
        table.play(seat, run)
    if not played:  # until the next write
        Campaign.objects.filter(pk=campaign.pk, computer_due=due).update(computer_due=None)
    return played


def take_due_steps() -> None:
    """One campaign that cannot be played must not stop the rest. One that is gone is no failure."""
    for campaign in Campaign.objects.filter(computer_due__lte=timezone.now(), deleted=None):
        try:
            step(campaign)
        except Exception:
            if Campaign.objects.filter(pk=campaign.pk).update(computer_due=timezone.now() + RETRY):
                log.exception("The computer could not take its step in campaign %s.", campaign.pk)


def _seconds_to_wait() -> float:
    soonest = Campaign.objects.filter(deleted=None).aggregate(due=Min("computer_due"))["due"]
    return min(IDLE_SECONDS, (soonest - timezone.now()).total_seconds()) if soonest else IDLE_SECONDS


@roomy
def keep_playing(stop: threading.Event, tick: Callable[[], None] = lambda: None) -> None:
    """A thread in each serving process. `tick` does the other timed work, none of which may take long."""
    wait, ticked = 0.0, float("-inf")
    while not stop.is_set():
        table.step_is_due.wait(wait)
        table.step_is_due.clear()
        try:
            if time.monotonic() - ticked >= IDLE_SECONDS:
                ticked = time.monotonic()
                tick()
            take_due_steps()
            wait = _seconds_to_wait()
        except Exception as error:
            wait = IDLE_SECONDS
            if not isinstance(error, OUTAGE):  # of which the relay tells
                log.exception("The computer could not look for its steps.")
        finally:
            close_old_connections()

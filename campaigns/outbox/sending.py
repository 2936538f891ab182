"""The thread that empties the outbox. It alone uses the database, and other threads wait for the network."""

import logging
import threading
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any

from django.db import close_old_connections
from django.utils import timezone

from campaigns.outbox import letters, posts, queue
from campaigns.outbox.letters import Email
from campaigns.outbox.posts import Message
from campaigns.transactions import OUTAGE

log = logging.getLogger(__name__)

IDLE_SECONDS = 2.0  # after which it finds what another process has left
LAST_SECONDS = 3.0  # for what is under way when the server stops
# How many may be under way at once. Each kind has its own, so that those which hang hold up no other.
LANES = {"sound": 8, "failing": 4, "email": 2}


class Sender:
    def __init__(self) -> None:
        self.threads = ThreadPoolExecutor(sum(LANES.values()), "outbox")
        self.under_way: dict[Future[Any], tuple[str, Message | Email]] = {}

    def _room(self, lane: str) -> int:
        return LANES[lane] - sum(each == lane for each, _ in self.under_way.values())

    def _begin(self, lane: str, delivery: Message | Email | None) -> None:
        if delivery:
            future: Future[Any] = self.threads.submit(delivery.send)
            self.under_way[future] = lane, delivery
            future.add_done_callback(lambda _: queue.stored.set())

    def begin(self) -> float:
        """Starts all that is due and has room. Returns the seconds until it should look again."""
        now, soonest = timezone.now(), IDLE_SECONDS
        for channel in list(posts.pending().order_by("held_until")):
            lane = "failing" if channel.attempts else "sound"
            if (seconds := (max(channel.due or now, channel.held_until) - now).total_seconds()) > 0:
                soonest = min(soonest, seconds)
            elif self._room(lane):
                self._begin(lane, posts.take(channel))
        for letter in list(letters.pending().filter(due__lte=now)[: self._room("email")]):
            self._begin("email", letters.take(letter))
        return soonest

    def settle(self, patience: float | None = 0) -> None:
        """A result is kept until the database has taken it, or its message would be sent again."""
        for future in wait(self.under_way, patience).done:
            entry = self.under_way.pop(future)
            try:
                entry[1].settle(future.result())
            except OUTAGE:
                self.under_way[future] = entry
                raise


def keep_sending(stop: threading.Event) -> None:
    """A thread in each serving process. To stop it at once, set `queue.stored` as well."""
    sender, seconds, is_last = Sender(), 0.0, False
    while not is_last:
        queue.stored.wait(seconds)
        queue.stored.clear()
        seconds, is_last = IDLE_SECONDS, stop.is_set()
        try:
            sender.settle(LAST_SECONDS if is_last else 0)
            if not is_last:
                seconds = sender.begin()
        except OUTAGE:  # the relay tells of a database that is lost
            pass
        except Exception:
            log.exception("The outbox could not be sent.")
        finally:
            close_old_connections()
    sender.threads.shutdown(wait=False)

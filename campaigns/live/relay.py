"""A thread in each serving process, which brings it the changes that other processes make.

On PostgreSQL it listens for their notices. On either database it also compares revisions now and then, which
finds what a command-line process did to SQLite, and any notice that was lost.
"""

import logging
import threading
import time
from collections.abc import Callable
from itertools import count
from typing import Any

from django.db import close_old_connections, connection

from campaigns.chat import pushing as chat
from campaigns.live import notices, pings, pushes, rooms
from campaigns.models import Campaign
from campaigns.stack import roomy

log = logging.getLogger(__name__)

APPLICATION_NAME = "guidepost-server"  # by which `restore` knows that a server is running
TICK_SECONDS = 0.25
RETRY_SECONDS = 1
ROUND_SECONDS = 10
LEASE_SECONDS = 25  # how long a silent worker's members are still shown as connected
MAX_PRESENT = 700  # a notice holds 8,000 bytes


def _guarded(job: Callable[..., None], *args: Any) -> None:
    """One campaign that cannot be drawn must not silence the rest."""
    try:
        job(*args)
    except Exception:
        log.exception("Could not bring open pages up to date.")
    finally:
        close_old_connections()


def catch_up() -> None:
    if pushed := rooms.pushed_revisions():
        stored = dict(Campaign.objects.filter(pk__in=pushed).values_list("pk", "revision"))
        for campaign_id in pushed:
            if stored.get(campaign_id) != pushed[campaign_id]:
                _guarded(pushes.push, campaign_id)


class Relay(threading.Thread):
    def __init__(self) -> None:
        super().__init__(name="relay", daemon=True)
        self.stopping = threading.Event()
        self.ready = threading.Event()  # its first try is over
        self.lost = False
        self.announced: dict[int, set[int]] = {}

    @roomy
    def run(self) -> None:
        while not self.stopping.is_set():
            try:
                self._listen() if connection.vendor == "postgresql" else self._poll()
            except Exception as error:
                if not self.lost:
                    log.error("Lost the database, and will keep trying: %s", error)
                self.lost = True
                self.ready.set()
                self.stopping.wait(RETRY_SECONDS)
            finally:
                connection.close()

    def stop(self) -> None:
        self.stopping.set()
        self.join(2)

    def _found(self) -> None:
        if self.lost:
            log.warning("The database is back.")
        self.lost = False
        self.ready.set()

    def _poll(self) -> None:
        Campaign.objects.exists()  # an open connection is how `restore` knows that a server is running
        self._found()
        for second in count():
            if self.stopping.wait(1):
                return
            catch_up()
            if second % ROUND_SECONDS == 0:
                rooms.end_dead_sessions()

    def _listen(self) -> None:
        import psycopg  # an optional extra

        params = connection.get_connection_params() | {"application_name": APPLICATION_NAME}
        with psycopg.connect(**params, autocommit=True) as line:
            line.execute(f"LISTEN {notices.CHANNEL}")
            if self.lost:  # else the pool would find its dead connections one by one, with pauses between
                connection.pool.check()  # type: ignore[attr-defined]
            notices.send(notices.RollCall())
            self._found()
            next_round = 0.0
            while not self.stopping.is_set():
                if new_round := time.monotonic() >= next_round:
                    next_round = time.monotonic() + ROUND_SECONDS
                    catch_up()
                    rooms.end_dead_sessions()
                    rooms.forget_absent()
                self._announce(everything=new_round)
                close_old_connections()
                for heard in line.notifies(timeout=TICK_SECONDS):
                    _guarded(self._act_on, notices.read(heard.payload))

    def _act_on(self, notice: notices.AnyNotice | None) -> None:
        match notice:
            case notices.Changed():
                pushes.push(notice.campaign)
            case notices.Chatted():
                chat.heard_of(notice.campaign, notice.line)
            case notices.Pinged():
                pings.heard(notice)
            case notices.SessionEnded():
                rooms.close_session(notice.session)
            case notices.Present():
                rooms.present_elsewhere(notice.campaign, notice.sender, set(notice.members), LEASE_SECONDS)
            case notices.RollCall():
                self._announce(everything=True)

    def _announce(self, *, everything: bool) -> None:
        present = rooms.present_here()
        for campaign_id in present.keys() | self.announced.keys():
            members = present.get(campaign_id, set())
            if everything or members != self.announced.get(campaign_id):
                notices.send(notices.Present(campaign=campaign_id, members=sorted(members)[:MAX_PRESENT]))
        self.announced = present

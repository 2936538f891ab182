"""Who has a socket open, here and in the other processes, and how one is written to and ended."""

import asyncio
import json
import threading
import time
from dataclasses import dataclass, field

from django.contrib.sessions.models import Session
from django.utils import timezone

from campaigns.live import notices
from campaigns.models.accounts import digest
from campaigns.play.storage import Loaded

ENDED = json.dumps({"ended": True})


@dataclass(eq=False)
class Viewer:
    campaign_id: int
    member_id: int | None  # None is the shared screen
    revision: int  # when it was admitted
    password: str = field(
        default="", repr=False
    )  # the hash; a new one ends the socket, as it does the session
    role_guides: bool = False  # the member's real role
    guide: bool = False  # the audience, which differs while a Guide views as a player
    fight: str = ""
    session: str = field(default="", repr=False)
    screen_token: str = field(default="", repr=False)
    loop: asyncio.AbstractEventLoop = field(default_factory=asyncio.get_running_loop)
    outbox: asyncio.Queue[str] = field(default_factory=asyncio.Queue)


@dataclass
class Room:
    """One campaign's sockets in this process."""

    revision: int  # the latest that they were told of
    viewers: set[Viewer] = field(default_factory=set)
    pushing: threading.Lock = field(default_factory=threading.Lock)  # a push's stubs rest on the one before
    pushed: dict[str, Loaded] = field(default_factory=dict)  # what the latest was drawn from, by fight


_rooms: dict[int, Room] = {}
_elsewhere: dict[int, dict[str, tuple[set[int], float]]] = {}  # by campaign and process: who, until when
_lock = threading.Lock()


def of(campaign_id: int) -> Room | None:
    return _rooms.get(campaign_id)


def viewers(campaign_id: int) -> list[Viewer]:
    with _lock:
        return list(_rooms[campaign_id].viewers) if campaign_id in _rooms else []


def _everyone() -> list[Viewer]:
    with _lock:
        return [viewer for room in _rooms.values() for viewer in room.viewers]


def pushed_revisions() -> dict[int, int]:
    with _lock:
        return {campaign_id: room.revision for campaign_id, room in _rooms.items()}


def connected(campaign_id: int) -> set[int]:
    with _lock:
        others = [members for members, _ in _elsewhere.get(campaign_id, {}).values()]
    return {viewer.member_id for viewer in viewers(campaign_id) if viewer.member_id}.union(*others)


def present_here() -> dict[int, set[int]]:
    present: dict[int, set[int]] = {}
    for viewer in _everyone():
        if viewer.member_id:
            present.setdefault(viewer.campaign_id, set()).add(viewer.member_id)
    return present


def present_elsewhere(campaign_id: int, process: str, members: set[int], seconds: float) -> None:
    before = connected(campaign_id)
    with _lock:
        processes = _elsewhere.setdefault(campaign_id, {})
        processes[process] = members, time.monotonic() + seconds
        if not members:
            del processes[process]
        if not processes:
            del _elsewhere[campaign_id]
    if connected(campaign_id) != before:
        _tell_presence(campaign_id)


def forget_absent() -> None:
    """A worker that was killed says no goodbye."""
    with _lock:
        leases = [
            (key, process, until) for key, each in _elsewhere.items() for process, (_, until) in each.items()
        ]
    for campaign_id, process, until in leases:
        if until < time.monotonic():
            present_elsewhere(campaign_id, process, set(), 0)


def join(viewer: Viewer) -> None:
    with _lock:
        _rooms.setdefault(viewer.campaign_id, Room(viewer.revision)).viewers.add(viewer)
    _tell_presence(viewer.campaign_id)


def leave(viewer: Viewer) -> None:
    with _lock:
        if room := _rooms.get(viewer.campaign_id):
            room.viewers.discard(viewer)
            if not room.viewers:
                del _rooms[viewer.campaign_id]
    _tell_presence(viewer.campaign_id)


def send(to: list[Viewer], message: str) -> None:
    def deliver() -> None:
        for viewer in to:
            viewer.outbox.put_nowait(message)

    if to:
        to[0].loop.call_soon_threadsafe(deliver)


def _tell_presence(campaign_id: int) -> None:
    message = json.dumps({"connected": sorted(connected(campaign_id))})
    send([viewer for viewer in viewers(campaign_id) if viewer.guide], message)


def end(ended: list[Viewer]) -> None:
    send(ended, ENDED)
    for viewer in ended:
        leave(viewer)


def end_session(key: str | None) -> None:
    """Close a browser's sockets, in whichever process they are."""
    if key:
        close_session(digest(key))
        notices.send(notices.SessionEnded(session=digest(key)))


def close_session(key_digest: str) -> None:
    end([viewer for viewer in _everyone() if digest(viewer.session) == key_digest])


def end_dead_sessions() -> None:
    """Those that have expired, or whose end this process did not hear of."""
    if members := [viewer for viewer in _everyone() if viewer.session]:
        sessions = Session.objects.filter(
            pk__in={each.session for each in members}, expire_date__gt=timezone.now()
        )
        alive = set(sessions.values_list("pk", flat=True))
        end([viewer for viewer in members if viewer.session not in alive])

"""Who has a socket open, here and in the other processes, and how one is written to and ended."""

import asyncio
import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated, Any

import msgspec
from django.contrib.sessions.models import Session
from django.utils import timezone

from campaigns.live import notices
from campaigns.live.fragments import Drawn
from campaigns.models.accounts import digest

MOST_UNSENT = 100  # events for one socket; the oldest give way


class Watch(msgspec.Struct):
    """What a page says when it connects, and each time that it changes its address or loads again."""

    serial: int  # pushes name it, so that the page can ignore those for an earlier address
    address: Annotated[str, msgspec.Meta(pattern="^/")]
    revision: int
    held: tuple[str, ...]  # the digests of its fragments; a set would take ten times the memory


@dataclass
class Drawing:
    watch: Watch
    revision: int
    edits: int
    fragments: list[Drawn] | None  # None tells the page to load again


@dataclass(eq=False)
class Watcher:
    campaign_id: int
    member_id: int | None  # None is the shared screen
    password: str = field(
        default="", repr=False
    )  # the hash; a new one ends the socket, as it does the session
    guides: bool = False
    posing_as: int | None = None
    session: str = field(default="", repr=False)
    screen_token: str = field(default="", repr=False)
    watch: Watch | None = None
    checked: int = -1  # the revision at which its rights were last found to stand
    news: dict[str, Any] = field(default_factory=dict)  # only the latest of each kind waits to be sent
    events: deque[dict[str, Any]] = field(default_factory=lambda: deque(maxlen=MOST_UNSENT))
    woken: asyncio.Event = field(default_factory=asyncio.Event)
    loop: asyncio.AbstractEventLoop = field(default_factory=asyncio.get_running_loop)


@dataclass
class Room:
    """One campaign's sockets in this process."""

    revision: int = 0  # the latest that was pushed
    watchers: set[Watcher] = field(default_factory=set)
    pushing: threading.Lock = field(default_factory=threading.Lock)


_rooms: dict[int, Room] = {}
_elsewhere: dict[int, dict[str, tuple[set[int], float]]] = {}  # by campaign and process: who, until when
_lock = threading.Lock()


def of(campaign_id: int) -> Room | None:
    return _rooms.get(campaign_id)


def watchers(campaign_id: int) -> list[Watcher]:
    with _lock:
        return list(_rooms[campaign_id].watchers) if campaign_id in _rooms else []


def _everyone() -> list[Watcher]:
    with _lock:
        return [watcher for room in _rooms.values() for watcher in room.watchers]


def pushed_revisions() -> dict[int, int]:
    with _lock:
        return {campaign_id: room.revision for campaign_id, room in _rooms.items()}


def connected(campaign_id: int) -> set[int]:
    with _lock:
        others = [members for members, _ in _elsewhere.get(campaign_id, {}).values()]
    return {watcher.member_id for watcher in watchers(campaign_id) if watcher.member_id}.union(*others)


def present_here() -> dict[int, set[int]]:
    present: dict[int, set[int]] = {}
    for watcher in _everyone():
        if watcher.member_id:
            present.setdefault(watcher.campaign_id, set()).add(watcher.member_id)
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


def join(watcher: Watcher) -> None:
    with _lock:
        _rooms.setdefault(watcher.campaign_id, Room()).watchers.add(watcher)
    _tell_presence(watcher.campaign_id)


def leave(watcher: Watcher) -> None:
    with _lock:
        if room := _rooms.get(watcher.campaign_id):
            room.watchers.discard(watcher)
            if not room.watchers:
                del _rooms[watcher.campaign_id]
    _tell_presence(watcher.campaign_id)


def _wake(watchers: list[Watcher], hand: Callable[[Watcher], None]) -> None:
    """On the event loop, which alone touches what waits to be sent."""

    def deliver() -> None:
        for watcher in watchers:
            hand(watcher)
            watcher.woken.set()

    if watchers:
        watchers[0].loop.call_soon_threadsafe(deliver)


def tell(watchers: list[Watcher], **news: Any) -> None:
    _wake(watchers, lambda watcher: watcher.news.update(news))


def pass_on(watchers: list[Watcher], kind: str, **details: Any) -> None:
    """What changes no revision, such as a line of chat. Unlike news, each one is sent."""
    _wake(watchers, lambda watcher: watcher.events.append({"kind": kind, **details}))


def _tell_presence(campaign_id: int) -> None:
    guides = [each for each in watchers(campaign_id) if each.guides and each.posing_as is None]
    tell(guides, connected=sorted(connected(campaign_id)))


def end(ended: list[Watcher]) -> None:
    tell(ended, ended=True)
    for watcher in ended:
        leave(watcher)


def end_session(key: str | None) -> None:
    """Close a browser's sockets, in whichever process they are."""
    if key:
        close_session(digest(key))
        notices.send(notices.SessionEnded(session=digest(key)))


def close_session(key_digest: str) -> None:
    end([watcher for watcher in _everyone() if digest(watcher.session) == key_digest])


def end_dead_sessions() -> None:
    """Those that have expired, or whose end this process did not hear of."""
    if members := [watcher for watcher in _everyone() if watcher.session]:
        sessions = Session.objects.filter(
            pk__in={each.session for each in members}, expire_date__gt=timezone.now()
        )
        alive = set(sessions.values_list("pk", flat=True))
        end([watcher for watcher in members if watcher.session not in alive])

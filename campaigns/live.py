"""Tells open pages that their campaign has changed.

A fight's page gets the parts that its whole audience shares, drawn once, and fetches its private
part only if that may have changed. Any other page is told the new revision, and fetches itself.

Each process draws for the sockets that it holds. `relay` brings it the news from the others.
"""

import asyncio
import json
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from django.contrib.sessions.models import Session
from django.utils import timezone

from campaigns import notices, prepared, storage
from campaigns.models import Campaign, Membership
from campaigns.models.accounts import digest
from campaigns.storage import Loaded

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


Draw = Callable[[Loaded, set[bool]], dict[bool, dict[str, Any]]]
"""Given a fight and its audiences (True for the Guides), the message for each."""

_rooms: dict[int, Room] = {}
_elsewhere: dict[int, dict[str, tuple[set[int], float]]] = {}  # by campaign and process: who, until when
_lock = threading.Lock()
_drawers: list[Draw] = []


def draw_fights_with(draw: Draw) -> None:
    _drawers[:] = [draw]


def viewers(campaign_id: int) -> list[Viewer]:
    with _lock:
        return list(_rooms[campaign_id].viewers) if campaign_id in _rooms else []


def _everyone() -> list[Viewer]:
    with _lock:
        return [viewer for room in _rooms.values() for viewer in room.viewers]


def pushed_revisions() -> dict[int, int]:
    with _lock:
        return {campaign_id: room.revision for campaign_id, room in _rooms.items()}


def as_pushed(campaign: Campaign, fight: str) -> Loaded | None:
    """The fight as its pages were last sent it, if nothing has happened since."""
    room = _rooms.get(campaign.pk)
    loaded = room.pushed.get(fight) if room else None
    return loaded.copy_for(campaign) if loaded and loaded.campaign.revision == campaign.revision else None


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


def _send(to: list[Viewer], message: str) -> None:
    def deliver() -> None:
        for viewer in to:
            viewer.outbox.put_nowait(message)

    if to:
        to[0].loop.call_soon_threadsafe(deliver)


def _tell_presence(campaign_id: int) -> None:
    message = json.dumps({"connected": sorted(connected(campaign_id))})
    _send([viewer for viewer in viewers(campaign_id) if viewer.guide], message)


def _end(ended: list[Viewer]) -> None:
    _send(ended, ENDED)
    for viewer in ended:
        leave(viewer)


def end_session(key: str | None) -> None:
    """Close a browser's sockets, in whichever process they are."""
    if key:
        close_session(digest(key))
        notices.send(notices.SessionEnded(session=digest(key)))


def close_session(key_digest: str) -> None:
    _end([viewer for viewer in _everyone() if digest(viewer.session) == key_digest])


def end_dead_sessions() -> None:
    """Those that have expired, or whose end this process did not hear of."""
    if members := [viewer for viewer in _everyone() if viewer.session]:
        sessions = Session.objects.filter(
            pk__in={each.session for each in members}, expire_date__gt=timezone.now()
        )
        alive = set(sessions.values_list("pk", flat=True))
        _end([viewer for viewer in members if viewer.session not in alive])


def changed(campaign_id: int, written: Loaded | None = None) -> None:
    """Called after each commit."""
    try:
        notices.send(notices.Changed(campaign=campaign_id))
    finally:
        push(campaign_id, written)


def push(campaign_id: int, written: Loaded | None = None) -> None:
    if room := _rooms.get(campaign_id):
        with room.pushing:
            _push(room, campaign_id, written)


@cache
def _rights_query() -> prepared.Values:
    members = Membership.objects.filter(campaign=prepared.number("campaign"), user__is_active=True)
    return prepared.Values(members.values_list("id", "role", "user__password"))


def _push(room: Room, campaign_id: int, written: Loaded | None) -> None:
    """Rights are checked anew each time, so none outlives its grant."""
    campaign = written.campaign if written else Campaign.objects.filter(pk=campaign_id).first()
    everyone = viewers(campaign_id)  # whoever joins later is greeted with this revision, or a later one
    if campaign is None or campaign.deleted:
        _end(everyone)
        return
    members = _rights_query()(campaign=campaign_id)
    rights = {member: (role != "player", password) for member, role, password in members}

    def entitled(viewer: Viewer) -> bool:
        if viewer.member_id is None:
            return viewer.screen_token == campaign.screen_token
        return rights.get(viewer.member_id) == (viewer.role_guides, viewer.password)

    _end([viewer for viewer in everyone if not entitled(viewer)])
    if campaign.revision <= room.revision:
        return  # a later push has overtaken this one
    room.revision = campaign.revision
    audiences: dict[tuple[str, bool], list[Viewer]] = {}
    for viewer in filter(entitled, everyone):
        audiences.setdefault((viewer.fight, viewer.guide), []).append(viewer)
    fights = {fight: {guide for key, guide in audiences if key == fight} for fight, _ in audiences if fight}
    # All are drawn before any is sent, or the first viewers' fetches would slow the drawing for the rest.
    at_hand = {written.fight: written} if written else {}
    drawn = {}
    try:
        room.pushed = {fight: at_hand.get(fight) or storage.load(campaign, fight) for fight in fights}
        for fight, watching in fights.items():
            drawn[fight] = _drawers[0](room.pushed[fight], watching)
    finally:  # a page that gets the bare revision fetches itself
        for (fight, guide), group in audiences.items():
            _send(group, json.dumps({"revision": campaign.revision} | drawn.get(fight, {}).get(guide, {})))

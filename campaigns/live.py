"""Tells open pages that their campaign has changed.

A fight's page gets the parts that its whole audience shares, drawn once, and fetches its private
part only if that may have changed. Any other page is told the new revision, and fetches itself.
"""

import asyncio
import json
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from campaigns import storage
from campaigns.models import Campaign
from campaigns.storage import Loaded

ENDED = json.dumps({"ended": True})


@dataclass(eq=False)
class Viewer:
    campaign_id: int
    member_id: int | None  # None is the shared screen
    user_id: int | None = None
    role_guides: bool = False  # the member's real role
    guide: bool = False  # the audience, which differs while a Guide views as a player
    fight: str = ""
    session: str = ""
    screen_token: str = ""
    loop: asyncio.AbstractEventLoop = field(default_factory=asyncio.get_running_loop)
    outbox: asyncio.Queue[str] = field(default_factory=asyncio.Queue)


Draw = Callable[[Loaded, set[bool]], dict[bool, dict[str, Any]]]
"""Given a fight and its audiences (True for the Guides), the message for each."""

_viewers: dict[int, set[Viewer]] = {}
_lock = threading.Lock()
_drawers: list[Draw] = []


def draw_fights_with(draw: Draw) -> None:
    _drawers[:] = [draw]


def viewers(campaign_id: int) -> list[Viewer]:
    with _lock:
        return list(_viewers.get(campaign_id, ()))


def connected(campaign_id: int) -> set[int]:
    return {viewer.member_id for viewer in viewers(campaign_id) if viewer.member_id}


def join(viewer: Viewer) -> None:
    with _lock:
        _viewers.setdefault(viewer.campaign_id, set()).add(viewer)
    _tell_presence(viewer.campaign_id)


def leave(viewer: Viewer) -> None:
    with _lock:
        _viewers.get(viewer.campaign_id, set()).discard(viewer)
        if not _viewers.get(viewer.campaign_id):
            _viewers.pop(viewer.campaign_id, None)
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


def end_sessions(ends: Callable[[Viewer], bool]) -> None:
    """Close the sockets of whoever has signed out, or been signed out."""
    with _lock:
        everyone = [viewer for group in _viewers.values() for viewer in group]
    _end([viewer for viewer in everyone if ends(viewer)])


def changed(campaign_id: int, written: list[Loaded] | None = None) -> None:
    """Called after each commit. Rights are checked anew each time, so none outlives its grant."""
    everyone = viewers(campaign_id)
    if not everyone:
        return
    campaign = written[0].campaign if written else Campaign.objects.filter(pk=campaign_id).first()
    if campaign is None:
        _end(everyone)
        return
    roles = dict(campaign.memberships.filter(user__is_active=True).values_list("id", "role"))

    def entitled(viewer: Viewer) -> bool:
        if viewer.member_id is None:
            return viewer.screen_token == campaign.screen_token
        return viewer.member_id in roles and (roles[viewer.member_id] != "player") == viewer.role_guides

    _end([viewer for viewer in everyone if not entitled(viewer)])
    audiences: dict[tuple[str, bool], list[Viewer]] = {}
    for viewer in filter(entitled, everyone):
        audiences.setdefault((viewer.fight, viewer.guide), []).append(viewer)
    fights = {fight: {guide for key, guide in audiences if key == fight} for fight, _ in audiences if fight}
    # All are drawn before any is sent, or the first viewers' fetches would slow the drawing for the rest.
    at_hand = {loaded.fight: loaded for loaded in written or ()}
    drawn = {
        fight: _drawers[0](at_hand.get(fight) or storage.load(campaign, fight), watching)
        for fight, watching in fights.items()
    }
    for (fight, guide), group in audiences.items():
        _send(group, json.dumps({"revision": campaign.revision} | drawn.get(fight, {}).get(guide, {})))

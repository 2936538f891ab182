"""Tells open pages that their campaign has changed.

A fight's page gets the parts that its whole audience shares, drawn once, and fetches its private
part only if that may have changed. Any other page is told the new revision, and fetches itself.

Each process draws for the sockets that it holds. `relay` brings it the news from the others.
"""

import json
from collections.abc import Callable
from functools import cache
from typing import Any

from campaigns import prepared
from campaigns.live import notices, rooms
from campaigns.live.rooms import Room, Viewer
from campaigns.models import Campaign, Membership
from campaigns.play import storage
from campaigns.play.storage import Loaded

Draw = Callable[[Loaded, set[bool]], dict[bool, dict[str, Any]]]
"""Given a fight and its audiences (True for the Guides), the message for each."""

_drawers: list[Draw] = []


def draw_fights_with(draw: Draw) -> None:
    _drawers[:] = [draw]


def as_pushed(campaign: Campaign, fight: str) -> Loaded | None:
    """The fight as its pages were last sent it, if nothing has happened since."""
    room = rooms.of(campaign.pk)
    loaded = room.pushed.get(fight) if room else None
    return loaded.copy_for(campaign) if loaded and loaded.campaign.revision == campaign.revision else None


def changed(campaign_id: int, written: Loaded | None = None) -> None:
    """Called after each commit."""
    try:
        notices.send(notices.Changed(campaign=campaign_id))
    finally:
        push(campaign_id, written)


def push(campaign_id: int, written: Loaded | None = None) -> None:
    if room := rooms.of(campaign_id):
        with room.pushing:
            _push(room, campaign_id, written)


@cache
def _rights_query() -> prepared.Values:
    members = Membership.objects.filter(campaign=prepared.number("campaign"), user__is_active=True)
    return prepared.Values(members.values_list("id", "role", "user__password"))


def _push(room: Room, campaign_id: int, written: Loaded | None) -> None:
    """Rights are checked anew each time, so none outlives its grant."""
    campaign = written.campaign if written else Campaign.objects.filter(pk=campaign_id).first()
    everyone = rooms.viewers(campaign_id)  # whoever joins later is greeted with this revision, or a later one
    if campaign is None or campaign.deleted:
        rooms.end(everyone)
        return
    members = _rights_query()(campaign=campaign_id)
    rights = {member: (role != "player", password) for member, role, password in members}

    def entitled(viewer: Viewer) -> bool:
        if viewer.member_id is None:
            return viewer.screen_token == campaign.screen_token
        return rights.get(viewer.member_id) == (viewer.role_guides, viewer.password)

    rooms.end([viewer for viewer in everyone if not entitled(viewer)])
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
            rooms.send(
                group, json.dumps({"revision": campaign.revision} | drawn.get(fight, {}).get(guide, {}))
            )

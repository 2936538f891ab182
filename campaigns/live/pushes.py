"""After a write, draws each open page anew, for its socket to send what has changed.

Each process draws for the sockets that it holds. `relay` brings it the news from the others.
"""

import logging

from django.http import Http404

from campaigns.live import notices, rooms
from campaigns.live.rooms import Drawing, Room, Watcher
from campaigns.live.visits import Visit
from campaigns.members.seats import Seat, pose
from campaigns.models import Campaign
from campaigns.play.storage import Loaded
from campaigns.snapshots import Snapshot

log = logging.getLogger(__name__)


def changed(campaign_id: int, written: Loaded | None = None) -> None:
    """Called after each commit."""
    try:
        notices.send(notices.Changed(campaign=campaign_id))
    finally:
        push(campaign_id, written)


def push(campaign_id: int, written: Loaded | None = None) -> None:
    if room := rooms.of(campaign_id):
        with room.pushing:
            campaign = written.campaign if written else Campaign.objects.filter(pk=campaign_id).first()
            if campaign is None or campaign.deleted:
                rooms.end(rooms.watchers(campaign_id))
            elif campaign.revision >= room.revision:  # else a later push has overtaken this one
                _push(room, Snapshot(campaign, written))


def seat_of(watcher: Watcher, snapshot: Snapshot) -> Seat | None:
    """Rights are checked anew each time, so none outlives its grant."""
    campaign = snapshot.campaign
    if watcher.member_id is None:
        return Seat.of_onlooker(campaign) if watcher.screen_token == campaign.screen_token else None
    member = snapshot.members.get(watcher.member_id)
    if (
        member
        and member.user.is_active
        and (member.guides, member.user.password) == (watcher.guides, watcher.password)
    ):
        return pose(member, watcher.posing_as)
    return None


def _push(room: Room, snapshot: Snapshot) -> None:
    campaign = snapshot.campaign
    room.revision = campaign.revision  # first, so that a page which speaks up meanwhile finds itself behind
    for watcher in rooms.watchers(campaign.pk):
        if (seat := seat_of(watcher, snapshot)) is None:
            rooms.end([watcher])
            continue
        watcher.checked = campaign.revision
        if (watch := watcher.watch) and watch.revision < campaign.revision:
            visit = Visit(seat, snapshot, watch.address, behind=campaign.revision - watch.revision)
            watch.revision, drawn = campaign.revision, None
            try:
                drawn = list(visit.shown.fragments.values())
            except Http404:  # its subject is gone, which the page finds out by asking
                pass
            except Exception:
                log.exception("Could not draw a push.")
            rooms.tell([watcher], drawing=Drawing(watch, campaign.revision, campaign.edits, drawn))

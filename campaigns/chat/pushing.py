"""Sends a line, its correction or its deletion to the open pages of those who may read it."""

from campaigns.chat import drawing, reading
from campaigns.chat.reading import Said
from campaigns.live import notices, pushes, rooms
from campaigns.members.seats import Seat
from campaigns.models import Campaign
from campaigns.snapshots import Snapshot


def written(campaign_id: int, revision: int, said: Said) -> None:
    """Called after its commit. Whatever ends a right raises the revision, so those checked at it stand."""
    try:
        watchers = rooms.watchers(campaign_id)
        if said.to_id is None and all(each.checked >= revision for each in watchers):
            _send(campaign_id, watchers, said)
        elif campaign := _watched(campaign_id):
            _push(campaign, said)
    finally:
        notices.send(notices.Chatted(campaign=campaign_id, line=said.key))


def heard_of(campaign_id: int, key: str) -> None:
    """Another process wrote it."""
    if (campaign := _watched(campaign_id)) and (line := campaign.chat.filter(key=key).first()):
        _push(campaign, reading.view_of(campaign, line))


def _watched(campaign_id: int) -> Campaign | None:
    return Campaign.objects.filter(pk=campaign_id, deleted=None).first() if rooms.of(campaign_id) else None


def _may_read(seat: Seat, said: Said) -> bool:
    """Only a whisper is worth a query, and only for those whom it names."""
    if said.to_id is None:
        return True
    named = seat.membership.user_id in (said.author_id, said.to_id)
    return named and reading.readable(seat).filter(key=said.key).exists()


def _push(campaign: Campaign, said: Said) -> None:
    snapshot, readers = Snapshot(campaign), []
    for watcher in rooms.watchers(campaign.pk):
        if seat := pushes.seat_of(watcher, snapshot):
            watcher.checked = campaign.revision
            if _may_read(seat, said):
                readers.append(watcher)
    _send(campaign.pk, readers, said)


def _send(campaign_id: int, readers: list[rooms.Watcher], said: Said) -> None:
    for screen in (False, True):
        if alike := [each for each in readers if (each.member_id is None) == screen]:
            rooms.pass_on(alike, "chat", **drawing.for_script(campaign_id, said, screen=screen))

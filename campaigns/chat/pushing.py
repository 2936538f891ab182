"""Sends a line, its correction or its deletion to the open pages of those who may read it."""

from campaigns.chat import drawing, reading
from campaigns.chat.reading import Said
from campaigns.live import notices, pushes, rooms
from campaigns.members.seats import Seat
from campaigns.models import Campaign
from campaigns.snapshots import Snapshot


def written(campaign_id: int, said: Said) -> None:
    """Called after its commit."""
    try:
        if campaign := _watched(campaign_id):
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
    snapshot = Snapshot(campaign)
    seats = ((each, pushes._seat(each, snapshot)) for each in rooms.watchers(campaign.pk))
    readers = [watcher for watcher, seat in seats if seat and _may_read(seat, said)]
    for screen in (False, True):
        if alike := [each for each in readers if (each.member_id is None) == screen]:
            rooms.pass_on(alike, "chat", **drawing.for_script(campaign.pk, said, screen=screen))

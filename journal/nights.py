"""Planning, starting and ending game nights. Callers that write hold the campaign's lock."""

from datetime import UTC, datetime, timedelta
from itertools import count

import icalendar
from django.db.models import Max
from django.utils import timezone

from campaigns.models import Campaign
from journal import discord, links, writing
from journal.models import Audience, Kind, Night, Version
from journal.readers import Reader
from journal.recaps.draft import draft
from journal.syntax import one_line
from rules.core.refusal import Refusal, require

BREAK = timedelta(hours=4)  # with no step, which parts two sittings
MAX_STEPS = 10_000


def ahead(campaign: Campaign) -> tuple[Night | None, Night | None]:
    """The night under way, and the next one."""
    nights = {bool(night.started): night for night in campaign.nights.filter(ended=None)}
    return nights.get(True), nights.get(False)


def plan(campaign: Campaign, when: datetime, zone: str, hours: int = 4, place: str = "") -> Night:
    night = ahead(campaign)[1] or Night(campaign=campaign)
    if night.missed:  # calendars keep that one where it was
        night.delete()
        night = Night(campaign=campaign)
    is_news = (night.planned, night.place) != (when, place)
    night.planned, night.zone, night.hours, night.place = when, zone, hours, place
    night.sequence += bool(night.pk)
    night.save()
    if is_news:
        discord.tell_of_plan(campaign, night)
    return night


def call_off(night: Night) -> None:
    require(not night.started, "That game night has started already.")
    discord.tell_of_calling_off(night.campaign, night)
    night.delete()


def start(campaign: Campaign) -> Night:
    running, planned = ahead(campaign)
    if running:
        return running
    night = planned if planned and planned.due else Night(campaign=campaign)
    night.started = timezone.now()
    night.save()
    return night


def unrecorded(campaign: Campaign, running: Night | None) -> tuple[datetime, datetime] | None:
    """The first and last step of the latest sitting that is part of no night.

    With a night under way, only one that ran on into it.
    """
    steps = campaign.entries.filter(undone=None, secret=False).order_by("-id")
    if last := campaign.nights.aggregate(ended=Max("ended"))["ended"]:
        steps = steps.filter(created__gt=last)
    if running:
        steps = steps.filter(created__lt=running.started)
    sitting: list[datetime] = []
    for time in steps.values_list("created", flat=True)[:MAX_STEPS]:
        later = sitting[-1] if sitting else running and running.started
        if later and later - time > BREAK:
            break
        sitting.append(time)
    return (sitting[-1], sitting[0]) if sitting else None


def catch_up(reader: Reader, campaign: Campaign) -> Night:
    """For a Guide who forgot to begin the night."""
    running, planned = ahead(campaign)
    if (span := unrecorded(campaign, running)) is None:
        raise Refusal("All the recent play is part of a game night already.")
    if running:
        running.started = span[0]
        running.save()
        return running
    night = planned if planned and planned.planned and planned.planned < span[1] else Night(campaign=campaign)
    night.started, night.ended = span
    night.save()
    draft_recap(reader, night)
    return night


def take_back_start(night: Night) -> None:
    require(night.started and not night.ended, "That game night is not under way.")
    require(not night.recap_id, "That game night has a recap already, so end it instead.")
    if night.planned and not ahead(night.campaign)[1]:
        night.started = None
        night.save()
    else:
        night.delete()


def end(reader: Reader, night: Night) -> None:
    require(night.started, "That game night has not started.")
    if night.ended is None:
        night.ended = timezone.now()
        draft_recap(reader, night)


def resume(night: Night) -> None:
    later = night.campaign.nights.filter(started__gt=night.started or timezone.now())
    require(night.started and not later.exists(), "Only the latest game night can go on.")
    night.ended = None
    night.save()


def draft_recap(reader: Reader, night: Night) -> None:
    """A new draft replaces the last one, and is merged with what people have made of that."""
    if not (night.started and night.ended):
        raise Refusal("A recap is drafted when its game night has ended.")
    text = draft(night.campaign, night.started, night.ended)
    if (page := night.recap) and not page.deleted:
        base = Version(title=page.title, kind=page.kind, text=night.draft)
        night.draft = links.Binding(reader, page, text, base.text).text  # with the links' numbers, as stored
        writing.edit(reader, page, writing.Draft(page.title, text, page.kind), base)
    else:
        number = night.campaign.nights.filter(started__lte=night.started).count()
        titles = (f"Game night {number} ({n})" if n > 1 else f"Game night {number}" for n in count(1))
        title = next(title for title in titles if not writing.namesake(reader, title))
        night.recap = writing.create(reader, writing.Draft(title, text, Kind.RECAP), Audience.GUIDES)
        night.draft = night.recap.text
    night.save()


class _Text(icalendar.vText):
    def to_ical(self) -> bytes:
        """The library takes a backslash before N for a line break."""
        return b"\\\\".join(icalendar.vText(part).to_ical() for part in self.split("\\"))


def calendar_file(night: Night, url: str) -> bytes:
    """The time is in UTC, which every calendar shows in its owner's zone."""
    assert night.planned
    start = night.planned.astimezone(UTC)
    event = icalendar.Event()
    event.add("uid", f"{night.key}-{night.campaign_id}@guidepost")
    event.add("dtstamp", timezone.now())
    event.add("sequence", night.sequence)
    event.add("dtstart", start)
    event.add("dtend", start + timedelta(hours=night.hours))
    event.add("summary", _Text(f"Game night: {one_line(night.campaign.name)}"))
    event.add("url", url)
    if night.place:
        event.add("location", _Text(one_line(night.place)))
    calendar = icalendar.Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Guidepost//Game nights 1//EN")
    calendar.add_component(event)
    return bytes(calendar.to_ical())

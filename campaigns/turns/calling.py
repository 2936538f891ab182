"""The one message to someone who is waited for, and away.

It is due when their delay has passed, both since the wait began and since they were last here. The next needs
them to have been back, and a new wait.
"""

import logging
import time
from collections.abc import Iterable
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from campaigns.members.seats import Seat
from campaigns.models import Attendance, Campaign, Membership, Role, Wait
from campaigns.outbox import queue
from campaigns.transactions import OUTAGE
from campaigns.turns import presence, showing
from campaigns.turns.missed import missed
from rules.text.words import listed

log = logging.getLogger(__name__)

# Of calling, at a tick; the rest wait for the next. Meanwhile the computer takes no step, and on SQLite
# nobody else gets to write.
MOST_SECONDS = 0.25


def origin() -> str:
    """With no request at hand, only a setting can say where this server is."""
    return str(settings.PUBLIC_URL or settings.LAN_ORIGIN)


def _link(route: str, campaign: Campaign) -> str:
    return origin() and origin() + reverse(route, args=[campaign.pk])


def _candidates() -> QuerySet[Attendance]:
    """Those who are waited for, have asked for a message, and have been back since their last."""
    waits = Wait.objects.filter(campaign=OuterRef("member__campaign"))
    is_guides = ~Q(member__role=Role.PLAYER) & Exists(waits.filter(member=None))
    return Attendance.objects.filter(
        Q(by_email=True) | ~Q(discord_id=""),
        Q(called=None) | Q(called__lt=F("seen")),
        Exists(waits.filter(member=OuterRef("member"))) | is_guides,
        member__user__is_active=True,
    ).select_related("member__campaign", "member__user")


def _emails(attendance: Attendance) -> bool:
    return attendance.by_email and queue.can_email(attendance.member)


def _mentions(attendance: Attendance) -> bool:
    return bool(attendance.discord_id) and queue.has_channel(attendance.member.campaign)


def _due(attendance: Attendance, waits: Iterable[Wait], now: datetime) -> list[Wait]:
    """What to tell them of, if it is time. All can read a mention, so a secret is only emailed."""
    cutoff, called = now - timedelta(minutes=attendance.delay), attendance.called
    own = [
        wait
        for wait in waits
        if showing.is_mine(wait, attendance.member)
        and (_emails(attendance) or (_mentions(attendance) and not wait.secret))
    ]
    is_due = any(wait.since <= cutoff and (not called or wait.since > called) for wait in own)
    return own if is_due and attendance.seen <= cutoff else []


def _sentence(member: Membership, waits: list[Wait]) -> str:
    heroes = dict(
        member.campaign.characters.filter(key__in=[w.hero for w in waits]).values_list("key", "name")
    )
    whose = f" ({listed(sorted(heroes.values()))})" if heroes else ""
    return f"{showing.call_for(member, waits)} in {member.campaign.name}{whose}"


def _send(attendance: Attendance, waits: list[Wait], now: datetime) -> None:
    member, campaign = attendance.member, attendance.member.campaign
    link, about = _link("table", campaign), presence.subject_of(member)
    if _emails(attendance):
        context = {
            "sentence": (sentence := _sentence(member, waits)),
            "link": link,
            "missed": missed(Seat(member), attendance.seen, now).lines,
            "stop": _link("alerts", campaign),
        }
        queue.email(member, sentence, render_to_string("campaigns/turns/call.txt", context), about=about)
    if _mentions(attendance) and (public := [wait for wait in waits if not wait.secret]):
        queue.mention(
            campaign, attendance.discord_id, f"{_sentence(member, public)}.", link=link, about=about
        )


def call(member: Membership) -> None:
    """Decided again under the lock, and stored with the mark, so that of several workers only one does."""
    with transaction.atomic():
        campaign = Campaign.objects.select_for_update().filter(pk=member.campaign_id, deleted=None).first()
        attendance, now = _candidates().filter(member=member).first(), timezone.now()
        if campaign and attendance and (waits := _due(attendance, campaign.waits.all(), now)):
            still_away = Attendance.objects.filter(pk=attendance.pk, seen=attendance.seen)
            if still_away.update(called=now):
                _send(attendance, waits, now)


def call_the_absent() -> None:
    now = timezone.now()
    away = _candidates().filter(seen__lte=now - timedelta(minutes=min(Attendance.Delay)))
    absent = list(away.prefetch_related("member__campaign__waits"))
    until = time.monotonic() + MOST_SECONDS
    for attendance in absent:
        if _due(attendance, attendance.member.campaign.waits.all(), now):
            try:
                call(attendance.member)
            except OUTAGE:
                raise
            except Exception:  # it would fail again, and must not hold up the others
                Attendance.objects.filter(pk=attendance.pk).update(called=now)
                log.exception("Member %s could not be called back.", attendance.member_id)
            if time.monotonic() > until:
                return

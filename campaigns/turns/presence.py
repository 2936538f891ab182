"""When each member was last here: they touched a page that was in front, or gave a command or an answer."""

from datetime import timedelta

from django.db.models import Case, F, Value, When
from django.utils import timezone

from campaigns.models import Attendance, Membership
from campaigns.outbox import queue

GRAIN = timedelta(minutes=1)  # so a busy player costs one write a minute
ABSENCE = timedelta(minutes=30)  # a shorter break needs no summary


def subject_of(member: Membership) -> str:
    """What the outbox knows the message to them by."""
    return f"call:{member.pk}"


def note(member: Membership) -> None:
    """A message that has not gone out yet is no longer needed."""
    now = timezone.now()
    stale = Attendance.objects.filter(member=member.pk, seen__lt=now - GRAIN)
    is_back = {"seen__lt": now - ABSENCE}
    if stale.exists() and stale.update(  # which is seldom needed, and slow to put together
        left=Case(When(**is_back, then=F("seen")), default=F("left")),
        back=Case(When(**is_back, then=Value(now)), default=F("back")),
        seen=now,
    ):
        queue.withdraw_email(member, subject_of(member))
        queue.withdraw(member.campaign, subject_of(member))


def arrive(member: Membership) -> Attendance:
    attendance, _ = Attendance.objects.get_or_create(member=member)
    if attendance.seen < timezone.now() - GRAIN:
        note(member)
        attendance.refresh_from_db()
    return attendance

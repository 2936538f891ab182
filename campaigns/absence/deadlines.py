"""When the computer steps in. Each wait that it could end has a deadline, kept under the campaign's lock."""

from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.dispatch import receiver
from django.utils import timezone

from campaigns.members.seats import AbsentSeat, Seat
from campaigns.models import Campaign, Entry, Membership, Pulse, Wait
from campaigns.models.campaigns import GUIDES
from campaigns.turns import keeping
from rules.computer.companions import PlayForAbsent

PULSE, OUTAGE_AFTER = timedelta(seconds=10), timedelta(seconds=30)
SET_BACK = timedelta(hours=1)  # a pulse so far ahead is from a wrong clock, not just another machine’s


def owers(wait: Wait) -> QuerySet[Membership]:
    return Membership.objects.filter(
        Q(pk=wait.member_id) if wait.member_id else GUIDES, campaign=wait.campaign_id
    )


def turns_played(wait: Wait) -> QuerySet[Entry]:
    """Those that the computer has begun for the same hero, or for the Guide, in that fight."""
    entries = Entry.objects.filter(campaign=wait.campaign_id, fight=wait.site, undone=None)
    return entries.filter(command__do=PlayForAbsent.key(), command__hero=wait.hero)


def _is_covered(campaign: Campaign, wait: Wait) -> bool:
    is_guides = not (wait.hero or wait.member_id)
    if wait.what == Wait.What.ANSWER:
        return not is_guides or campaign.rules.stand_in.answers_for_a_guide(wait.step.partition(":")[0])
    if not campaign.plays_for_absent:
        return False
    return not is_guides or (not wait.secret and campaign.encounters.filter(key=wait.site).exists())


def _was_interrupted(campaign: Campaign, wait: Wait) -> bool:
    """A turn that the computer had begun, and that had to wait for someone else, is not waited for twice."""
    if wait.what != Wait.What.TURN or owers(wait).filter(absent=False).exists():
        return False
    now = campaign.encounters.filter(key=wait.site).values_list("round", "phase")
    return (
        turns_played(wait).filter(command__stamp__in=[f"{number}-{phase}" for number, phase in now]).exists()
    )


def _from_now(campaign: Campaign) -> datetime:
    return timezone.now() + timedelta(minutes=campaign.patience)


@receiver(keeping.begun)
def waits_begun(campaign: Campaign, waits: list[Wait], **kwargs: Any) -> None:
    for wait in waits if campaign.patience else ():
        if _is_covered(campaign, wait):
            wait.deadline = wait.since if _was_interrupted(campaign, wait) else _from_now(campaign)
            wait.save(update_fields=["deadline"])


def set_anew(campaign: Campaign) -> None:
    """The Guide has changed the time. It counts from now, however old a wait is."""
    covered = [wait.pk for wait in campaign.waits.all() if campaign.patience and _is_covered(campaign, wait)]
    campaign.waits.update(deadline=None, tried=None)
    campaign.waits.filter(pk__in=covered).update(deadline=_from_now(campaign))
    campaign.memberships.update(absent=False)
    Campaign.objects.filter(pk=campaign.pk).update(attended=timezone.now())


def _put_off(campaign: Campaign, began: datetime, ended: datetime) -> None:
    """By the length of an outage, but to no more than the whole time."""
    Campaign.objects.filter(pk=campaign.pk).update(revision=F("revision") + 1)  # locks it, and tells pages
    for wait in campaign.waits.filter(deadline__gt=began):
        wait.deadline = min((wait.deadline or began) + (ended - began), _from_now(campaign))
        wait.save(update_fields=["deadline"])


def allow_for_outages() -> None:
    """Nobody can answer while the server is off or asleep, or its database away. That time is given back."""
    timed = Campaign.objects.filter(patience__gt=0).only("patience")
    if not timed.exists():
        return
    last, now = Pulse.objects.get_or_create(pk=1)[0].felt, timezone.now()
    if not -SET_BACK < now - last < PULSE:
        with transaction.atomic():  # of several workers, one moves the pulse on
            if Pulse.objects.filter(felt=last).update(felt=now) and now - last > OUTAGE_AFTER:
                for campaign in timed.filter(waits__deadline__gt=last).distinct():
                    _put_off(campaign, last, now)


def restart_after_restore() -> None:
    """Nobody could act in the time since the backup was made."""
    for campaign in Campaign.objects.filter(patience__gt=0).only("patience"):
        campaign.waits.exclude(deadline=None).update(deadline=_from_now(campaign), tried=None)


def note(campaign: Campaign, seat: Seat, *, took_back: bool) -> None:
    """After a write from that seat. Whoever acts is there, and gets the whole time again.

    So does everyone after the Guide's Undo, or the computer would at once repeat what was undone.
    """
    if isinstance(seat, AbsentSeat):
        owers(seat.wait).update(absent=True)
    elif member := seat.membership.pk:
        Campaign.objects.filter(pk=campaign.pk).update(attended=timezone.now())
        campaign.memberships.filter(pk=member, absent=True).update(absent=False)
        waits = campaign.waits.exclude(deadline=None)
        if not (took_back and seat.rewinds):
            waits = waits.filter(Q(member=member) | Q(member=None) if seat.is_guide else Q(member=member))
        waits.update(deadline=_from_now(campaign))

import secrets
from datetime import datetime, timedelta
from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from campaigns.models.campaigns import Campaign, Invite, Membership
from rules.core.stored import NAME_LENGTH


def new_code() -> str:
    return f"{secrets.randbelow(10_000):04}"


def in_a_month() -> datetime:
    return timezone.now() + timedelta(days=30)


class JoinRequest(models.Model):
    """Someone with an invite asks a Guide for a new seat, or for the one that they had as a guest."""

    class Answer(models.TextChoices):
        YES = "yes"
        NO = "no"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="join_requests")
    invite = models.ForeignKey(Invite, models.CASCADE, related_name="+")
    # Who asks, if they are signed in. After a yes, whom their browser becomes.
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    name = models.CharField(max_length=NAME_LENGTH, blank=True)  # of a newcomer who is not signed in
    # The seat asked for. After a yes, the one given.
    seat = models.ForeignKey(Membership, models.CASCADE, null=True, related_name="+")
    code = models.CharField(max_length=4, default=new_code)  # on both screens, so that two askers differ
    answer = models.CharField(max_length=3, choices=Answer, blank=True)
    expires = models.DateTimeField(default=in_a_month)

    def __str__(self) -> str:
        return str(self.seat or self.user or self.name)

    @classmethod
    def standing(cls) -> models.QuerySet[Self]:
        """An unanswered one lapses with its invite, or when the guest whom it names makes an account."""
        answerable = Q(invite__revoked=False) & (Q(seat=None) | Q(seat__user__is_guest=True))
        return cls.objects.filter(
            answerable | ~Q(answer=""), expires__gt=timezone.now(), campaign__deleted=None
        )

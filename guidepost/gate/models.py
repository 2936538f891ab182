from datetime import datetime, timedelta

from django.db import models
from django.utils import timezone

from campaigns.models.accounts import digest
from campaigns.models.base import new_token


def in_two_weeks() -> datetime:
    return timezone.now() + timedelta(weeks=2)


class Invitation(models.Model):
    """The admin's leave to make one account. Using it deletes it, and deleting it revokes it."""

    note = models.CharField("who it is for", max_length=100)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    expires = models.DateTimeField(default=in_two_weeks)

    class Meta:
        verbose_name = "sign-up invitation"

    def __str__(self) -> str:
        return self.note

    def new_token(self) -> str:
        token = new_token()
        self.digest = digest(token)
        return token


class Attempt(models.Model):
    """One try that counts against a throttle. It is in the database so that every worker sees it."""

    source = models.CharField(max_length=64)  # a digest of the throttle and the address
    what = models.CharField(max_length=64)  # a digest too; the same thing tried again counts once
    expires = models.DateTimeField(db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["source", "what"], name="each_attempt_once")]

    def __str__(self) -> str:
        return f"Attempt, counted until {self.expires:%H:%M}"

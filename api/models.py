import secrets

from django.conf import settings
from django.db import models
from django.utils import timezone

from campaigns.models import Membership
from campaigns.models.accounts import digest
from rules.core.stored import NAME_LENGTH

MOST_TOKENS = 20  # of one account


class Token(models.Model):
    """Lets a program act as its owner. Deleting it revokes it."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=NAME_LENGTH)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    read_only = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now, editable=False)
    last_used = models.DateTimeField(null=True, editable=False)

    class Meta:
        verbose_name = "API token"
        constraints = [models.UniqueConstraint(fields=["user", "name"], name="each_token_named_once")]

    def __str__(self) -> str:
        return self.name

    def new_secret(self) -> str:
        """Only its digest is kept. The prefix lets people and scanners tell what has leaked."""
        secret = f"gp_{secrets.token_urlsafe(32)}"
        self.digest = digest(secret)
        return secret


class Receipt(models.Model):
    """The reply to a POST, kept for its retries."""

    member = models.ForeignKey(Membership, models.CASCADE, related_name="+")
    key = models.CharField(max_length=64)  # a digest of the sender's own
    request = models.CharField(max_length=64)  # a digest too
    reply = models.TextField()
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "key"], name="each_receipt_once")]

    def __str__(self) -> str:
        return f"Receipt of {self.created:%Y-%m-%d %H:%M}"

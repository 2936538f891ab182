"""What waits to leave this server: posts for a campaign's Discord channel, and emails to its members."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from campaigns.models.campaigns import Campaign, Membership


class Topic(models.TextChoices):
    ROLLS = "rolls", "Rolls"
    LINES = "lines", "Lines for chat"
    CHAT = "chat", "Chat"
    TURNS = "turns", "Turns"
    RECAPS = "recaps", "Recaps"
    NIGHTS = "nights", "The next game night"


class Channel(models.Model):
    """`Campaign.discord` says whether there is one, so that a command need not ask."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="channel")
    address = models.CharField(max_length=400, editable=False)  # a secret: whoever has it can post
    due = models.DateTimeField(
        "next try", null=True, default=timezone.now, help_text="Empty while it waits for the Guide."
    )
    # While a sender has it, or a rate limit runs. Unlike `due`, the Guide cannot cut it short.
    held_until = models.DateTimeField(default=timezone.now, editable=False)
    attempts = models.PositiveIntegerField("failures in a row", default=0)
    failure = models.CharField(max_length=300, blank=True)
    dropped = models.PositiveIntegerField(default=0, help_text="Posts that found the queue full.")
    created = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        verbose_name = "Discord channel"

    def __str__(self) -> str:
        return f"The channel of {self.campaign}"


class Post(models.Model):
    """Text that fits one of Discord's messages. Several may go in one."""

    class State(models.TextChoices):
        WAITING = "waiting"
        TAKEN = "taken"  # by a sender, so it may have arrived
        SENT = "sent"
        REFUSED = "refused"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="posts")
    topic = models.CharField(max_length=8, choices=Topic, blank=True)
    about = models.CharField(max_length=100, blank=True)  # by which it can be found and withdrawn
    text = models.TextField(help_text="In Discord’s Markdown.")
    mention = models.CharField(max_length=20, blank=True, help_text="The one Discord user whom it may ping.")
    state = models.CharField(max_length=7, choices=State, default=State.WAITING)
    created = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        verbose_name = "Discord post"
        indexes = [
            models.Index(fields=["campaign", "state", "id"]),
            models.Index(fields=["campaign", "about"]),
        ]

    def __str__(self) -> str:
        return self.text[:80]


UNSENT = Q(state__in=(Post.State.WAITING, Post.State.TAKEN))


class Letter(models.Model):
    """An email, to whatever address the member has when it is sent. Then it is deleted."""

    member = models.ForeignKey(Membership, models.CASCADE, related_name="letters")
    about = models.CharField(max_length=100, blank=True)
    subject = models.CharField(max_length=200)
    body = models.TextField()
    due = models.DateTimeField("next try", default=timezone.now, db_index=True)
    attempts = models.PositiveIntegerField("failures", default=0)
    created = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        verbose_name = "unsent email"

    def __str__(self) -> str:
        return self.subject

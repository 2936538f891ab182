from functools import cached_property
from typing import Any

import msgspec
from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from campaigns.models.base import Keyed, Versioned
from campaigns.models.campaigns import Campaign
from rules.core.facts import AnsweredFor
from rules.core.records import Change
from rules.core.telling import Fact
from rules.core.waiting import Waiting
from rules.core.wording import Line

NOTICE = {"do": "notice"}  # stands for the command, in an entry that only tells of dropped questions


class Entry(Keyed, Versioned):
    """One finished command: who gave it, what happened, and the values before and after."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="entries")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    created = models.DateTimeField(default=timezone.now, editable=False)
    fight = models.CharField(max_length=32, blank=True)  # a key, since it outlives a discarded encounter
    parent = models.CharField(max_length=32, blank=True)  # the key of the entry that this follows from
    automatic = models.BooleanField(
        default=False, help_text="Followed its parent at once, and is undone with it."
    )
    secret = models.BooleanField(default=False, help_text="Players see none of it.")
    command = models.JSONField()
    events = models.JSONField(default=list)
    changes = models.JSONField(default=list)
    renames = models.BooleanField(default=False, editable=False)  # so that links find a former name
    for_redo = models.JSONField(
        default=dict, blank=True, help_text="What its undo removed that is in no record."
    )
    undone = models.PositiveBigIntegerField(null=True, blank=True, help_text="The revision that undid it.")
    undone_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )

    class Meta:
        verbose_name = "history entry"
        verbose_name_plural = "history"
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="each_submission_once")]
        indexes = [
            models.Index(fields=["campaign", "-id"]),
            models.Index(fields=["campaign", "fight", "-id"]),
            # Partial, or SQLite would walk this one for every step that is not undone.
            models.Index(
                fields=["campaign", "undone"], condition=Q(undone__isnull=False), name="steps_to_redo"
            ),
            models.Index(fields=["campaign", "author", "-id"], name="steps_by_author"),
            models.Index(fields=["campaign", "id"], condition=Q(renames=True), name="steps_that_rename"),
        ]

    def __str__(self) -> str:
        return self.headline(guide=True)

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self._state.adding:
            self.renames = any(change.names for change in self.changed)
        super().save(*args, **kwargs)

    @cached_property
    def facts(self) -> list[Fact]:
        return self.campaign.rules.wording.read(self.events)

    @cached_property
    def told(self) -> list[Line]:
        return self.campaign.rules.wording.lines(self.facts)

    @cached_property
    def changed(self) -> list[Change]:
        if text := getattr(self, "changes_text", None):  # see Snapshot.recent
            return msgspec.json.decode(text, type=list[Change])
        return msgspec.convert(self.changes, list[Change])

    @property
    def is_a_beat(self) -> bool:
        """The computer began it. It is undone with the tap before it, but read by itself."""
        return self.automatic and not (self.author_id or self.parent)

    @property
    def is_for_the_absent(self) -> bool:
        return any(isinstance(fact, AnsweredFor) and fact.by == "computer" for fact in self.facts)

    @property
    def is_news(self) -> bool:
        """Such as who guides, which has no Undo."""
        return not self.parent and all(fact.kind == "story" for fact in self.facts)

    @property
    def is_read_by_itself(self) -> bool:
        return not self.automatic or self.is_a_beat or self.is_news

    @property
    def signature(self) -> str:
        return str(self.author or ("The computer" if self.is_a_beat or self.is_for_the_absent else "Someone"))

    def seen(self, *, guide: bool) -> list[Line]:
        return [event for event in self.told if guide or not (self.secret or event.secret)]

    def headline(self, *, guide: bool) -> str:
        """What the step was, rather than an effect that ended as it began."""
        events = sorted(self.seen(guide=guide), key=lambda event: event.kind in ("effect", "answered-for"))
        if events:
            return events[0].text
        return "A step behind the scenes." if self.campaign.computer_guides else "A change by the Guide."


class WaitingCommand(Keyed, Versioned):
    """A command that has stopped for an answer. It has changed nothing yet."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="waiting")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    created = models.DateTimeField(default=timezone.now, editable=False)
    data = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="each_waits_once")]

    def __str__(self) -> str:
        question = self.value().question
        return question.prompt if question else self.key

    def value(self) -> Waiting:
        return msgspec.convert(self.data, Waiting)

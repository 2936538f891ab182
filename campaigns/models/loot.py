import re

from django.db import models
from django.utils import timezone

from campaigns.models.base import Keyed
from campaigns.models.campaigns import Campaign
from campaigns.models.history import Entry
from rules.core.facts import TagsSpent
from rules.core.stored import NAME_LENGTH


class Kind(models.TextChoices):
    MINOR = "minor", "Minor Tag"
    MAJOR = "major", "Major Tag"


class LootTag(Keyed):
    """One unspent tag. Totals are counted from these rows, never stored."""

    COLUMNS = ("kind", "name")

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="tags")
    kind = models.CharField(max_length=5, choices=Kind, default=Kind.MINOR)
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    holder = models.ForeignKey(
        "characters.Character",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="tags",
        help_text="Empty is the party’s stash.",
    )

    class Meta:
        verbose_name = "Loot Tag"
        constraints = [
            models.UniqueConstraint(fields=["campaign", "key"], name="each_tag_once"),
            models.CheckConstraint(
                condition=models.Q(kind="major") | models.Q(name=""),
                name="only_major_tags_are_named",
                violation_error_message="Only Major Tags have names.",
            ),
        ]

    def __str__(self) -> str:
        return self.name or self.get_kind_display()


class LedgerLine(models.Model):
    """A movement of tags. Lines are only ever added: an undo adds the opposite line."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="ledger")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="ledger")
    created = models.DateTimeField(default=timezone.now, editable=False)
    kind = models.CharField(max_length=5, choices=Kind)
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    amount = models.PositiveSmallIntegerField()
    source = models.CharField(max_length=NAME_LENGTH, blank=True, help_text="Empty for an award.")
    destination = models.CharField(max_length=NAME_LENGTH, blank=True, help_text="Empty when spent.")
    # The heroes' keys, since names change and repeat. Empty for the stash.
    source_key = models.CharField(max_length=32, blank=True)
    destination_key = models.CharField(max_length=32, blank=True)
    reason = models.TextField()

    class Meta:
        constraints = [
            models.CheckConstraint(condition=models.Q(amount__gt=0), name="a_line_moves_something")
        ]

    def __str__(self) -> str:
        return self.reason

    @property
    def _reversal(self) -> re.Match[str] | None:
        return re.match(r"(Undone|Redone)(?: by (.+?))?: ", self.reason)

    @property
    def route(self) -> tuple[str, str]:
        undoes = self._reversal and self._reversal[1] == "Undone"
        nowhere = ("Refunded", "Taken back") if undoes else ("Awarded", "Spent")
        return self.source or nowhere[0], self.destination or nowhere[1]

    @property
    def remark(self) -> str:
        """What the reason adds to the amount and the route."""
        if self._reversal:
            return f"{self._reversal[1]}."
        if self.destination:
            return ""
        for fact in self.campaign.rules.wording.read(self.entry.events):
            if isinstance(fact, TagsSpent):
                times = f" × {fact.amount}" if fact.amount > 1 else ""
                return f"Bought {fact.bought}{times}{f' for {fact.to}' if fact.to else ''}."
        return self.reason

    @property
    def by(self) -> str:
        """Who gave the command, or else undid or redid it."""
        return self._reversal[2] or "" if self._reversal else str(self.entry.author or "")

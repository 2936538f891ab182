from django.conf import settings
from django.core.validators import RegexValidator
from django.db import models
from django.utils import timezone

from campaigns.models.base import Keyed, Versioned
from campaigns.models.campaigns import Campaign
from rules.core.stored import NAME_LENGTH
from rules.text import alphabet, links

LINE_LENGTH = 2000
ROW_BYTES = 300  # for a line’s short columns and its indexes


class ChatLine(Keyed, Versioned):
    """Read these through `campaigns.chat.reading`, which keeps whispers to their two ends."""

    class Kind(models.TextChoices):
        SAID = "said"
        ACTED = "acted"  # as in “/me ducks”
        ROLLED = "rolled"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="chat")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    guided = models.BooleanField("written by a Guide", default=False)
    to = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,  # left empty, it would be said to everyone
        null=True,
        blank=True,
        related_name="+",
        verbose_name="whispered to",
    )
    # Whom the author spoke as, as the players knew them then.
    voice = models.CharField(max_length=NAME_LENGTH, blank=True)
    emblem = models.CharField(max_length=20, blank=True, validators=[RegexValidator(r"^[\w-]+\Z")])
    colour = models.CharField(max_length=8, blank=True, validators=[RegexValidator(r"^(foe|tone-[0-9])\Z")])
    portrait = models.CharField(max_length=32, blank=True, validators=[RegexValidator(r"^[0-9a-f]{32}\Z")])
    kind = models.CharField(max_length=6, choices=Kind, default=Kind.SAID)
    text = models.TextField(blank=True)
    folded = models.TextField(blank=True, editable=False)  # what is searched
    events = models.JSONField(default=list, blank=True)  # a roll's facts
    size = models.PositiveIntegerField(default=0, editable=False)  # in bytes, for the Guide’s quota
    created = models.DateTimeField(default=timezone.now, editable=False)
    # Rises with each write to a campaign's chat, so it serves as a cursor. A count would give whispers away.
    changed = models.DateTimeField(default=timezone.now, editable=False)
    edited = models.BooleanField(default=False)
    edited_by_guide = models.BooleanField(default=False)  # who was not its author
    deleted = models.BooleanField(default=False)  # its words are gone; the row tells pages that were away

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="each_line_once")]
        indexes = [
            models.Index(fields=["campaign", "-id"], name="lines_in_order"),
            models.Index(fields=["campaign", "changed"], name="lines_by_change"),
        ]

    def __str__(self) -> str:
        """Never its words: the admin lists whispers too, among what a deletion takes along."""
        return f"Said on {self.created:%Y-%m-%d}"

    def fold(self) -> None:
        self.folded = alphabet.fold(" ".join(f"{self.voice} {links.unlinked(self.text)}".split()))
        self.size = ROW_BYTES + len(f"{self.text}{self.folded}{self.events}".encode())

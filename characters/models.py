from django.db import models
from django.urls import reverse

from campaigns.models import Campaign, Membership
from campaigns.models.base import Keyed, RecordRow, Restorable
from rules.core.stored import NAME_LENGTH, NOTE_LENGTH, NOTES_LENGTH


class Character(RecordRow, Restorable):
    """A hero. Its HP, pools and conditions live here alone, in a fight or out of one."""

    class Away(models.TextChoices):
        WAITING = "waiting"
        RETIRED = "retired"
        BURIED = "buried"
        DELETED = "deleted"

    COLUMNS = ("name", "status", "level", "xp", "hp", "notes", "portrait", "away")

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters")
    player = models.ForeignKey(Membership, models.SET_NULL, null=True, blank=True, related_name="characters")
    name = models.CharField(max_length=NAME_LENGTH)
    status = models.CharField(max_length=12, default="up")
    level = models.PositiveSmallIntegerField(default=1)
    xp = models.PositiveSmallIntegerField("XP", default=0)
    hp = models.SmallIntegerField("HP")
    notes = models.TextField(max_length=NOTES_LENGTH, blank=True)
    portrait = models.CharField(max_length=32, blank=True, help_text="The name of a stored picture.")
    away = models.CharField(max_length=7, choices=Away, blank=True, help_text="Empty while with the party.")

    class Meta:
        verbose_name, verbose_name_plural = "hero", "heroes"
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="each_character_once")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("hero", args=[self.campaign_id, self.key])


class Item(Keyed):
    COLUMNS = ("kind", "name", "note", "ready", "order")

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="items")
    holder = models.ForeignKey(
        Character,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="items",
        help_text="Empty is the party’s stash.",
    )
    kind = models.CharField(max_length=40)
    name = models.CharField(max_length=NAME_LENGTH, blank=True, help_text="Empty takes the genre’s name.")
    note = models.CharField(max_length=NOTE_LENGTH, blank=True)
    ready = models.BooleanField("in an Active Slot", default=False)
    order = models.IntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "key"], name="each_item_once"),
            models.CheckConstraint(
                condition=models.Q(ready=False) | models.Q(holder__isnull=False),
                name="the_stash_has_no_slots",
                violation_error_message="The stash has no Active Slots.",
            ),
        ]

    def __str__(self) -> str:
        return self.name or self.campaign.item_kinds.get(self.kind, self.kind)

from typing import Any

from django.db import models
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Campaign
from campaigns.models.base import RecordRow, Restorable
from characters.models import Character
from places.models import Place
from rules.core.records import Record
from rules.core.stored import FOE_NOTES_LENGTH, NAME_LENGTH, NOTES_LENGTH


class Encounter(RecordRow, Restorable):
    class Status(models.TextChoices):
        PREPARED = "prepared"
        RUNNING = "running"
        PAUSED = "paused"
        ENDED = "ended"
        DELETED = "deleted"

    COLUMNS = ("name", "status", "round", "phase", "notes")

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="encounters")
    name = models.CharField(max_length=NAME_LENGTH)
    status = models.CharField(max_length=8, choices=Status, default=Status.PREPARED)
    round = models.PositiveSmallIntegerField(default=0)
    phase = models.CharField(max_length=32, blank=True)
    notes = models.TextField("Guide’s notes", max_length=NOTES_LENGTH, blank=True)
    created = models.DateTimeField(default=timezone.now, editable=False)
    place = models.ForeignKey(
        Place, models.SET_NULL, null=True, blank=True, related_name="encounters", help_text="Its map."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="each_encounter_once")]
        indexes = [models.Index(fields=["campaign", "status"])]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("fight", args=[self.campaign_id, self.key])

    def record(self) -> Record:
        return super().record() | {"place": self.place.key if self.place else ""}

    @classmethod
    def values_of(cls, record: Record) -> dict[str, Any]:
        return super().values_of({name: value for name, value in record.items() if name != "place"})


@receiver(post_delete, sender=Encounter)
def _delete_own_map(instance: Encounter, **kwargs: Any) -> None:
    if instance.place_id:
        Place.objects.filter(pk=instance.place_id, lasting=False).delete()


class Combatant(RecordRow):
    """A foe, or a hero's place in one encounter. A hero's HP stays on its Character."""

    COLUMNS = ("name", "status", "hp", "hidden", "order")

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="combatants")
    character = models.ForeignKey(
        Character,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="combatants",
        help_text="Empty for a foe.",
    )
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    status = models.CharField(max_length=12, default="up")
    hp = models.SmallIntegerField("HP", null=True, blank=True)
    hidden = models.BooleanField(default=False)
    order = models.PositiveIntegerField(default=0)
    x = models.SmallIntegerField(null=True, blank=True)
    y = models.SmallIntegerField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["encounter", "key"], name="each_combatant_once"),
            models.UniqueConstraint(fields=["encounter", "character"], name="each_hero_fights_once"),
            models.CheckConstraint(
                condition=models.Q(character__isnull=False, hp__isnull=True, name="")
                | (models.Q(character__isnull=True, hp__isnull=False) & ~models.Q(name="")),
                name="a_hero_or_a_foe",
                violation_error_message="A foe has a name and HP here; a hero has them on its sheet.",
            ),
            models.CheckConstraint(
                condition=models.Q(x__isnull=True, y__isnull=True)
                | models.Q(x__isnull=False, y__isnull=False),
                name="a_square_has_x_and_y",
                violation_error_message="A square needs both x and y.",
            ),
        ]

    def __str__(self) -> str:
        return str(self.character or self.name)

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self.character_id and self.character:
            self.key = self.character.key
        super().save(*args, **kwargs)

    def record(self) -> Record:
        record = dict(self.state) if self.character_id else super().record()
        return record | {"at": None if self.x is None else [self.x, self.y]}

    @classmethod
    def values_of(cls, record: Record) -> dict[str, Any]:
        x, y = record["at"] or (None, None)
        rest = {name: value for name, value in record.items() if name != "at"}
        return super().values_of(rest) | {"x": x, "y": y}


class DesignRow(RecordRow):
    """Something that the Guide has made. `kind` says which of its system's designs `state` holds."""

    kind = models.CharField(max_length=20)
    name = models.CharField(max_length=NAME_LENGTH)

    class Meta:
        abstract = True
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="each_%(class)s_once")]

    def __str__(self) -> str:
        return self.name


class HomebrewRule(DesignRow):
    """A talent, a piece of gear or the genre's names. Sheets and items refer to it by its key."""

    COLUMNS = ("kind", "name", "retired")

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="homebrew_rules")
    retired = models.BooleanField(
        default=False, help_text="Kept by those who have it, and offered to nobody."
    )

    class Meta(DesignRow.Meta):
        db_table = "combat_brew"
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="each_brew_once")]


class Beast(DesignRow):
    COLUMNS = ("kind", "name", "notes", "picture")

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="beasts")
    notes = models.TextField(max_length=FOE_NOTES_LENGTH, blank=True)
    picture = models.CharField(max_length=32, blank=True, help_text="The name of a stored picture.")

    class Meta(DesignRow.Meta):
        verbose_name = "bestiary entry"
        verbose_name_plural = "bestiary"


class SavedEncounter(DesignRow):
    COLUMNS = ("kind", "name", "notes")

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="saved_encounters")
    notes = models.TextField(max_length=NOTES_LENGTH, blank=True)

from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Campaign
from campaigns.models.base import RecordRow, Restorable
from rules.core.stored import NAME_LENGTH, NOTES_LENGTH


class Place(RecordRow, Restorable):
    class Status(models.TextChoices):
        PREPARED = "prepared"
        VISITED = "visited"
        DELETED = "deleted"

    COLUMNS = ("name", "status", "lasting", "notes")

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="places")
    name = models.CharField(max_length=NAME_LENGTH)
    status = models.CharField(max_length=8, choices=Status, default=Status.PREPARED)
    lasting = models.BooleanField(default=True, help_text="Else it is the map of one encounter.")
    notes = models.TextField("Guide’s notes", max_length=NOTES_LENGTH, blank=True)
    created = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="each_place_once")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("place", args=[self.campaign_id, self.key])


class Resident(RecordRow):
    """A foe in a place, between fights. One with no square is a wandering foe."""

    COLUMNS = ("name", "status", "hp", "hidden", "order")

    place = models.ForeignKey(Place, models.CASCADE, related_name="residents")
    name = models.CharField(max_length=NAME_LENGTH)
    status = models.CharField(max_length=12, default="up")
    hp = models.SmallIntegerField("HP")
    hidden = models.BooleanField(default=False)
    order = models.PositiveIntegerField(default=0)

    class Meta:
        verbose_name, verbose_name_plural = "foe in a place", "foes in places"
        constraints = [models.UniqueConstraint(fields=["place", "key"], name="each_resident_once")]

    def __str__(self) -> str:
        return self.name

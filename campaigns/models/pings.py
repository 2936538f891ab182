from django.db import models
from django.utils import timezone

from campaigns.models.campaigns import Campaign, Membership


class Ping(models.Model):
    """A finger on the map. It is stored briefly, for other workers, pages that poll, and the rate limit."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pings")
    member = models.ForeignKey(Membership, models.CASCADE, related_name="pings")
    site = models.CharField(max_length=32)  # the key of the fight or the place on whose page it was made
    place = models.CharField(max_length=32)  # the key of its map, which several pages may show
    x = models.PositiveSmallIntegerField()
    y = models.PositiveSmallIntegerField()
    brings = models.BooleanField(default=False)  # every screen moves to it
    secret = models.BooleanField(default=False)  # players cannot open that page
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Ping at {self.x},{self.y}"

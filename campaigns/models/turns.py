from django.db import models
from django.utils import timezone

from campaigns.models.campaigns import Campaign, Membership


class Wait(models.Model):
    """One thing that the table waits for. `campaigns.turns.keeping` derives these rows from the game."""

    class What(models.TextChoices):
        ANSWER = "answer", "An answer"
        TURN = "turn", "A turn"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="waits")
    member = models.ForeignKey(
        Membership,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="waits",
        help_text="Empty is the Guide, who also plays the heroes that have no player.",
    )
    what = models.CharField(max_length=6, choices=What)
    hero = models.CharField(max_length=32, blank=True)  # a key
    site = models.CharField(max_length=32, blank=True)  # the key of the fight or the place
    command = models.CharField(max_length=32, blank=True)  # the key of the WaitingCommand that asks
    step = models.TextField(blank=True)  # the question's key, or the stamp of a hero's turn
    secret = models.BooleanField(default=False, help_text="Only that member and the Guides may know of it.")
    since = models.DateTimeField(default=timezone.now, db_index=True)
    deadline = models.DateTimeField(null=True, blank=True, db_index=True)  # see campaigns.absence.deadlines
    tried = models.PositiveBigIntegerField(null=True, blank=True)  # the revision of the computer's last try

    def __str__(self) -> str:
        return f"{self.get_what_display()} from {self.member or 'the Guide'}"


class Pulse(models.Model):
    """One row: when a server was last known to run. A gap in it is an outage, which no deadline counts."""

    felt = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Running at {self.felt:%H:%M}"


class Attendance(models.Model):
    """When a member was last at the table, and how they want to be called back to it."""

    class Delay(models.IntegerChoices):
        """Minutes."""

        FIVE_MINUTES = 5, "5 minutes"
        QUARTER = 15, "15 minutes"
        HOUR = 60, "1 hour"
        FOUR_HOURS = 240, "4 hours"
        HALF_A_DAY = 720, "12 hours"
        DAY = 1440, "1 day"

    member = models.OneToOneField(Membership, models.CASCADE, related_name="attendance")
    by_email = models.BooleanField(default=False)
    discord_id = models.CharField("Discord user ID", max_length=20, blank=True)
    delay = models.PositiveIntegerField(choices=Delay, default=Delay.QUARTER)
    seen = models.DateTimeField("last here", default=timezone.now)  # to the minute
    called = models.DateTimeField("last message", null=True, blank=True)
    # Their latest absence, until they dismiss what they missed in it.
    left = models.DateTimeField(null=True, editable=False)
    back = models.DateTimeField(null=True, editable=False)

    def __str__(self) -> str:
        return str(self.member)

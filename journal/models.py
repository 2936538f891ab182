from datetime import datetime, timedelta
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.files.storage import default_storage
from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models, transaction
from django.db.models import F, Q
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Campaign, Membership
from campaigns.models.base import Keyed, Restorable, Versioned
from campaigns.pictures import uploads
from journal import syntax

TITLE_LENGTH = 100
TEXT_LENGTH = 50_000


class Kind(models.TextChoices):
    NOTE = "note"
    QUEST = "quest"
    PERSON = "person"
    PLACE = "place"
    FACTION = "faction"
    HANDOUT = "handout"
    RECAP = "recap"
    BACKPACK = "backpack"
    ARMORY = "armory"
    BUILD = "build"
    ENCOUNTER = "encounter"
    WORLD = "world"
    TABLE = "table"
    SHOP = "shop"
    TREASURE = "treasure"


RUNNING = (Kind.TABLE, Kind.SHOP, Kind.TREASURE)  # their words give loot, so they are the Guides' to write


class Audience(models.TextChoices):
    GUIDES = "guides", "Guides only"
    CHOSEN = "chosen", "Chosen players"
    ALL = "all", "Everyone"


class JournalPage(Keyed, Versioned, Restorable):
    """Titles may repeat, since refusing one would tell of a secret page."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pages")
    kind = models.CharField(max_length=12, choices=Kind, default=Kind.NOTE)
    title = models.CharField(
        max_length=TITLE_LENGTH,
        validators=[
            RegexValidator(r"[\[\]|]", "A title cannot hold [, ] or |, which links use.", inverse_match=True)
        ],
    )
    text = models.TextField(blank=True, help_text="Markdown, in which each [[link]] carries its number.")
    done = models.BooleanField(default=False, help_text="For a quest.")
    chapter = models.CharField(max_length=TITLE_LENGTH, blank=True, default="")
    order = models.PositiveIntegerField(default=0, help_text="Its place among all the pages of the chapters.")
    audience = models.CharField(max_length=6, choices=Audience, default=Audience.GUIDES)
    chosen = models.ManyToManyField(Membership, blank=True, related_name="chosen_pages")
    unread_by = models.ManyToManyField(Membership, blank=True, related_name="unread_pages")
    shown_from = models.PositiveIntegerField(
        default=1, help_text="The version at its latest reveal. Players cannot read earlier ones."
    )
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    created = models.DateTimeField(default=timezone.now, editable=False)
    updated = models.DateTimeField(default=timezone.now, editable=False)
    # Derived by `save`, for sorting and searching.
    folded_title = models.TextField(editable=False)
    folded_text = models.TextField(editable=False, blank=True)
    folded_hidden = models.TextField(editable=False, blank=True)

    leaves_its_files = False  # to the sweep, when it is deleted

    class Meta:
        verbose_name = "page"
        constraints = [
            models.UniqueConstraint(fields=["campaign", "key"], name="each_page_once"),
            models.CheckConstraint(condition=~Q(title=""), name="a_page_has_a_title"),
            models.CheckConstraint(condition=Q(audience__in=Audience.values), name="a_page_has_an_audience"),
            models.CheckConstraint(
                condition=Q(done=False) | Q(kind="quest"),
                name="only_quests_are_done",
                violation_error_message="Only a quest can be done.",
            ),
        ]
        indexes = [
            models.Index(fields=["campaign", "folded_title"]),
            # Enough to count the shelves, and find the quests and recaps, without reading any page.
            models.Index(
                fields=["campaign", "kind", "-updated", "created", "done", "deleted", "audience"],
                name="pages_by_shelf",
            ),
            models.Index(fields=["campaign", "-updated"]),
        ]

    def __str__(self) -> str:
        return self.title

    def save(self, *args: Any, **kwargs: Any) -> None:
        for column, folded in syntax.folded(self.title, self.text).items():
            setattr(self, column, folded)
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("journal-page", args=[self.campaign_id, self.key])


class Version(Keyed, Versioned):
    """A page as one save left it. The latest is the page as it stands."""

    page = models.ForeignKey(JournalPage, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=12, choices=Kind)
    title = models.CharField(max_length=TITLE_LENGTH)
    text = models.TextField(blank=True)
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    created = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["page", "number"], name="each_version_once")]

    def __str__(self) -> str:
        return f"{self.title}, version {self.number}"


class Link(models.Model):
    """Where a [[link]] leads, whatever its page is called now. It is kept for the earlier versions' sake."""

    page = models.ForeignKey(JournalPage, models.CASCADE, related_name="links")
    number = models.PositiveIntegerField()
    name = models.TextField(help_text="The title as it was typed, folded.")
    veiled = models.BooleanField(default=False, help_text="It shows other words, so its name may be secret.")
    current = models.BooleanField(default=True, help_text="The page’s latest version has it.")
    targets = models.ManyToManyField(
        JournalPage,
        blank=True,
        related_name="linked_by",
        help_text="Titles may repeat. Each reader is led to the oldest of these that they may see.",
    )
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["page", "number"], name="each_link_once")]
        indexes = [models.Index(fields=["name"])]

    def __str__(self) -> str:
        return self.name


class Picture(models.Model):
    """An upload that some version of a page holds."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    page = models.ForeignKey(JournalPage, models.CASCADE, related_name="pictures")
    name = models.CharField(max_length=32, validators=[RegexValidator("^[0-9a-f]{32}$")], db_index=True)
    width = models.PositiveSmallIntegerField()
    height = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["page", "name"], name="each_picture_once")]

    def __str__(self) -> str:
        return self.name

    @property
    def path(self) -> str:
        return uploads.path_of(self.campaign_id, self.name)


@receiver(post_delete, sender=Picture)
def picture_deleted(instance: Picture, origin: object, **kwargs: Any) -> None:
    """Several pages may hold one file, which goes with the last of them."""
    if isinstance(origin, JournalPage) and origin.leaves_its_files:
        return
    if not Picture.objects.filter(campaign=instance.campaign_id, name=instance.name).exists():
        transaction.on_commit(lambda: default_storage.delete(instance.path), robust=True)


class Showing(Keyed):
    """What a Guide has put on people's screens: a page, one picture of a page, or words to read aloud."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="showings")
    page = models.ForeignKey(JournalPage, models.CASCADE, null=True, blank=True, related_name="showings")
    picture = models.CharField(max_length=32, blank=True)
    words = models.TextField(blank=True)
    to_all = models.BooleanField(default=False)  # the players
    chosen = models.ManyToManyField(Membership, blank=True, related_name="showings")
    on_screen = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="each_showing_once")]

    def __str__(self) -> str:
        if self.page is None:
            return syntax.opening(self.words, 40)
        return f"a picture from {self.page}" if self.picture else str(self.page)


@cache
def zones() -> list[str]:
    return [*sorted(zone for zone in available_timezones() if "/" in zone and zone[:4] != "Etc/"), "UTC"]


def known_zone(zone: str) -> None:
    if zone not in zones():
        raise ValidationError("That is no time zone. One is written like Europe/Lisbon.")


class Night(Keyed, Versioned):
    """A game night: planned, under way or over. One may start without having been planned."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="nights")
    planned = models.DateTimeField(null=True, blank=True)
    zone = models.CharField(
        "time zone", max_length=64, default="UTC", validators=[known_zone], help_text="Where it was planned."
    )
    hours = models.PositiveSmallIntegerField(
        default=4, validators=[MinValueValidator(1), MaxValueValidator(24)]
    )
    place = models.CharField(max_length=200, blank=True)
    sequence = models.PositiveIntegerField(default=0, help_text="Tells calendars which plan is the newer.")
    started = models.DateTimeField(null=True, blank=True)
    ended = models.DateTimeField(null=True, blank=True)
    recap = models.OneToOneField(JournalPage, models.SET_NULL, null=True, blank=True, related_name="night")
    draft = models.TextField(blank=True, help_text="The recap as last drafted, to tell the edits from it.")

    class Meta:
        verbose_name = "game night"
        constraints = [
            models.UniqueConstraint(fields=["campaign", "key"], name="each_night_once"),
            models.UniqueConstraint(
                fields=["campaign"],
                condition=Q(started=None),
                name="one_next_night",
                violation_error_message="This campaign has a next date already.",
            ),
            models.UniqueConstraint(
                fields=["campaign"],
                condition=Q(started__isnull=False, ended=None),
                name="one_night_at_a_time",
                violation_error_message="This campaign has a game night under way already.",
            ),
            models.CheckConstraint(
                condition=Q(planned__isnull=False) | Q(started__isnull=False),
                name="a_night_has_a_date",
                violation_error_message="A game night is planned or has started.",
            ),
            models.CheckConstraint(
                condition=Q(ended=None) | Q(started__isnull=False, ended__gte=F("started")),
                name="a_night_ends_after_it_starts",
                violation_error_message="A game night ends after it starts.",
            ),
        ]

    def __str__(self) -> str:
        date = self.started or self.planned  # the admin names a night whose form was refused for having none
        return f"Game night, {date:%Y-%m-%d}" if date else "Game night"

    @property
    def local(self) -> datetime | None:
        """The planned time on the planner's clock."""
        return self.planned.astimezone(ZoneInfo(self.zone)).replace(tzinfo=None) if self.planned else None

    @property
    def missed(self) -> bool:
        return self.planned is not None and self.planned + timedelta(hours=self.hours) < timezone.now()

    @property
    def due(self) -> bool:
        """Near enough that a night started now is this one."""
        return self.planned is not None and self.planned < timezone.now() + timedelta(hours=12)

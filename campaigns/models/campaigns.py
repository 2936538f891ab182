from functools import cached_property
from typing import Any

import msgspec
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.models.base import Restorable, Versioned, in_demo, new_token
from rules.core.genres import GENRES
from rules.core.questions import PERSON
from rules.core.records import State
from rules.core.scene import AnyScene, Item, Labels
from rules.homebrew.designs import BREW
from rules.registry import SYSTEMS
from rules.system import System
from rules.text.problems import in_words

CAMPAIGN_NAME_LENGTH = 80


def system_choices() -> dict[str, str]:
    return {key: system.name for key, system in SYSTEMS.items()}


def genre_choices() -> dict[str, str]:
    return {key: genre.name for key, genre in GENRES.items()}


class Campaign(Versioned, Restorable):
    class FoeHp(models.TextChoices):
        EXACT = "exact", "Exactly"
        WORDS = "words", "In words"
        NONE = "none", "Not at all"

    class Computer(models.TextChoices):
        NOTHING = "", "Nothing"
        FOES = "foes", "The foes"
        GUIDE = "guide", "The Guide"

    class Discord(models.TextChoices):
        NONE = "", "No channel"
        ON = "on", "On"
        FAILING = "failing", "Failing"

    class Pace(models.IntegerChoices):
        """Milliseconds."""

        SLOW = 2000, "Slow"
        STEADY = 1000, "Steady"
        QUICK = 200, "Quick"

    class Patience(models.IntegerChoices):
        """Minutes."""

        ENDLESS = 0, "Never"
        MINUTES_3 = 3, "After 3 minutes"
        MINUTES_10 = 10, "After 10 minutes"
        HOUR = 60, "After an hour"
        HOURS_4 = 4 * 60, "After 4 hours"
        HOURS_12 = 12 * 60, "After 12 hours"
        DAY = 24 * 60, "After a day"
        DAYS_2 = 2 * 24 * 60, "After 2 days"
        DAYS_4 = 4 * 24 * 60, "After 4 days"
        WEEK = 7 * 24 * 60, "After a week"

    name = models.CharField(max_length=CAMPAIGN_NAME_LENGTH)
    system = models.CharField("game", max_length=20, choices=system_choices, default=next(iter(SYSTEMS)))
    genre = models.CharField(
        max_length=20,
        choices=genre_choices,
        blank=True,  # until it is saved
        help_text="Names the gear and the loot, and sets the colour.",
    )
    foe_hp = models.CharField("players see foes’ HP", max_length=5, choices=FoeHp, default=FoeHp.WORDS)
    typed_dice = models.BooleanField(
        "allow real dice", default=True, help_text="People may type what they rolled; the log marks it."
    )
    computer = models.CharField("the computer plays", max_length=5, choices=Computer, blank=True)
    pace = models.PositiveIntegerField("the computer’s pace", choices=Pace, default=Pace.STEADY)
    computer_due = models.DateTimeField(null=True, editable=False, db_index=True)  # its next step
    computer_since = models.DateTimeField(null=True, editable=False)  # when it took the Guide's seat
    waits_stale = models.BooleanField(default=True, editable=False, db_index=True)  # see turns.keeping
    patience = models.PositiveIntegerField(
        "the computer answers for whoever is absent", choices=Patience, default=Patience.ENDLESS
    )
    plays_for_absent = models.BooleanField(
        "it plays their turn too",
        default=False,
        help_text="That one turn, with no consumables. You can undo it.",
    )
    attended = models.DateTimeField(null=True, editable=False)  # a person's latest step, if it has patience
    options = models.JSONField(default=dict, blank=True, help_text="The system’s options.")
    world = models.JSONField(default=dict, blank=True, help_text="What the party shares, such as vehicles.")
    discord = models.CharField(max_length=7, choices=Discord, blank=True, editable=False)
    discord_topics = models.CharField(max_length=100, blank=True, editable=False)  # parted by spaces
    screen_token = models.CharField(max_length=32, blank=True, editable=False, db_index=True)
    revision = models.PositiveBigIntegerField(default=0, editable=False)
    edits = models.PositiveBigIntegerField(default=0, editable=False)  # the revisions that no command made
    redo_floor = models.PositiveBigIntegerField(default=0, editable=False)  # the latest command's revision
    journal_revision = models.PositiveBigIntegerField(default=0, editable=False)  # when readers last changed
    # The revision at which what the Guide shows last changed, or 0 if nothing is up.
    showing_revision = models.PositiveBigIntegerField(default=0, editable=False)
    chat_bytes = models.BigIntegerField(default=0, editable=False)  # the sum of its lines’ sizes
    in_demo = models.BooleanField(default=in_demo, editable=False)
    created = models.DateTimeField(default=timezone.now, editable=False)

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.genre = self.genre or self.rules.sample.genre
        self.computer_since = (self.computer_since or timezone.now()) if self.computer_guides else None
        if "computer" in (kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = [*kwargs["update_fields"], "computer_since"]
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("party", args=[self.pk])

    def restore(self) -> None:
        """In a transaction. Deleting it ended its invites for good."""
        if self.deleted:
            self.deleted = None
            self.save(update_fields=["deleted"])
            self.invites.create()

    @property
    def rules(self) -> System:
        return SYSTEMS[self.system]

    @property
    def computer_guides(self) -> bool:
        return self.computer == self.Computer.GUIDE

    @property
    def computer_can_guide(self) -> bool:
        return self.rules.stand_in.guides

    @property
    def has_loot(self) -> bool:
        return self.rules.has_loot

    @property
    def posts_lines(self) -> bool:
        """Do the game's lines for a chat reach Discord by themselves?"""
        return self.discord == self.Discord.ON and "lines" in self.discord_topics.split()

    @property
    def has_computer(self) -> bool:
        return bool(self.computer or self.world.get("companions"))

    @cached_property
    def bare_scene(self) -> AnyScene:
        """With its homebrew and nobody in it, which is enough to name things."""
        brews = {f"{BREW}:{row.key}": row.record() for row in self.homebrew_rules.all()}
        return State(self.rules, self.genre, records=brews).scene()

    @cached_property
    def item_kinds(self) -> Labels:
        return self.rules.choices(self.bare_scene, Item, {})["kind"]

    def clean(self) -> None:
        if self.system not in SYSTEMS:
            return
        if self.computer_guides and not self.computer_can_guide:
            raise ValidationError({"computer": f"The computer cannot guide {self.rules.name}."})
        for field, kind in (("options", self.rules.options_type), ("world", self.rules.world_type)):
            setattr(self, field, getattr(self, field) or {})
            try:
                msgspec.convert(getattr(self, field), kind)
            except msgspec.ValidationError as error:
                raise ValidationError({field: in_words(error)}) from error


class Role(models.TextChoices):
    GUIDE = "guide", "Guide"
    CO_GUIDE = "co-guide", "Co-Guide"
    PLAYER = "player", "Player"


GUIDES = ~models.Q(role=Role.PLAYER) & ~models.Q(campaign__computer=Campaign.Computer.GUIDE)
"""`Membership.guides`, for a query."""


class Membership(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships", verbose_name="person"
    )
    role = models.CharField(max_length=8, choices=Role, default=Role.PLAYER)
    own_dice = models.BooleanField(
        "I roll real dice", default=False, help_text="Each roll asks what they show."
    )
    # The key of a way, by that of its subject: see rules.computer.standing.
    standing_answers = models.JSONField(default=dict, editable=False)
    absent = models.BooleanField(default=False, editable=False)  # stood in for, and has not acted since
    # Set while a seat from an import waits for its person. The Guide needs to see it again.
    claim_token = models.CharField(max_length=32, blank=True, editable=False, db_index=True)
    chat_read = models.DateTimeField(default=timezone.now, editable=False)  # later lines are unread
    joined = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        verbose_name = "member"
        constraints = [
            models.UniqueConstraint(fields=["campaign", "user"], name="one_seat_each"),
            models.UniqueConstraint(
                fields=["campaign"],
                condition=models.Q(role="guide"),
                name="one_guide",
                violation_error_message="A campaign has one Guide; the others are co-Guides.",
            ),
        ]

    def __str__(self) -> str:
        return str(self.user)

    @property
    def manages(self) -> bool:
        """Its members, links and settings, whoever guides. None of that is a secret of the game."""
        return self.role != Role.PLAYER

    @property
    def guides(self) -> bool:
        """While the computer guides, everyone is a player."""
        return self.manages and not self.campaign.computer_guides

    @property
    def standing(self) -> str:
        """Their role, as the table would say it now."""
        if self.campaign.computer_guides and self.manages:
            return "Player and owner" if self.role == Role.GUIDE else "Player and co-owner"
        return self.get_role_display()

    @property
    def person(self) -> str:
        """Who they are to the rules, which store it. An import keeps when they joined, but not their id."""
        return f"{PERSON}{self.joined.timestamp():.6f}"

    @property
    def heroes(self) -> list[Any]:
        return [character for character in self.characters.all() if not character.away]

    def clean(self) -> None:
        is_guest = self.user_id and self.user.is_guest and not self.claim_token
        if is_guest and self.campaign_id and (self.guides or self.role == Role.CO_GUIDE):
            raise ValidationError(f"{self.user} needs an account to guide.")
        if self.pk and Membership.objects.filter(pk=self.pk).exclude(campaign=self.campaign_id).exists():
            raise ValidationError("A membership cannot move to another campaign. Add a new one.")


class Invite(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invites")
    token = models.CharField(max_length=32, unique=True, default=new_token, editable=False)
    role = models.CharField(max_length=8, choices=Role.choices[1:], default=Role.PLAYER)
    revoked = models.BooleanField(default=False)
    asks_first = models.BooleanField(
        default=False, help_text="Whoever opens it waits for a Guide’s yes. Set when a member is removed."
    )
    created = models.DateTimeField(default=timezone.now, editable=False)

    def __str__(self) -> str:
        return f"{self.get_role_display()} invite"

    def get_absolute_url(self) -> str:
        return reverse("join", args=[self.token])

    @property
    def guest_seats(self) -> models.QuerySet[Membership]:
        """Those that its holder may ask to have back."""
        return self.campaign.memberships.filter(
            role=Role.PLAYER, user__is_guest=True, user__is_active=True, user__is_staff=False
        )

import hashlib
import re
import unicodedata
from typing import Self

from django.contrib.auth.models import AbstractUser
from django.core.exceptions import ValidationError
from django.db import models

from campaigns.models.base import in_demo, new_key, new_token
from rules.core.stored import NAME_LENGTH

USERNAME_TAKEN = "Someone has that username already. Pick another, or sign in if it is yours."
_ADDRESS = re.compile(r"([^@\s]+)@[^@\s]+\.[^@\s]+")


def digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def caseless(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def without_address(name: str) -> str:
    """For a guest. An export may name a member by their email address, and a browser may fill one in."""
    return address[1] if (address := _ADDRESS.fullmatch(name)) else name


def table_name(name: str, username: str, namesake: int) -> str:
    """A username may be an email address, which is not for the table to see."""
    mark = f" ({namesake})" if namesake > 1 else ""
    return (name or username.lstrip("@").partition("@")[0] or "Someone")[: NAME_LENGTH - len(mark)] + mark


class User(AbstractUser):
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    name = models.CharField("name at the table", max_length=NAME_LENGTH, blank=True)
    namesake = models.PositiveIntegerField(default=1, editable=False)  # 2 for the second Sam at a table
    is_guest = models.BooleanField(
        "guest", default=False, help_text="Joined by an invite, and has no password."
    )
    link_digest = models.CharField(max_length=64, blank=True, editable=False, db_index=True)
    # Once a guest has made an account: what their sessions hold, and a digest of that first password's hash.
    guest_session_hash = models.CharField(max_length=64, blank=True, editable=False)
    first_password = models.CharField(max_length=64, blank=True, editable=False)
    coached = models.BooleanField(null=True, editable=False)  # None for a newcomer who has not said
    hints_seen = models.JSONField(default=list, editable=False)
    in_demo = models.BooleanField(default=in_demo, editable=False)

    class Meta:
        verbose_name, verbose_name_plural = "person", "people"

    def __str__(self) -> str:
        return table_name(self.name, self.username, self.namesake)

    def get_full_name(self) -> str:
        return str(self)

    def get_short_name(self) -> str:
        return str(self)

    def get_session_auth_hash(self) -> str:
        """A guest's first password signs none of their devices out. Any later one does."""
        if self.first_password == digest(self.password):
            return self.guest_session_hash
        return super().get_session_auth_hash()

    def clean(self) -> None:
        super().clean()
        kept = User.objects.filter(pk=self.pk, username=self.username).exists()
        if self.username and not kept and User.called(self.username).exclude(pk=self.pk).exists():
            raise ValidationError({"username": USERNAME_TAKEN})

    @classmethod
    def called(cls, username: str) -> models.QuerySet[Self]:
        """Whatever the capitals. Compared here, since SQLite knows the case of ASCII letters only."""
        wanted, everyone = caseless(username), cls.objects.values_list("pk", "username")
        return cls.objects.filter(pk__in=[pk for pk, each in everyone if caseless(each) == wanted])

    @classmethod
    def new_guest(cls, name: str) -> Self:
        return cls.objects.create_user(f"guest-{new_key()}", name=without_address(name), is_guest=True)

    def new_link(self) -> str:
        """A token that signs this guest in once. It replaces any earlier one, and only its digest is kept."""
        token = new_token()
        self.link_digest = digest(token)
        self.save(update_fields=["link_digest"])
        return token

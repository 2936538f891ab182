import hashlib
from typing import Self

from django.contrib.auth.models import AbstractUser
from django.db import models

from campaigns.models.base import in_demo, new_key, new_token
from rules.scene import NAME_LENGTH


def digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


class User(AbstractUser):
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    name = models.CharField("name at the table", max_length=NAME_LENGTH, blank=True)
    is_guest = models.BooleanField(default=False, help_text="Joined by an invite, and has no password.")
    link_digest = models.CharField(max_length=64, blank=True, editable=False, db_index=True)
    in_demo = models.BooleanField(default=in_demo, editable=False)

    def __str__(self) -> str:
        return self.name or self.username

    def get_full_name(self) -> str:
        return str(self)

    def get_short_name(self) -> str:
        return str(self)

    @classmethod
    def new_guest(cls, name: str) -> Self:
        return cls.objects.create_user(f"guest-{new_key()}", name=name, is_guest=True)

    def new_link(self) -> str:
        """A token that signs this guest in. It replaces any earlier one, and only its digest is kept."""
        token = new_token()
        self.link_digest = digest(token)
        self.save(update_fields=["link_digest"])
        return token

"""The links that reset a password and confirm an email address. None is stored, and each works once."""

from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

from campaigns.models import User


class _Tokens(PasswordResetTokenGenerator):
    def __init__(self, purpose: str) -> None:
        super().__init__()
        self.key_salt = f"guidepost.{purpose}"

    def _make_hash_value(self, user: User, timestamp: int) -> str:
        """Signing in changes nothing here; a new password or address, or `revoke`, does."""
        return f"{user.pk} {user.password} {user.email} {user.link_digest} {timestamp}"

    def make(self, user: User) -> str:
        return f"{user.pk}-{self.make_token(user)}"

    def owner(self, token: str) -> User | None:
        number, _, proof = token.partition("-")
        if not (number.isascii() and number.isdigit() and len(number) < 18):
            return None
        user = User.objects.filter(pk=number, is_active=True, is_guest=False).first()
        return user if self.check_token(user, proof) else None


def unchanged(user: User) -> QuerySet[User]:
    """Empty once the links of `user`, as read, are spent: so of two updates through it, one counts."""
    return User.objects.filter(
        pk=user.pk, password=user.password, email=user.email, link_digest=user.link_digest
    )


def revoke(user: User) -> None:
    user.new_link()  # which signs in none but a guest


def reset_path(user: User) -> str:
    return reverse("reset-password", args=[_Tokens("reset").make(user)])


def to_reset(token: str) -> User | None:
    return _Tokens("reset").owner(token)


def confirm_path(user: User, email: str) -> str:
    token = f"{_Tokens(f'email {email}').make(user)}_{urlsafe_base64_encode(email.encode())}"
    return reverse("confirm-email", args=[token])


def to_confirm(token: str) -> tuple[User | None, str]:
    proof, _, encoded = token.partition("_")
    try:
        email = urlsafe_base64_decode(encoded).decode()
    except ValueError:
        return None, ""
    return _Tokens(f"email {email}").owner(proof), email

"""The links that the command line prints. Both rest on the data directory's random secret key."""

from django.core import signing
from django.urls import reverse
from django.utils.crypto import get_random_string, salted_hmac

from campaigns.models import User

ADMIN_LINK_MINUTES = 60
_SALT = "guidepost.first-admin"


def admin_exists() -> bool:
    return User.objects.filter(is_superuser=True).exists()


def admin_path() -> str:
    return reverse("first-admin", args=[signing.dumps(get_random_string(8), salt=_SALT)])


def admin_token_is_good(token: str) -> bool:
    try:
        signing.loads(token, salt=_SALT, max_age=60 * ADMIN_LINK_MINUTES)
    except signing.BadSignature:
        return False
    return True


def demo_token(username: str) -> str:
    return salted_hmac("guidepost.demo", username, algorithm="sha256").hexdigest()[:32]


def demo_path(username: str) -> str:
    return reverse("demo-sign-in", args=[demo_token(username)])

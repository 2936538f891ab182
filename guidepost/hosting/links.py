"""The links that the command line prints. Both rest on the data directory's random secret key."""

import argparse
import sys

from django.conf import settings
from django.core import signing
from django.urls import reverse
from django.utils.crypto import get_random_string, salted_hmac

from campaigns.models import User
from guidepost.hosting import database, migrating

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


def print_admin_link(origin: str) -> None:
    print(f"Create the admin account within {ADMIN_LINK_MINUTES} minutes: {origin}{admin_path()}")


def admin_link(args: argparse.Namespace) -> int:
    with database.in_use():
        migrating.open_as_it_is()
    if admin_exists():
        sys.exit("An admin exists already. `guidepost changepassword NAME` resets a password.")
    print_admin_link(settings.PUBLIC_URL or f"http://127.0.0.1:{args.port}")
    return 0

"""What a server does by itself, every hour."""

import logging
import threading

from django.core.management import call_command
from django.db import connections
from django.http import HttpRequest
from django.utils import timezone

from campaigns.models import JoinRequest
from campaigns.outbox import posts
from guidepost.hosting import database
from guidepost.hosting.backups import daily
from library.solo import clear_abandoned
from library.sweeping import purge

log = logging.getLogger(__name__)

FIRST_SECONDS = 30  # to keep out of the way of starting
EVERY_SECONDS = 3600

# Why the last backup failed. A full disk would refuse a file or a row, so each worker tries for itself.
_backup_failure = ""


def failures(request: HttpRequest) -> dict[str, str]:
    """For the admin's pages."""
    user = getattr(request, "user", None)
    return {"backup_failure": _backup_failure} if _backup_failure and user and user.is_superuser else {}


def _back_up() -> None:
    global _backup_failure
    try:
        daily.back_up(timezone.now().date())
    except Exception as error:
        _backup_failure = database.cause(error) or type(error).__name__
        raise
    _backup_failure = ""


def _clear_sessions() -> None:
    call_command("clearsessions")
    JoinRequest.objects.filter(expires__lte=timezone.now()).delete()


def do_the_round() -> None:
    """The backup comes before anything is deleted. A job that fails does not stop the next."""
    for job, failure in (
        (_back_up, "The daily backup failed."),
        (clear_abandoned, "Abandoned games could not be cleared."),
        (purge, "The bin could not be emptied."),
        (posts.sweep, "Old Discord posts could not be cleared."),
        (_clear_sessions, "Expired sessions could not be cleared."),
    ):
        try:
            job()
        except Exception:
            log.exception(failure)


def keep_house(stop: threading.Event) -> None:
    """Every worker does, which does no harm."""
    wait = FIRST_SECONDS
    while not stop.wait(wait):
        do_the_round()
        connections.close_all()
        wait = EVERY_SECONDS

"""Room on the server's disk. A campaign's share counts against the account of its Guide."""

import errno
import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.db.models import F, QuerySet, Sum

from campaigns.models import Campaign, Role
from rules.core.refusal import Refusal, require

MEGABYTE = 1_000_000


def folder_of(campaign_id: int) -> Path:
    return Path(settings.MEDIA_ROOT, str(campaign_id))


def sharing_with(campaign_id: int) -> QuerySet[Campaign]:
    """It, and the other campaigns of its Guide, with those in the bin."""
    guide = Campaign.objects.filter(pk=campaign_id, memberships__role=Role.GUIDE).values("memberships__user")
    guided = Campaign.objects.filter(memberships__user__in=guide, memberships__role=Role.GUIDE)
    return Campaign.objects.filter(pk=campaign_id) | Campaign.objects.filter(pk__in=guided)


def uploaded(campaign_id: int) -> int:
    """The bytes of pictures that count against its Guide."""
    total = 0
    for each in sharing_with(campaign_id).values_list("pk", flat=True):
        with suppress(FileNotFoundError), os.scandir(folder_of(each)) as files:
            for file in files:
                with suppress(FileNotFoundError):
                    total += file.stat().st_size
    return total


def used(campaign_id: int) -> int:
    """Those of pictures and of chat."""
    return uploaded(campaign_id) + int(
        sharing_with(campaign_id).aggregate(all=Sum("chat_bytes", default=0))["all"]
    )


def weigh_chat(campaign_id: int) -> None:
    """After lines came or went in bulk. It takes no lock, and keeps count of what is said meanwhile."""
    row = Campaign.objects.filter(pk=campaign_id)
    for known, found in row.annotate(found=Sum("chat__size", default=0)).values_list("chat_bytes", "found"):
        if found != known:
            row.update(chat_bytes=F("chat_bytes") + found - known)


def must_be_within_quota(size: int, field: str = "picture") -> None:
    most = settings.QUOTA_MEGABYTES
    require(
        not most or size <= most * MEGABYTE,
        f"There is no room for that: the campaigns of one Guide may take {most:,} MB on this server. "
        "Ask whoever runs it for more, or delete a campaign, which frees its room after 30 days.",
        field,
    )


@contextmanager
def writing() -> Iterator[None]:
    """Turns a failed write into a refusal, so that its form comes back with what was typed."""
    try:
        yield
    except OSError as error:
        logging.getLogger(__name__).error("A file could not be written: %s", error)
        full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        cause = "is full" if full else "cannot be written to"
        reason = f"The server’s disk {cause}. Tell whoever runs it, then try again."
        raise Refusal(reason, "picture") from error

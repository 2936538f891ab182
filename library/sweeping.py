"""Empties the bin after 30 days, and deletes the pictures that no page, undo or redo could show."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from typing import Any

from django.db import models
from django.db.models import Q
from django.utils import timezone

from campaigns.models import Campaign, Entry
from campaigns.models.base import KEPT_DELETED
from campaigns.pictures import disk, uploads
from campaigns.play import table, undoable
from campaigns.transactions import one_moment
from characters.models import Character
from combat.models import Encounter
from journal.models import JournalPage
from library.archives import piecemeal
from library.archives.parts import PARTS, SETTINGS
from places.models import Place

KEPT_LINES = 200_000  # of a campaign’s chat
GRACE = timedelta(days=1)  # a picture is stored before the form that holds it is saved

# By campaign: its revision, and the pictures that were needed at it.
_needed: dict[int, tuple[int, set[str]]] = {}


def _reversible(campaign: Campaign) -> Q:
    """The steps in reach of undo or redo, and as many again, since each undo brings one more in reach."""
    standing = campaign.entries.filter(undone=None).order_by("-id").values_list("id", flat=True)
    oldest = next(iter(standing[2 * undoable.DEPTH :][:1]), 0)
    return Q(undone=None, id__gte=oldest) | Q(undone__gt=campaign.redo_floor)


def _stored_values(campaign: Campaign) -> Iterator[Any]:
    """Of all that an export holds but prose, so that a new use of pictures needs no code here."""
    for part in (SETTINGS, *PARTS):
        rows = part.rows(campaign)
        if part.model is Entry:
            rows = rows.filter(_reversible(campaign))
        names = [each.name for each in part.columns if isinstance(each, models.CharField | models.JSONField)]
        yield from rows.values_list(*names).iterator(200)


def _is_old(file: Path) -> bool:
    with suppress(FileNotFoundError):
        return file.stat().st_mtime < (timezone.now() - GRACE).timestamp()
    return False


def sweep(campaign: Campaign) -> None:
    """It takes no lock, as no command can name a picture that is in no row or recent step."""
    for draft in filter(_is_old, disk.folder_of(campaign.pk).glob(f"*{uploads.DRAFT}")):  # left by a kill
        draft.unlink(missing_ok=True)
    old = {name for name in uploads.stored(campaign.pk) if _is_old(uploads.file_of(campaign.pk, name))}
    if not old or _needed.get(campaign.pk) == (campaign.revision, old):
        return
    unused = set(old)
    with one_moment():
        for values in _stored_values(campaign):
            unused.difference_update(uploads.NAME.findall(repr(values)))
            if not unused:
                break
    for name in unused:
        uploads.file_of(campaign.pk, name).unlink(missing_ok=True)
    _needed[campaign.pk] = (campaign.revision, old - unused)


def _trim_chat(campaign: Campaign) -> None:
    for newest_to_go in campaign.chat.order_by("-id").values_list("id", flat=True)[KEPT_LINES:][:1]:
        piecemeal.delete(campaign.chat.filter(id__lte=newest_to_go))
    disk.weigh_chat(campaign.pk)


def purge() -> None:
    due = {"deleted__lt": timezone.now() - KEPT_DELETED}
    for campaign in Campaign.objects.filter(**due).exclude(piecemeal.being_imported()):
        piecemeal.remove(campaign)
    for model in (Character, Encounter, Place, JournalPage):
        for campaign in Campaign.objects.filter(pk__in=model.objects.filter(**due).values("campaign")):
            with table.locked(campaign):
                model.objects.filter(campaign=campaign, **due).delete()
    for campaign in Campaign.objects.all():
        _trim_chat(campaign)
        sweep(campaign)

"""Empties the bin of what has lain there for 30 days, and clears away the pictures that nothing needs."""

import logging
import threading

from django.db import connections
from django.utils import timezone

from campaigns import table
from campaigns.models import Campaign
from campaigns.models.base import KEPT_DELETED
from characters.models import Character
from combat.models import Encounter
from guidepost.archives.sweeping import sweep
from journal.models import JournalPage

EVERY_SECONDS = 3600


def purge() -> None:
    due = {"deleted__lt": timezone.now() - KEPT_DELETED}
    for campaign in Campaign.objects.filter(**due):
        campaign.delete()
    for model in (Character, Encounter, JournalPage):
        for campaign in Campaign.objects.filter(pk__in=model.objects.filter(**due).values("campaign")):
            with table.locked(campaign):
                model.objects.filter(campaign=campaign, **due).delete()
    for campaign in Campaign.objects.all():
        sweep(campaign)


def keep_purging(stop: threading.Event) -> None:
    """Every worker does, which does no harm. The first round waits, to keep out of the way of starting."""
    wait = 60
    while not stop.wait(wait):
        try:
            purge()
        except Exception:
            logging.getLogger(__name__).exception("The bin could not be emptied.")
        finally:
            connections.close_all()
        wait = EVERY_SECONDS

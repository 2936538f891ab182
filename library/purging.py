"""Empties the bin of what has lain there for 30 days, and clears away the pictures that nothing needs."""

from django.utils import timezone

from campaigns.models import Campaign
from campaigns.models.base import KEPT_DELETED
from campaigns.play import table
from characters.models import Character
from combat.models import Encounter
from journal.models import JournalPage
from library.archives import piecemeal
from library.sweeping import sweep


def purge() -> None:
    due = {"deleted__lt": timezone.now() - KEPT_DELETED}
    for campaign in Campaign.objects.filter(**due).exclude(piecemeal.being_imported()):
        piecemeal.remove(campaign)
    for model in (Character, Encounter, JournalPage):
        for campaign in Campaign.objects.filter(pk__in=model.objects.filter(**due).values("campaign")):
            with table.locked(campaign):
                model.objects.filter(campaign=campaign, **due).delete()
    for campaign in Campaign.objects.all():
        sweep(campaign)

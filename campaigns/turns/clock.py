"""What is done as time passes, rather than at a tap. Every worker does it, so each job takes the lock."""

import logging

from campaigns.absence.deadlines import allow_for_outages
from campaigns.absence.overdue import step_in_for_the_absent
from campaigns.live import pushes
from campaigns.models import Campaign
from campaigns.transactions import OUTAGE
from campaigns.turns import calling, keeping

log = logging.getLogger(__name__)


def find_waits() -> None:
    """Those of campaigns from before an upgrade, or whose last change was cut short."""
    for campaign_id in Campaign.objects.filter(waits_stale=True).values_list("pk", flat=True)[:20]:
        try:
            if keeping.catch_up(campaign_id):
                pushes.changed(campaign_id)
        except OUTAGE:
            raise
        except Exception:  # it would fail again, and must not hold up the others
            Campaign.objects.filter(pk=campaign_id).update(waits_stale=False)
            log.exception("Could not tell whom campaign %s waits for.", campaign_id)


JOBS = (allow_for_outages, find_waits, step_in_for_the_absent, calling.call_the_absent)


def tick() -> None:
    """The computer's thread calls it every few seconds. A job that fails does not stop the next."""
    for job in JOBS:
        try:
            job()
        except OUTAGE:  # the relay tells of a database that is lost
            raise
        except Exception:
            log.exception("The timed job %s failed.", job.__name__)

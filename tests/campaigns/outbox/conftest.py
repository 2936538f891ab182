from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.models import Campaign, Channel, Letter, Topic
from campaigns.outbox.sending import Sender
from tests.tools.discord import TOKEN, MockDiscord

ADDRESS = f"https://hooks.invalid/api/webhooks/123456789012345678/{TOKEN}"


def connect(campaign, *topics, address=ADDRESS):
    """With every topic, unless some are named. No server allows the usual address, so nothing is sent."""
    Channel.objects.create(campaign=campaign, address=address)
    Campaign.objects.filter(pk=campaign.pk).update(discord="on", discord_topics=" ".join(topics or Topic))
    campaign.refresh_from_db()


def waiting(campaign):
    return list(campaign.posts.filter(state="waiting").order_by("id").values_list("text", flat=True))


def send_what_is_due():
    """One round of the sender. Returns how many deliveries it tried."""
    sender = Sender()
    sender.begin()
    tried = len(sender.under_way)
    sender.settle(None)
    sender.threads.shutdown()
    return tried


def let_time_pass():
    past = timezone.now() - timedelta(seconds=1)
    Channel.objects.update(held_until=past)
    Channel.objects.exclude(due=None).update(due=past)
    Letter.objects.update(due=past)


def send_all():
    for _ in range(100):
        let_time_pass()
        if not send_what_is_due():
            return
    raise AssertionError("The outbox never empties.")


@pytest.fixture
def discord(settings, monkeypatch):
    monkeypatch.setattr("campaigns.outbox.webhook.SECONDS", 120)  # however busy this machine is
    with MockDiscord() as mock:
        settings.WEBHOOK_HOSTS = [mock.origin]
        yield mock

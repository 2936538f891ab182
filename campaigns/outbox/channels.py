"""What a Guide does to a campaign's channel. Callers hold the campaign's lock."""

from collections.abc import Collection

from django.db import transaction
from django.utils import timezone
from django.views.decorators.debug import sensitive_variables

from campaigns.models import Campaign, Channel, Letter, Post
from campaigns.models.outbox import UNSENT
from campaigns.outbox import markup, queue
from rules.core.refusal import require

State = Post.State

TEST = "test"
RESTORED = "This server was restored from a backup, so what waits may have been sent already."


def _store(campaign: Campaign, **values: str) -> None:
    Campaign.objects.filter(pk=campaign.pk).update(**values)
    vars(campaign).update(values)


def _try_now(campaign: Campaign) -> None:
    Channel.objects.filter(campaign=campaign).update(due=timezone.now(), attempts=0, failure="", dropped=0)
    _store(campaign, discord=Campaign.Discord.ON)
    transaction.on_commit(queue.stored.set)


@sensitive_variables()
def connect(campaign: Campaign, address: str) -> None:
    """What waits goes to the new address."""
    Channel.objects.update_or_create(campaign=campaign, defaults={"address": address})
    _try_now(campaign)


def pick(campaign: Campaign, topics: Collection[str]) -> None:
    campaign.posts.exclude(topic__in=["", *topics]).exclude(state=State.SENT).delete()
    _store(campaign, discord_topics=" ".join(topics))


def send_test(campaign: Campaign) -> None:
    if not campaign.posts.filter(UNSENT, about=TEST).exists():
        text = markup.marked_up(f"A test from Guidepost. This channel will hear from {campaign.name}.")
        require(queue.store(campaign, text, about=TEST), "The queue is full. Retry or discard what waits.")
    Channel.objects.filter(campaign=campaign).update(due=timezone.now())
    transaction.on_commit(queue.stored.set)


def retry(campaign: Campaign) -> None:
    campaign.posts.filter(state=State.REFUSED).update(state=State.WAITING)
    _try_now(campaign)


def discard(campaign: Campaign) -> None:
    """A webhook that is gone stays stopped."""
    campaign.posts.exclude(state=State.SENT).delete()
    channel = Channel.objects.filter(campaign=campaign)
    channel.update(dropped=0)
    if not channel.filter(due=None).exclude(failure=RESTORED).exists():
        _try_now(campaign)


def dismiss(campaign: Campaign) -> None:
    """The notice, until something else goes wrong."""
    _store(campaign, discord=Campaign.Discord.ON)


def remove(campaign: Campaign) -> None:
    Channel.objects.filter(campaign=campaign).delete()
    campaign.posts.all().delete()
    _store(campaign, discord=Campaign.Discord.NONE, discord_topics="")


def hold_after_restore() -> None:
    """What waited when a backup was made has most likely gone since. Its Guide decides."""
    Letter.objects.all().delete()
    waited = Post.objects.filter(UNSENT).values("campaign")
    Channel.objects.filter(campaign__in=waited).exclude(due=None).update(due=None, failure=RESTORED)
    Campaign.objects.filter(channel__failure=RESTORED).update(discord=Campaign.Discord.FAILING)

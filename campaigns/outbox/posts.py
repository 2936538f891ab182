"""A channel's next message: taking it, so that no other sender does, and recording how it went.

A sender holds the channel only for a while, so what a killed one had taken is sent again.
"""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from urllib.parse import urlsplit

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from campaigns.models import Campaign, Channel, Post, Topic
from campaigns.models.outbox import UNSENT
from campaigns.outbox import addresses, markup, webhook
from campaigns.outbox.webhook import Result, Verdict
from campaigns.play import table

State = Post.State

LEASE = timedelta(seconds=30)  # well over `webhook.SECONDS`
PAUSE = 2.0  # seconds between a channel's messages, in which a busy table's lines gather
PAUSE_AFTER_STOP = 10.0  # as Discord bans an address that makes many requests in vain
LONGEST_BACKOFF = timedelta(minutes=15)
FAILURES_TOLD = 3  # in a row, at which the Guide gets a notice
KEPT_SENT = timedelta(days=7)
MOST_JOINED = 200


def backoff(failures: int) -> timedelta:
    return min(timedelta(seconds=2 ** min(failures, 20)), LONGEST_BACKOFF)


def pending() -> QuerySet[Channel]:
    """Those with something to send, now or later."""
    unsent = Post.objects.filter(UNSENT, campaign=OuterRef("campaign"))
    return Channel.objects.filter(Exists(unsent), due__isnull=False, campaign__deleted=None)


def _joined(posts: list[Post]) -> list[Post]:
    """A mention goes alone, since its ping would open the whole message."""
    length = -1
    for number, post in enumerate(posts):
        length += markup.size(post.text) + 1
        if number and (length > markup.MESSAGE_LENGTH or post.mention or posts[0].mention):
            return posts[:number]
    return posts


def _show(campaign_id: int, state: str) -> None:
    """The notice is in the header of the Guide's open pages."""
    changing = Campaign.objects.filter(pk=campaign_id).exclude(discord__in=(Campaign.Discord.NONE, state))
    if campaign := changing.first():
        with table.writing(campaign):
            changing.update(discord=state)


@dataclass
class Message:
    channel: Channel = field(repr=False)
    posts: list[Post]  # each with the state that it had before
    lease: datetime

    def send(self) -> Result:
        text = "\n".join(post.text for post in self.posts)
        return webhook.send(self.channel.address, text, self.posts[0].mention)

    def settle(self, result: Result) -> None:
        self._settle_posts(result.verdict)
        verdict, channel, now = result.verdict, self.channel, timezone.now()
        pause = PAUSE_AFTER_STOP if verdict is Verdict.STOPPED else PAUSE
        until, row = now + timedelta(seconds=max(result.wait, pause)), Channel.objects.filter(pk=channel.pk)
        # Unless the Guide has pasted another address meanwhile, of which this says nothing.
        if verdict is not Verdict.LIMITED:
            self._settle_channel(row.filter(address=channel.address), result)
        row.filter(held_until=self.lease).update(held_until=until)
        if result.everywhere:
            host = f"{addresses.origin_of(urlsplit(channel.address))}/"
            Channel.objects.filter(address__startswith=host, held_until__lt=until).update(held_until=until)

    def _settle_posts(self, verdict: Verdict) -> None:
        rows = Post.objects.filter(pk__in=[post.pk for post in self.posts], state=State.TAKEN)
        if verdict in (Verdict.SENT, Verdict.REFUSED):
            rows.update(state=State.SENT if verdict is Verdict.SENT else State.REFUSED)
        elif verdict is not Verdict.UNSURE:
            fresh = [post.pk for post in self.posts if post.state == State.WAITING]
            rows.filter(pk__in=fresh).update(state=State.WAITING)

    def _settle_channel(self, row: QuerySet[Channel], result: Result) -> None:
        channel, failures, now = self.channel, self.channel.attempts + 1, timezone.now()
        if result.verdict is Verdict.SENT:
            if channel.failure:
                refused = Post.objects.filter(campaign=channel.campaign_id, state=State.REFUSED).exists()
                row.update(attempts=0, failure=channel.failure if refused and not channel.attempts else "")
                if not (refused or row.filter(dropped__gt=0).exists()):
                    _show(channel.campaign_id, Campaign.Discord.ON)
            return
        if result.verdict is Verdict.REFUSED:
            is_news = row.update(attempts=0, failure=result.failure) > 0
        elif result.verdict is Verdict.STOPPED:
            is_news = row.update(attempts=failures, failure=result.failure, due=None) > 0
        else:
            noted = row.update(attempts=failures, failure=result.failure, due=now + backoff(failures))
            is_news = noted > 0 and failures == FAILURES_TOLD
        if is_news:
            _show(channel.campaign_id, Campaign.Discord.FAILING)


def take(channel: Channel) -> Message | None:
    """None if another sender has come first, or the Guide has changed the channel since it was read."""
    lease, row = timezone.now() + LEASE, Channel.objects.filter(pk=channel.pk)
    as_read = row.filter(held_until=channel.held_until, due=channel.due, address=channel.address)
    if not as_read.update(held_until=lease):
        return None
    unsent = Post.objects.filter(UNSENT, campaign=channel.campaign_id).order_by("id")
    posts = _joined(list(unsent[:MOST_JOINED]))
    taken = unsent.filter(pk__in=[post.pk for post in posts])
    if taken.update(state=State.TAKEN) < len(posts):  # some have just been withdrawn
        left = set(taken.values_list("pk", flat=True))
        posts = [post for post in posts if post.pk in left]
    if not posts:
        row.filter(held_until=lease).update(held_until=timezone.now())
        return None
    return Message(channel, posts, lease)


def sweep() -> None:
    """A recap's rows stay, without their text, so that it is never sent twice."""
    old = Post.objects.filter(state=State.SENT, created__lt=timezone.now() - KEPT_SENT)
    old.exclude(topic=Topic.RECAPS).delete()
    old.exclude(text="").update(text="")
    Post.objects.filter(campaign__channel=None).delete()

"""Storing what is to be sent, in the caller's transaction. A thread sends it afterwards.

Text is plain, and is escaped here. Give only what all players may see to `post` and `mention`.
`about` is any name by which `withdraw` can find it again.
"""

import re
import threading

from django.conf import settings
from django.db import transaction
from django.db.models import F, Q

from campaigns.models import Campaign, Channel, Letter, Membership, Post, Topic
from campaigns.models.outbox import UNSENT
from campaigns.outbox import markup

MOST_POSTS = 5000  # that wait for one channel
MOST_LETTERS = 20  # that wait for one member
DISCORD_ID = re.compile(r"[0-9]{17,20}")

stored = threading.Event()  # wakes this process’s sender


def has_channel(campaign: Campaign) -> bool:
    """Costs no query, and nor does `wants`."""
    return bool(campaign.discord)


def wants(campaign: Campaign, topic: Topic) -> bool:
    return has_channel(campaign) and topic in campaign.discord_topics.split()


def can_email(member: Membership) -> bool:
    return bool(settings.EMAIL_HOST and member.user.email and not member.user.is_guest)


def post(campaign: Campaign, topic: Topic, text: str, *, speaker: str = "", about: str = "") -> bool:
    """If the Guide has picked that topic. `speaker` is shown in bold before the text."""
    return wants(campaign, topic) and store(campaign, markup.marked_up(text, speaker), topic, about)


def mention(campaign: Campaign, discord_id: str, text: str, *, link: str = "", about: str = "") -> bool:
    """Pings that user and nobody else, whichever topics are picked. `link` is a whole address of ours."""
    if not (has_channel(campaign) and DISCORD_ID.fullmatch(discord_id)):
        return False
    lines = f"<@{discord_id}> {markup.marked_up(text)}" + (f"\n<{link}>" if link else "")
    return store(campaign, markup.Markup(lines), about=about, pinged=discord_id)


def email(member: Membership, subject: str, body: str, *, about: str = "") -> bool:
    if not can_email(member) or member.letters.count() >= MOST_LETTERS:
        return False
    member.letters.create(subject=" ".join(subject.split())[:200], body=body, about=about)
    transaction.on_commit(stored.set)
    return True


def still_waits(campaign: Campaign, about: str) -> bool:
    """It is stored, and none of it can have left."""
    states = campaign.posts.filter(about=about).values_list("state", flat=True)
    return has_channel(campaign) and set(states) == {Post.State.WAITING}


def withdraw(campaign: Campaign, *about: str) -> bool:
    """Takes back the posts that are not yet sent. True if one has gone out already, or may have."""
    if not has_channel(campaign):
        return False
    posts = campaign.posts.filter(about__in=about)
    posts.filter(state__in=(Post.State.WAITING, Post.State.REFUSED)).delete()
    if has_left := posts.exists():
        posts.filter(state=Post.State.TAKEN).delete()  # so that it is not tried again
    return has_left


def withdraw_email(member: Membership, about: str) -> None:
    Letter.objects.filter(member=member, about=about).delete()


def store(
    campaign: Campaign, text: markup.Markup, topic: str = "", about: str = "", pinged: str = ""
) -> bool:
    if not (parts := markup.messages(text.split("\n"))):
        return False
    if campaign.posts.filter(UNSENT | Q(state=Post.State.REFUSED)).count() + len(parts) > MOST_POSTS:
        Campaign.objects.filter(pk=campaign.pk, channel__dropped=0).update(discord=Campaign.Discord.FAILING)
        Channel.objects.filter(campaign=campaign).update(dropped=F("dropped") + 1)
        return False
    Post.objects.bulk_create(
        Post(campaign=campaign, topic=topic, about=about, text=part, mention="" if number else pinged)
        for number, part in enumerate(parts)
    )
    transaction.on_commit(stored.set)
    return True

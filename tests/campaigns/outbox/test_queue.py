import random
import re

import pytest

from campaigns.models import Letter, Topic
from campaigns.outbox import markup, queue
from tests.campaigns.outbox.conftest import connect, waiting

SAM = "123456789012345678"


def test_with_no_channel_nothing_is_stored_or_asked(cast, django_assert_num_queries):
    campaign = cast.campaign
    with django_assert_num_queries(0):
        assert not queue.post(campaign, Topic.ROLLS, "Hello")
        assert not queue.mention(campaign, SAM, "Hello")
        assert not queue.withdraw(campaign, "a")


def test_only_a_picked_topic_is_stored_but_a_mention_always_is(cast):
    connect(cast.campaign, Topic.CHAT)
    assert not queue.post(cast.campaign, Topic.TURNS, "Wren is up.")
    assert not queue.mention(cast.campaign, "&1234567890123456789", "A role is no user.")
    assert queue.post(cast.campaign, Topic.CHAT, "*Hello*", speaker="Wren_")
    assert queue.mention(cast.campaign, SAM, "Your turn, <@1>.", link="http://table.test/c/1/")
    assert waiting(cast.campaign) == [
        r"**Wren\_:** \*Hello\*",
        f"<@{SAM}> Your turn, \\<@1>.\n<http://table.test/c/1/>",
    ]


def test_a_full_queue_counts_what_it_drops(cast, monkeypatch):
    monkeypatch.setattr(queue, "MOST_POSTS", 2)
    connect(cast.campaign)
    assert [queue.post(cast.campaign, Topic.CHAT, text) for text in "abc"] == [True, True, False]
    cast.campaign.channel.refresh_from_db()
    assert (waiting(cast.campaign), cast.campaign.channel.dropped) == (["a", "b"], 1)


def test_an_email_needs_a_mail_server_and_an_address(cast, settings):
    member = cast.guide.membership
    member.user.email = "guide@example.org"
    assert not queue.email(member, "Your turn", "Come back.")
    settings.EMAIL_HOST = "mail.invalid"
    assert queue.email(member, "Your\nturn", "Come back.")
    member.user.email = ""
    assert not queue.email(member, "Your turn", "Come back.")
    assert Letter.objects.get().subject == "Your turn"


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("**a** _b_ ~~c~~ ||d|| `e` \\", r"\*\*a\*\* \_b\_ \~\~c\~\~ \|\|d\|\| \`e\` \\"),
        ("[bank](https://evil.test/a_b)", r"\[bank\](https\://evil.test/a\_b)"),
        ("<@1> <@&2> <#3> <t:4> </go:5>", r"\<@1> \<@&2> \<#3> \<t:4> \</go:5>"),
        ("@everyone @here", "@\u200beveryone @\u200bhere"),
        ("# a\n -# b\n>>> c\n12. d\n1.5 - e > f #g", "\\# a\n \\-# b\n\\>>> c\n12\\. d\n1.5 - e > f #g"),
    ],
)
def test_typed_text_stays_text(typed, sent):
    assert markup.marked_up(typed) == sent


def test_any_text_is_cut_to_length_and_loses_nothing():
    rng = random.Random(1)
    for _ in range(40):
        letters = rng.choice(["*\\", "a 😀", "ab*_ \n", "😀", "abcdefgh" * 40 + " \n"])
        text = "".join(rng.choices(letters, k=rng.randrange(1, 6000)))
        parts = markup.messages(markup.marked_up(text, "*" * 99).split("\n"))
        assert all(0 < markup.size(part) <= 2000 for part in parts)
        read = "".join(re.sub(r"\\(.)", r"\1", part) for part in parts).partition(":**")[2]
        assert "".join(read.split()) == "".join(text.split())

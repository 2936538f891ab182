"""Recaps and game nights, in a campaign's channel."""

import random
from datetime import UTC, datetime, timedelta

import pytest

from journal import nights, writing
from journal.readers import Reader
from journal.writing import Draft
from tests.campaigns.outbox.conftest import connect, waiting

WHEN = datetime(2100, 1, 1, 19, tzinfo=UTC)


@pytest.fixture
def guide(cast):
    connect(cast.campaign)
    return Reader.of(cast.guide.membership)


def rewrite(guide, page, text, kind="recap"):
    writing.edit(guide, page, Draft(page.title, text, kind), page.versions.latest("number"))


def test_a_recap_goes_once_when_everyone_may_read_it(cast, guide):
    text = "We *won* at [the inn](https://inn.test).\n\n## Loot @everyone\n\n"
    text += "- A key\n  1. `<@1>`\n\n|a|b|\n|-|-|"
    page = writing.create(guide, Draft("Night 1", text, "recap"), "guides")
    writing.show_to(guide, page, "chosen", [cast.owner.membership, cast.other.membership])
    writing.create(guide, Draft("A note", "Not a recap."), "all")
    assert waiting(cast.campaign) == []
    writing.show_to(guide, page, "all")
    assert waiting(cast.campaign) == [
        "**Night 1**\n\nWe won at the inn.\n\n**Loot @\u200beveryone**\n- A key\n  1. \\<@1>\na · b"
    ]
    cast.campaign.posts.update(state="sent")
    rewrite(guide, page, "We lost.")
    writing.show_to(guide, page, "guides")
    writing.show_to(guide, page, "all")
    assert waiting(cast.campaign) == []


def test_until_it_leaves_a_recap_follows_its_page(cast, guide):
    page = writing.create(guide, Draft("Night 1", "The butler did it."), "all")
    rewrite(guide, page, "The butler did it.")
    assert waiting(cast.campaign) == ["**Night 1**\n\nThe butler did it."]
    rewrite(guide, page, "Someone did it.")
    assert waiting(cast.campaign) == ["**Night 1**\n\nSomeone did it."]
    writing.show_to(guide, page, "guides")
    assert waiting(cast.campaign) == []
    writing.show_to(guide, page, "all")
    writing.delete(page)
    assert waiting(cast.campaign) == []


def test_mending_a_recap_from_before_the_channel_posts_nothing(cast):
    guide = Reader.of(cast.guide.membership)
    page = writing.create(guide, Draft("Night 1", "We wno.", "recap"), "all")
    connect(cast.campaign)
    rewrite(guide, page, "We won.")
    assert waiting(cast.campaign) == []


def test_no_hidden_text_is_posted_and_all_the_rest_is(cast, guide):
    rng = random.Random(0)
    writing.create(guide, Draft("Secret lair", "Secret"), "guides")
    secrets = [
        "%%Secret%%",
        "%%Secret\n\nSecret%%",
        "\n\n> [!guide-only]\n> Secret\n\n",
        "[[Secret lair|there]]",
    ]
    for number in range(8):
        words = [f"open{each}" for each in range(rng.choice([5, 5, 400]))]
        shapes = ["{} ", "{} ", "\n- {} ", "\n\n## {}\n", "**{}** ", "\n> {} "]
        pieces = [rng.choice(shapes).format(word) for word in words]
        for _ in range(4):
            pieces.insert(rng.randrange(len(pieces)), rng.choice(secrets))
        text = "---\nvillain: Secret\n---\n" + "".join(pieces) + rng.choice(["", "%%Secret"])
        writing.create(guide, Draft(f"Night {number}", text, "recap"), "all")
        posted = waiting(cast.campaign)
        assert "Secret" not in "".join(posted)
        assert "".join(posted).count("open") == len(words)
        assert max(map(len, posted)) <= 2000
        cast.campaign.posts.all().delete()


def test_a_night_is_told_when_it_is_set_moved_and_called_off(cast, guide):
    def told():
        texts = waiting(cast.campaign)
        cast.campaign.posts.update(state="sent")
        return texts

    nights.call_off(nights.plan(cast.campaign, WHEN, "UTC"))
    assert told() == []
    nights.plan(cast.campaign, WHEN, "UTC", place="Sam’s *attic*")
    assert told() == [
        "**The next game night:** <t:4102513200:F> (<t:4102513200:R>)\n**Where:** Sam’s \\*attic\\*"
    ]
    nights.plan(cast.campaign, WHEN, "UTC", hours=5, place="Sam’s *attic*")
    assert told() == []
    night = nights.plan(cast.campaign, WHEN + timedelta(seconds=1), "UTC")
    assert told() == ["**The next game night has changed:** <t:4102513201:F> (<t:4102513201:R>)"]
    nights.call_off(night)
    assert told() == ["**Called off:** the game night of <t:4102513201:F> (<t:4102513201:R>)"]

"""The Guide's Discord page."""

import re

from campaigns.models import Campaign, Channel, Topic, User
from campaigns.outbox import queue
from tests.campaigns.outbox.conftest import connect, send_all, waiting
from tests.library.archives.tools import exported, files_of
from tests.tools.discord import TOKEN, Reply


def save(person, **fields):
    return person.client.post(person.url("discord"), fields, follow=True)


def test_paste_pick_test_and_remove(cast, discord):
    page = save(cast.guide, address=f" {discord.address()} ", topics=["rolls", "turns"])
    assert "A webhook at 127.0.0.1" in page.text
    for _ in range(2):
        cast.guide.post("discord-act", deed="test")
    send_all()
    assert discord.texts == [f"A test from Guidepost. This channel will hear from {cast.campaign.name}."]

    cast.guide.do("roll-dice", dice="d20")
    assert waiting(cast.campaign)
    save(cast.guide, topics=["turns"])
    assert (Channel.objects.get().address, waiting(cast.campaign)) == (discord.address(), [])

    cast.guide.post("discord-act", deed="remove")
    cast.start()
    assert (Channel.objects.count(), cast.campaign.posts.count()) == (0, 0)
    assert cast.guide.post("discord-act", deed="test").status_code == 422


def test_the_address_is_on_no_page_and_in_no_export(cast, discord, admin):
    refused = save(cast.guide, address=f"https://hooks.invalid/api/webhooks/1/{TOKEN}", topics=["rolls"])
    assert (refused.status_code, "not at discord.com" in refused.text) == (422, True)
    assert re.findall(r'value="(\w+)" checked', refused.text) == ["rolls"]
    pages = [refused, save(cast.guide, address=discord.address()), cast.guide.get("settings")]
    rows = [admin.url(Channel.objects.get(), "change"), admin.url(cast.campaign, "change")]
    pages += [admin.client.get(url) for url in (*rows, admin.url(Channel, "changelist"))]
    assert [page.status_code for page in pages[1:]] == [200] * 5
    assert not any(TOKEN in page.text for page in pages)
    assert TOKEN.encode() not in b"".join(files_of(exported(cast.campaign)).values())


def test_a_failure_is_told_to_the_guide_alone_with_its_cause(cast, discord):
    connect(cast.campaign, address=discord.address())
    discord.replies.append(Reply(404))
    cast.guide.do("roll-dice", dice="d20")
    send_all()
    assert ["not reaching Discord" in each.get("loot").text for each in (cast.guide, cast.owner)] == [
        True,
        False,
    ]
    page = cast.guide.get("discord").text
    assert all(words in page for words in ("this webhook is gone", "1 post waits", "Retry"))
    cast.guide.post("discord-act", deed="dismiss")
    assert "not reaching Discord" not in cast.guide.get("loot").text
    cast.guide.post("discord-act", deed="retry")
    send_all()
    assert len(discord.texts) == 1


def test_a_full_queue_says_so(cast, monkeypatch):
    monkeypatch.setattr(queue, "MOST_POSTS", 1)
    connect(cast.campaign)
    for text in "ab":
        queue.post(cast.campaign, Topic.ROLLS, text)
    assert "not reaching Discord" in cast.guide.get("loot").text
    assert "1 more found it full" in cast.guide.get("discord").text


def test_a_guest_who_owns_a_game_needs_an_account_first(cast, discord):
    Campaign.objects.update(computer="guide")
    User.objects.filter(pk=cast.guide.user.pk).update(is_guest=True)
    assert save(cast.guide, address=discord.address()).redirect_chain[0][0].startswith("/sign-up/")
    assert not Channel.objects.exists()

import re

from campaigns.chat import reading, views, writing
from campaigns.members.seats import Seat
from campaigns.models import ChatLine, Topic
from library import sweeping
from tests.campaigns.outbox.conftest import connect, waiting


def words(response):
    return re.findall(r'<p class="words" dir="auto">(.*?)</p>', response.text)


def test_without_script_a_line_is_said_once_corrected_and_deleted(cast):
    client, url = cast.owner.client, cast.owner.url("chat")
    for _ in range(2):
        page = client.post(url, {"text": "Helo", "to": "all", "speaker": cast.bram, "key": "k"}, follow=True)
    assert words(page) == ["Helo"]
    change = cast.owner.url("chat-line", ChatLine.objects.get().key)
    page = client.post(change, {"text": "Hello"}, follow=True)
    assert words(page) == ["Hello"]
    assert "edited" in page.text
    assert words(client.post(change, {"delete": "1"}, follow=True)) == []


def test_a_refusal_keeps_the_text_and_whom_it_was_for(cast):
    to = cast.other.membership.pk
    page = cast.owner.client.post(cast.owner.url("chat"), {"text": "/dance now", "to": to})
    assert page.status_code == 422
    assert "no command /dance" in page.text
    assert ">/dance now</textarea>" in page.text
    assert re.search(rf'<option value="{to}"[^>]* selected', page.text)
    for lost in ({}, {"to": ""}, {"to": 0}, {"to": 999999}):
        assert "to" in cast.owner.post("chat", text="Psst", **lost).json()["errors"]
    assert not ChatLine.objects.exists()


def test_text_stays_text_but_for_web_addresses(cast):
    typed = '<b>*a*</b> javascript:x ftp://a.org notes.md www.example.org/?a="b" [[<i>]] <!--fragment-->'
    said = writing.say(Seat(cast.guide.membership), typed, name="<u>")
    page = cast.owner.get("chat")
    (line,) = words(page)
    assert re.findall(r'<a href="([^"]*)"', line) == [
        "http://www.example.org/?a=&quot;b&quot;",
        cast.owner.url("chat-link", said.key, 1),
    ]
    assert set(re.findall(r"</?(\w+)", line)) == {"a"}
    assert "<u>" not in page.text


def test_older_lines_are_paged_and_a_page_that_is_far_behind_starts_afresh(cast, monkeypatch):
    monkeypatch.setattr(views, "PAGE_LENGTH", 2)
    monkeypatch.setattr(reading, "AROUND", 1)
    said = [writing.say(Seat(cast.owner.membership), text) for text in "abcde"]
    page = cast.other.get("chat")
    assert words(page) == ["e", "d"]
    assert words(cast.other.get("chat", before=page.context["older"])) == ["c", "b"]
    assert words(cast.other.get("chat", around=said[1].key)) == ["c", "b"]
    near, far = (cast.other.get("chat-lines", after=said[index].cursor).json() for index in (2, 1))
    assert [each["key"] for each in near["lines"]] == [said[3].key, said[4].key]
    assert ("older" in near, far["older"], near["cursor"], far["cursor"]) == (
        False,
        True,
        *[said[4].cursor] * 2,
    )


def test_unread_lines_are_counted_until_they_are_read(cast):
    def unread():
        return re.search(r'data-unread="(.*?)"', cast.other.get("loot").text)[1]

    first, *_ = [writing.say(Seat(cast.owner.membership), text) for text in "abc"]
    assert unread() == "3"
    for cursor in (first.cursor, 1):
        cast.other.post("chat-read", cursor=cursor)
        assert unread() == "2"
    cast.other.get("chat")
    assert unread() == ""
    writing.say(Seat(cast.owner.membership), "d")
    assert unread() == "1"


def test_discord_gets_what_is_said_to_everyone(cast):
    connect(cast.campaign, Topic.ROLLS, Topic.CHAT)
    guide = Seat(cast.campaign.memberships.get(role="guide"))
    for text in ("/roll d20", "/gmroll d12", "/w Bram psst", "See [[Regent|him]]", "/me *bows*", "Oops"):
        said = writing.say(guide, text, name="Oss", die=lambda sides: 7)
    writing.delete(guide, said.key)
    assert waiting(cast.campaign) == ["**Oss:** Rolled d20: 7.", "**Oss:** See him", r"**Oss** \*bows\*"]


def test_only_so_many_lines_are_kept(cast, monkeypatch):
    monkeypatch.setattr(sweeping, "KEPT_LINES", 2)
    for text in "abc":
        writing.say(Seat(cast.owner.membership), text)
    sweeping.purge()
    assert words(cast.owner.get("chat")) == ["c", "b"]


def test_odd_text_is_said_or_refused(cast):
    for odd in (
        "\0",
        "a\0b",
        "9" * 30,
        "²",
        "/w \0",
        "/r d²",
        "/é",
        "[[" * 900,
        "a.b@" * 500,
        "[[x|]] http://[",
    ):
        for field in ("text", "to", "speaker", "name", "key"):
            assert cast.guide.post("chat", **{"text": "Hi", "to": "all", field: odd}).status_code in (
                200,
                422,
            )
        asked = dict.fromkeys(("q", "before", "after"), odd)
        assert cast.guide.get("chat-lines", **asked).status_code == 200
        assert cast.guide.get("chat-found", **asked).status_code == 200
        ChatLine.objects.all().delete()

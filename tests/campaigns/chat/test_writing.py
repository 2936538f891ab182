from datetime import timedelta

import pytest
from django.db.models import F

from campaigns.chat import reading, writing
from campaigns.members.seats import Seat
from campaigns.models import Campaign, ChatLine, Membership, Topic
from library import sweeping
from rules.core.refusal import Refusal
from tests.campaigns.outbox.conftest import connect, waiting
from tests.campaigns.turns.ageing import later
from tests.factories import UserFactory
from tests.library.archives.tools import exported, imported


def seat(person):
    return Seat(person.membership)


def refusal(do, *args, **more):
    with pytest.raises(Refusal) as caught:
        do(*args, **more)
    return caught.value


def test_a_line_is_no_step_and_a_retry_says_it_once(cast):
    before = Campaign.objects.get().revision, cast.campaign.entries.count()
    first = writing.say(seat(cast.owner), "/roll d100", key="k", speaker=cast.bram)
    assert writing.say(seat(cast.owner), "/roll d100", key="k") == first
    assert (first.speaker, first.author) == ("Bram", str(cast.owner.user))
    assert writing.say(seat(cast.other), "Mine", key="k").text == "Mine"
    assert (Campaign.objects.get().revision, cast.campaign.entries.count()) == before


def test_a_cursor_finds_new_lines_corrections_and_deletions(cast):
    me, you = seat(cast.owner), seat(cast.other)
    one, two, three = (writing.say(me, text) for text in ("One", "Two", "Three"))
    assert reading.after(you, one.cursor) == [two, three]
    writing.delete(me, two.key)
    writing.correct(me, one.key, "Won")
    since = [(each.key, each.text, each.edited, each.deleted) for each in reading.after(you, three.cursor)]
    assert since == [(two.key, "", False, True), (one.key, "Won", True, False)]
    assert [each.text for each in reading.latest(you)] == ["Three", "Won"]
    assert [reading.missed(who, one.created) for who in (me, you)] == [0, 1]


def test_a_cursor_rises_though_the_clock_is_set_back(cast):
    writing.say(seat(cast.owner), "One")
    ChatLine.objects.update(changed=F("changed") + timedelta(hours=1))
    (first,) = reading.after(seat(cast.owner))
    assert writing.say(seat(cast.owner), "Two").cursor > first.cursor


def test_commands(cast):
    me, guide, other = seat(cast.owner), cast.guide.user.pk, cast.other.user.pk
    for typed, expected in {
        "/me ducks": ("acted", "ducks", None),
        "//shrug": ("said", "/shrug", None),
        "Rolled d20: 20.": ("said", "Rolled d20: 20.", None),
        "/r 2d6+1 fire": ("rolled", "2d6+1 fire", None),
        "/gmroll d20": ("rolled", "d20", guide),
        "/w gm I lie": ("said", "I lie", guide),
        "/w wren: psst\nnow": ("said", "psst\nnow", other),
        f"/whisper {cast.other.user} /roll d4": ("rolled", "d4", other),
    }.items():
        said = writing.say(me, typed, die=lambda sides: 3)
        assert (said.kind, said.text, said.to_id) == expected
        assert bool(said.rolls) == (said.kind == "rolled")
    assert said.rolls[0].text == "Rolled d4: 3."
    for typed, cause in {
        "/dance": "no command /dance",
        "/roll": "Name the dice",
        "/roll 99d6": "1 to 50 dice",
        "/w Nobody hi": "Nobody here is called “Nobody”",
        "/w Wren": "Type something",
        " \0 ": "Type something",
        "x" * 2001: "at most 2,000 characters",
    }.items():
        assert cause in refusal(writing.say, me, typed).reason
    assert ChatLine.objects.count() == 8


def test_a_player_cannot_pass_for_another(cast):
    for voice in ({"speaker": cast.wren}, {"name": "Wren"}):
        assert refusal(writing.say, seat(cast.owner), "Hi", **voice).code == "forbidden"
    assert writing.say(seat(cast.guide), "Hi", speaker=cast.wren).speaker == "Wren"
    assert writing.say(seat(cast.guide), "Hi", name="A wolf").face.emblem == "wolf"


def test_a_foe_speaks_as_the_players_know_it(cast):
    fight = cast.start()
    cast.guide.do("add-foes", fight, name="Dragon", hidden=True)
    cast.guide.do("add-foes", fight, name="Vampire")
    dragon, vampire = (foe.id for foe in list(cast.scene(fight).foes.values())[-2:])
    cast.campaign.encounters.get().combatants.filter(key=vampire).update(name="Old man")
    row = cast.campaign.encounters.get().combatants.get(key=vampire)
    row.state |= {"true_name": "Vampire", "emblem": "bat", "picture": "a" * 32}
    row.save()
    said = [writing.say(seat(cast.guide), "Boo", speaker=foe) for foe in (dragon, vampire)]
    assert [each.speaker for each in said] == ["A voice", "Old man"]
    assert not any(secret in repr(said).lower() for secret in ("dragon", "vampire", "bat", "a" * 32, dragon))


def test_writers_change_their_own_lines_and_guides_any_that_they_can_read(cast):
    me, you, guide = seat(cast.owner), seat(cast.other), seat(cast.guide)
    line, roll = writing.say(me, "Helo"), writing.say(me, "/roll d20")
    whisper = writing.say(me, "Psst", to=cast.other.membership.pk)
    assert refusal(writing.correct, you, line.key, "Mine").code == "forbidden"
    assert refusal(writing.delete, you, whisper.key).code == "forbidden"
    assert refusal(writing.delete, guide, whisper.key).code == "not-found"
    assert "cannot be corrected" in refusal(writing.correct, guide, roll.key, "d20+9").reason
    assert not writing.correct(me, line.key, "/roll d20").rolls
    assert writing.correct(guide, line.key, "Hello").edited_by_guide
    writing.delete(guide, line.key)
    writing.delete(me, roll.key)
    assert refusal(writing.correct, me, line.key, "Back").code == "stale"
    assert [(each.key, each.rolls) for each in reading.latest(guide)] == [(roll.key, [])]
    assert not ChatLine.objects.filter(folded__contains="hello").exists()


def test_the_rate_is_each_members_own(cast, monkeypatch):
    monkeypatch.setattr(writing, "RATE", 2)
    monkeypatch.setattr(writing, "WINDOW", timedelta(hours=1))
    me = seat(cast.owner)
    writing.say(me, "One")
    writing.say(me, "Two", key="k")
    assert "at most 2 lines" in refusal(writing.say, me, "Three").reason
    writing.say(me, "Two", key="k")
    writing.say(seat(cast.other), "Mine")
    ChatLine.objects.update(changed=F("changed") - writing.WINDOW)
    writing.say(me, "Three")


def test_discord_gets_a_line_as_it_stands_when_it_leaves_and_never_a_whisper(cast):
    connect(cast.campaign, Topic.CHAT, Topic.ROLLS)
    owner, name = Seat(Membership.objects.get(pk=cast.owner.membership.pk)), cast.owner.user
    for hushed in ("/w Wren /roll d20", "/gmroll d20"):
        writing.say(owner, hushed)
    writing.correct(owner, writing.say(owner, "/w Wren psst").key, "hush")
    writing.delete(owner, writing.say(owner, "Oops").key)
    key = writing.say(owner, "My password is fish").key
    writing.correct(owner, key, "Hello")
    assert waiting(cast.campaign) == [f"**{name}:** Hello"]
    cast.campaign.posts.update(state="sent")
    writing.correct(owner, key, "Hello, all")
    assert waiting(cast.campaign) == []


def test_imported_lines_do_not_count_against_the_rate(cast, monkeypatch):
    monkeypatch.setattr(writing, "RATE", 1)
    writing.say(seat(cast.guide), "Long ago")
    later(days=1)
    imported(exported(cast.campaign), heir := UserFactory())
    assert writing.say(Seat(heir.memberships.get()), "We are back").text == "We are back"


def test_chat_counts_against_the_guides_quota_in_all_their_campaigns(cast, settings, monkeypatch, tmp_path):
    settings.MEDIA_ROOT, settings.QUOTA_MEGABYTES, me, long = tmp_path, 0.025, seat(cast.owner), "語" * 2000
    monkeypatch.setattr(writing, "WEIGHED_EVERY", 1000)
    first = writing.say(me, long)  # 12 kB, with the copy that is searched
    copy = imported(exported(cast.campaign), cast.guide.user)
    short = writing.say(me, "Short")
    for no in (refusal(writing.say, me, long), refusal(writing.correct, me, short.key, long)):
        assert (no.field, "no room" in no.reason) == ("text", True)
    writing.delete(me, first.key)
    writing.correct(me, short.key, long)
    copy.chat.all().delete()
    sweeping.purge()
    writing.say(me, long)

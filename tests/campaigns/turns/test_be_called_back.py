import pytest

from campaigns.models import Attendance, Letter, Post
from campaigns.turns import calling, clock
from tests.campaigns.outbox.conftest import connect
from tests.campaigns.turns.ageing import later
from tests.library.archives.tools import exported, files_of

DISCORD_ID = "123456789012345678"


@pytest.fixture(autouse=True)
def server(settings):
    settings.EMAIL_HOST, settings.PUBLIC_URL = "localhost", "http://table.test"


def asks(person, **wishes):
    person.user.email = f"{person.user.username}@example.org"
    person.user.save(update_fields=["email"])
    assert person.post("alerts", delay=60, **wishes or {"by_email": "on"}).status_code == 302


def letters_after(**span):
    later(**span)
    clock.tick()
    letters = list(Letter.objects.all())
    Letter.objects.all().delete()
    return letters


def test_one_email_comes_after_the_delay_to_whoever_asked(cast):
    asks(cast.owner)
    cast.other.post("here")
    later(days=1)
    cast.start()
    assert not letters_after(minutes=59)
    (letter,) = letters_after(minutes=2)
    assert letter.member == cast.owner.membership
    assert letter.subject == f"Your turn in {cast.campaign.name} (Bram)"
    assert f"http://table.test{cast.owner.url('table')}" in letter.body
    assert f"untick “Email me” at http://table.test{cast.owner.url('alerts')}" in letter.body
    calling.call(cast.owner.membership)  # as a second worker does, which had found it due too
    assert not letters_after(days=3)


def test_a_crowd_is_called_over_several_ticks_so_that_play_goes_on(cast, monkeypatch):
    monkeypatch.setattr(calling, "MOST_SECONDS", -1)
    asks(cast.owner)
    asks(cast.other)
    cast.start()
    assert [len(letters_after(hours=2)) for _ in range(3)] == [1, 1, 0]


def test_the_next_needs_a_return_and_a_new_wait(cast):
    asks(cast.owner)
    cast.start()
    assert letters_after(hours=2)
    later(hours=1)
    cast.owner.post("here")
    assert not letters_after(hours=2)
    cast.guide.do("call-check", heroes=[cast.bram])
    assert letters_after(hours=2)
    cast.guide.do("call-check", heroes=[cast.bram])
    assert not letters_after(hours=2)


def test_being_here_or_acting_puts_it_off_but_a_page_that_only_polls_does_not(cast):
    asks(cast.owner)
    fight = cast.start()
    later(minutes=50)
    cast.owner.post("here")
    assert not letters_after(minutes=50)
    cast.owner.do("damage", target=cast.bram, amount=1)
    assert not letters_after(minutes=50)
    cast.owner.get("fight", fight)
    assert letters_after(minutes=11)


def test_ending_the_turn_takes_back_an_email_that_is_still_unsent(cast):
    asks(cast.owner)
    fight = cast.start()
    later(hours=2)
    clock.tick()
    assert Letter.objects.exists()
    cast.owner.do("end-turn", fight, by=cast.bram)
    assert not letters_after(hours=2)


def test_the_guide_is_mentioned_but_never_for_a_secret(cast):
    connect(cast.campaign)
    asks(cast.guide, discord_id=DISCORD_ID)
    fight, mentions = cast.start(), Post.objects.exclude(mention="")
    for foe in cast.scene(fight).foes:
        cast.guide.do("damage", fight, target=foe, amount=99)
    assert not letters_after(hours=2)
    assert not mentions.exists()
    cast.guide.do("next-phase", fight)
    cast.guide.do("add-foes", fight)
    cast.guide.do("next-phase", fight)
    assert not letters_after(hours=2)
    assert mentions.get().text.startswith(f"<@{DISCORD_ID}> Your turn in")
    assert not any(DISCORD_ID.encode() in each for each in files_of(exported(cast.campaign)).values())


def test_an_email_holds_no_secret(cast):
    fight = cast.start()
    asks(cast.owner)
    cast.guide.do("roll-dice", dice="d20 Lurker", secret=True)
    cast.guide.do("damage", fight, target=cast.bram, amount=4)
    (letter,) = letters_after(hours=2)
    assert "Bram took 4 damage." in letter.body
    assert "Lurker" not in letter.body


def test_the_page_says_what_is_lacking_and_refuses_a_username(cast, settings):
    assert "no email address yet" in cast.owner.get("alerts").text
    settings.EMAIL_HOST = settings.PUBLIC_URL = ""
    page = cast.owner.post("alerts", delay=5, discord_id="@ann").text
    for words in ("sends no email", "no public address", "no Discord channel", "not your username", "@ann"):
        assert words in page
    cast.owner.post("alerts", delay=5, by_email="on")
    assert not Attendance.objects.get().by_email

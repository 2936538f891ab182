from datetime import UTC, date, datetime, timedelta

import icalendar
import pytest
from django.utils import timezone

from campaigns.models import Campaign
from journal.models import Night
from tests.journal.pens import finish, write
from tests.tools.forms import error_by, form_values

PLAN = {"date": "2030-03-28", "time": "19:00", "zone": "Europe/Berlin", "hours": "4"}


@pytest.fixture
def clock(monkeypatch):
    now = [datetime(2030, 3, 1, tzinfo=UTC)]
    monkeypatch.setattr("journal.forms.timezone.now", lambda: now[0])
    monkeypatch.setattr("django.contrib.sessions.backends.db.timezone", _Frozen)
    return now


class _Frozen:
    """Nobody's sign-in runs out as the clock is turned."""

    @staticmethod
    def now():
        return datetime(2000, 1, 1, tzinfo=UTC)


def test_a_weekly_game_keeps_its_hour_when_the_clocks_change(cast, clock):
    cast.guide.post("plan-night", **PLAN)
    assert Night.objects.get().planned == datetime(2030, 3, 28, 18, tzinfo=UTC)
    front = cast.owner.get("party").text
    assert 'datetime="2030-03-28T18:00:00+00:00"' in front
    assert "Thursday 28 March, 19:00 (Europe/Berlin)" in front

    clock[0] = datetime(2030, 3, 28, 18, 5, tzinfo=UTC)
    cast.guide.post("start-night")
    finish(cast)
    proposed = form_values(cast.guide.get("plan-night"))
    assert (proposed["date"], proposed["time"]) == ("2030-04-04", "19:00")
    cast.guide.post("plan-night", **proposed)
    assert Night.objects.get(started=None).planned == datetime(2030, 4, 4, 17, tzinfo=UTC)
    assert Night.objects.count() == 2


@pytest.mark.parametrize(
    ("changes", "field", "cause"),
    [
        ({"date": "2030-03-31", "time": "02:30"}, "time", "clocks change"),
        ({"date": "2030-10-27", "time": "02:30"}, "time", "clocks change"),
        ({"date": "2030-02-01"}, "date", "has passed"),
        ({"date": "0001-01-01", "time": "00:00"}, "date", "has passed"),
        ({"date": "9999-12-31"}, "date", "Check the year"),
        ({"zone": ""}, "zone", "Pick the time zone"),
        ({"zone": "../../etc"}, "zone", "valid choice"),
    ],
)
def test_a_bad_date_names_its_cause(cast, clock, changes, field, cause):
    assert cause in error_by(cast.guide.post("plan-night", **PLAN | changes), field)
    assert not Night.objects.exists()


def test_the_calendar_file_is_one_event_that_a_new_date_replaces(cast, clock):
    name, place = 'Zoë; "Ø",\r\nEND:VEVENT', "Flat 2, Mill Lane; ring \\ twice"
    Campaign.objects.update(name=name)

    def event(**changes):
        cast.guide.post("plan-night", **PLAN | changes, place=place)
        response = cast.owner.get("night-calendar", Night.objects.get().key)
        assert response["Content-Disposition"].endswith("END%20VEVENT.ics")
        (only,) = icalendar.Calendar.from_ical(response.content).events
        return only

    first, moved = event(), event(date="2030-07-04", zone="America/New_York", hours="3")
    assert (first["summary"], first["location"]) == ('Game night: Zoë; "Ø", END:VEVENT', place)
    assert (moved.start, moved.duration) == (datetime(2030, 7, 4, 23, tzinfo=UTC), timedelta(hours=3))
    assert (moved["uid"], moved["sequence"]) == (first["uid"], first["sequence"] + 1)


def test_an_extra_night_leaves_the_next_date_and_a_start_can_be_taken_back(cast):
    cast.guide.post("plan-night", **PLAN | {"date": date.today() + timedelta(days=7)})
    for _ in range(2):
        cast.guide.post("start-night")
    assert Night.objects.count() == 2
    cast.guide.post("take-back-night", Night.objects.get(planned=None).key)
    assert Night.objects.get().started is None
    cast.guide.post("call-off-night", Night.objects.get().key)
    assert not Night.objects.exists()


def test_a_date_that_has_passed_is_not_shown_as_the_next(cast):
    cast.campaign.nights.create(planned=timezone.now() - timedelta(days=2))
    assert "Add to calendar" not in cast.owner.get("party").text
    assert "Set the next date" in cast.guide.get("party").text


def test_the_front_page_says_what_waits_for_each(cast):
    def waiting(person):
        return [each.text for each in person.sees("party")["reminders"]]

    cast.guide.build("Sable", "prowler")
    cast.campaign.characters.filter(name="Sable").update(player=None)
    cast.guide.do("award-xp", amount=10, heroes=[cast.bram])
    cast.guide.do("call-check", heroes=[cast.wren])
    assert waiting(cast.owner) == ["Bram: Can take level 2"]
    assert [text.partition(":")[0] for text in waiting(cast.other)] == ["To answer"]
    assert waiting(cast.seat("player")) == []


def test_the_front_page_lists_open_quests(cast):
    quests = [write(cast.guide, f"Quest {number}", kind="quest") for number in range(7)]
    cast.owner.post("finish-quest", quests[6], done="1")
    front = cast.other.get("party").context["front"]
    assert ([each.key for each in front.quests], front.more_quests) == (quests[5:0:-1], True)


def test_a_backslash_before_n_is_no_line_break_in_the_calendar(cast, clock):
    cast.guide.post("plan-night", **PLAN, place="Hall\\North, up")
    assert (
        b"LOCATION:Hall\\\\North\\, up\r\n"
        in cast.owner.get("night-calendar", Night.objects.get().key).content
    )


def test_two_tabs_change_only_what_was_changed_in_each(cast, clock):
    cast.guide.post("plan-night", **PLAN)
    form = form_values(cast.guide.get("plan-night"))
    cast.guide.post("plan-night", **form | {"time": "20:00"})
    cast.guide.post("plan-night", **form | {"place": "The mill"})
    assert (Night.objects.get().local.hour, Night.objects.get().place) == (20, "The mill")
    response = cast.guide.post("plan-night", **form | {"place": "The inn"})
    assert all(each in error_by(response, "place") for each in ("The mill", "The inn"))
    cast.guide.post("plan-night", **form_values(response))
    assert (Night.objects.get().local.hour, Night.objects.get().place) == (20, "The inn")


def test_calendars_see_that_the_admin_has_moved_a_night(cast, admin):
    night = cast.campaign.nights.create(planned=datetime(2030, 3, 28, 18, tzinfo=UTC))
    for changes, sequence in (({}, 0), ({"planned_0": "2030-03-29"}, 1), ({"place": "The inn"}, 2)):
        assert admin.save(Night.objects.get(), changes).status_code == 302
        assert f"SEQUENCE:{sequence}" in cast.owner.get("night-calendar", night.key).text

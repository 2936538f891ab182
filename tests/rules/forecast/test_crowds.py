"""An open event: who is counted, and what its word goes by."""

import pytest

from combat.forecast import pool, progress
from rules.forecast.figures import Figures
from rules.forecast.tally import HeroTally, Tally
from tests.rules.intrepid.cast import DROID, EventCast


@pytest.fixture
def cast(db, monkeypatch):
    monkeypatch.setattr(pool.POOL, "run", lambda jobs, *_: [job() for job in jobs])
    monkeypatch.setattr(progress, "FIGHTS", 2)
    return EventCast()


def forecast(cast, fight, query=""):
    return cast.guide.client.post(cast.guide.url("forecast", fight) + query)


def names(response):
    return sorted(hero.name for hero in response.context["heroes"])


@pytest.mark.parametrize(
    ("party", "dropped", "died", "word"),
    [
        (7, 1, 0, "hard"),
        (8, 1, 0, "fair"),
        (15, 1, 0, "easy"),
        (20, 2, 0, "fair"),
        (20, 7, 0, "hard"),
        (100, 4, 4, "easy"),
        (100, 5, 5, "hard"),
        (100, 20, 20, "deadly"),
    ],
)
def test_a_crowds_word_goes_by_how_many_fall_in_every_fight(party, dropped, died, word):
    heroes = {str(n): HeroTally(100 * (n < dropped), 100 * (n < died)) for n in range(party)}
    assert Figures(Tally({"won": 100}, 100, 100 * bool(died), {}, heroes, party)).word == word


def test_those_who_will_walk_in_are_counted_and_those_left_out_are_not(cast):
    fight = cast.prepare()
    cast.crowd(None, 2, cast.other)
    cast.guide.do("remove", fight, target=cast.lia)
    assert names(forecast(cast, fight)) == ["Kai", "Trooper 0", "Trooper 1"]
    cast.guide.do("set-open", fight, on=False)
    assert names(forecast(cast, fight)) == ["Kai"]


@pytest.mark.parametrize(
    ("asked", "number"), [("1", 1), ("9", 9), ("0", 1), ("999", 120), ("-3", 2), ("²", 2)]
)
def test_the_guide_names_the_turnout(cast, asked, number):
    response = forecast(cast, cast.prepare(), f"?turnout={asked}")
    assert len(names(response)) == response.context["figures"].party == number
    assert ("Heroes who drop" in response.text) == (number >= 8) != ("Someone drops" in response.text)
    assert "dies in" not in response.text
    assert cast.campaign.characters.count() == 2


def test_an_event_is_forecast_before_anyone_has_joined(cast):
    cast.campaign.characters.all().delete()
    fight = cast.guide.do("prepare", open=True).created("fight")
    cast.guide.do("add-foes", fight, **DROID)
    assert "stand-ins can take their places" in cast.guide.get("forecast", fight).text
    response = forecast(cast, fight, "?turnout=3")
    assert names(response) == ["Stand-in 1", "Stand-in 2", "Stand-in 3"]
    assert "/sample/?turnout=3" in response.text
    sample = cast.guide.get("sample-fight", fight, turnout=3).text
    assert ("Stand-in 3" in sample, "Copy for chat" in sample) == (True, False)

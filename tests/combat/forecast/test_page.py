"""The Guide's page. Its workers are stood in for, but in `test_workers`."""

import html
import re
from collections import defaultdict
from types import SimpleNamespace

import pytest

from campaigns.models import Campaign
from combat.forecast import pool, progress, workers
from guidepost import demo
from rules.registry import SYSTEMS
from tests.cast import Cast, Person
from tests.tools.forms import rows


@pytest.fixture(autouse=True)
def _in_this_process(monkeypatch, settings):
    settings.WHITENOISE_AUTOREFRESH = True
    monkeypatch.setattr(pool.POOL, "run", lambda jobs, *_: [job() for job in jobs])
    for name, value in {"FIGHTS": 20, "GLANCE": 10}.items():
        monkeypatch.setattr(progress, name, value)


class Visit:
    def __init__(self, cast, fight, query=""):
        self.client, self.url = cast.guide.client, cast.guide.url("forecast", fight) + query
        self.response = self.client.get(self.url)

    @property
    def forecast(self):
        return self.response.context["forecast"]

    def ask(self, press=""):
        token = html.unescape(re.search(r'name="so_far" value="([^"]*)"', self.response.text)[1])
        self.response = self.client.post(self.url, {"so_far": token, "press": press})
        return self

    def finish(self, press=""):
        self.ask(press)
        while "data-running" in self.response.text:
            self.ask()
        return self

    def apply(self):
        url, form = re.search(
            r'id="proposed".*?action="([^"]*)"(.*?)</form>', self.response.text, re.S
        ).groups()
        fields = defaultdict(list)
        for name, value in re.findall(r'name="(\w+)" value="([^"]*)"', form):
            fields[name].append(html.unescape(value))
        assert self.client.post(url, fields).status_code == 302


@pytest.fixture
def cast(db):
    return Cast()


@pytest.fixture
def one_at_a_time(monkeypatch):
    for name in ("FIRST_SLICE", "SLICE"):
        monkeypatch.setattr(progress, name, -1)
    monkeypatch.setattr(pool, "PROCESSES", 2)


def test_a_forecast_shows_its_figures_and_stores_nothing(cast):
    fight = cast.prepare("tactical-clash")
    before, visit = rows(), Visit(cast, fight).finish()
    for words in (
        "20 fights played",
        "Someone drops",
        "As a table",
        " of 23",
        "Aimed Shot",
        "They focus fire",
    ):
        assert words in visit.response.text
    assert "Round 1" in cast.guide.get("sample-fight", fight, fight="junk").text
    assert rows() == before


def test_the_answer_is_the_same_however_the_work_is_cut_up(cast, monkeypatch, request):
    fight = cast.prepare()
    whole = Visit(cast, fight).finish().forecast.figures.tally
    request.getfixturevalue("one_at_a_time")
    visit = Visit(cast, fight).ask()
    assert (visit.forecast.figures.fights, "so far" in visit.response.text) == (2, True)
    monkeypatch.setattr(pool, "PROCESSES", 1)  # the next request reaches a smaller machine
    visit.ask()
    monkeypatch.setattr(progress, "SLICE", 60)
    assert visit.finish().forecast.figures.tally == whole


def test_it_stops_goes_on_and_plays_more(cast, one_at_a_time):
    visit = Visit(cast, cast.prepare()).ask().ask("stop").ask()
    assert (visit.forecast.figures.fights, visit.forecast.running) == (2, False)
    assert visit.ask("go").forecast.figures.fights == 4
    assert visit.ask("more").forecast.doing == ("", 6, 40)


def test_it_stops_by_itself_at_its_time_limit(cast, one_at_a_time, monkeypatch):
    monkeypatch.setattr(progress, "MAX_SECONDS", 0)
    assert "Stopped after 0 seconds" in Visit(cast, cast.prepare()).finish().response.text


def test_it_starts_over_when_the_fight_changes(cast, one_at_a_time):
    fight = cast.prepare()
    visit = Visit(cast, fight).ask().ask()
    cast.guide.do("add-foes", fight)
    assert visit.ask().forecast.figures.fights == 2


@pytest.mark.parametrize("token", ["", "junk", "a:b:c", "\0", "é" * 5000])
def test_progress_that_the_server_did_not_sign_is_ignored(cast, one_at_a_time, token):
    response = cast.guide.post("forecast", cast.prepare(), so_far=token, press="junk")
    assert response.context["figures"].fights == 2


def test_the_party_can_be_rested_first(cast):
    fight = cast.prepare()
    for hero in (cast.bram, cast.wren):
        cast.guide.do("damage", target=hero, amount=20)
    hurt, rested = (Visit(cast, fight, query).finish().forecast.figures for query in ("", "?party=rested"))
    assert hurt.drops.times > rested.drops.times


@pytest.mark.parametrize(("wish", "template"), [("harder", "light-skirmish"), ("easier", "apex-boss-fight")])
def test_a_proposed_change_is_applied_by_its_form_and_undone(cast, wish, template):
    fight = cast.prepare(template)
    before, visit = cast.scene(fight).foes, Visit(cast, fight).finish(wish)
    proposed, as_it_is = visit.forecast.proposal.figures, visit.forecast.figures
    assert proposed.fights == 20
    assert proposed.risk > as_it_is.risk if wish == "harder" else proposed.risk < as_it_is.risk
    visit.apply()
    assert cast.scene(fight).foes != before
    cast.guide.post("undo", cast.campaign.entries.latest("id").key)
    assert cast.scene(fight).foes == before


@pytest.mark.parametrize(
    ("trouble", "words"), [(pool.Busy, "Waiting for other forecasts"), (workers.TooSlow, "takes too long")]
)
def test_trouble_with_the_workers_is_told(cast, monkeypatch, trouble, words):
    def run(jobs, *_):
        raise trouble

    monkeypatch.setattr(pool.POOL, "run", run)
    fight = cast.prepare()
    assert words in Visit(cast, fight).ask().response.text
    assert "too busy" in cast.guide.get("sample-fight", fight).text


def test_an_empty_encounter_says_what_it_needs(cast):
    fight = cast.prepare("")
    for route in ("forecast", "sample-fight"):
        assert "There is no foe in this fight" in cast.guide.get(route, fight).text


@pytest.mark.thorough
def test_every_systems_sample_fight_is_forecast_and_can_be_changed_both_ways(db, monkeypatch):
    for name in ("FIGHTS", "GLANCE"):
        monkeypatch.setattr(progress, name, 2)
    demo.add_samples()
    for system in SYSTEMS:
        campaign = Campaign.objects.get(system=system)
        guide = Person(campaign, campaign.memberships.get(role="guide").user)
        fight = campaign.encounters.get(status="running").key
        assert "None of it has happened" in guide.get("sample-fight", fight, party="rested").text
        for wish in ("harder", "easier"):
            visit = Visit(SimpleNamespace(guide=guide), fight).finish(wish)
            before = visit.forecast.digest
            assert visit.forecast.figures.ended == 2
            visit.apply()
            assert visit.ask().forecast.digest != before

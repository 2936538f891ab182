"""A whole adventure's forecast, on its page and on the command line."""

import json

import pytest

from combat.forecast import adventure, pool
from guidepost.cli import main
from rules.places.state import Exit
from tests.cast import Cast
from tests.combat.forecast.test_command_line import printed
from tests.places.dungeons import Delve, dungeon

PACK = "docs/examples/pack"


@pytest.fixture
def cast(db, monkeypatch, settings):
    settings.WHITENOISE_AUTOREFRESH = True
    monkeypatch.setattr(pool.POOL, "run", lambda jobs, *_: [job() for job in jobs])
    monkeypatch.setattr(adventure, "RUNS", 3)
    return Cast()


def played(cast, key):
    client, url = cast.guide.client, cast.guide.url("forecast-adventure", key)
    response = client.get(url)
    while "data-running" in response.text:
        response = client.post(url, {"so_far": response.context["forecast"].token})
    return response


def test_the_campaigns_own_party_plays_on_into_the_next_place_and_nothing_changes(cast):
    below = dungeon(cast.campaign, "below", name="<b>Below</b>")
    delve = Delve(cast, exits=[Exit(at=(1, 1), to=below)])
    delve.guide("add-foes", below, at=(12, 2), name="Lich", tier="boss")
    steps = cast.campaign.entries.count()
    page = played(cast, delve.key)
    figures = page.context["figures"]
    assert (figures.runs, figures.stuck.times, figures.boss.value) == (3, 0, 1)
    for words in (
        "Bram, Wren, as they stand",
        "beat Lich",
        "Left at the Boss",
        "&lt;b&gt;Below",
        "3 runs played",
    ):
        assert words in " ".join(page.text.split())
    assert [mark.area.number for mark in page.context["marks"]] == [1, 2, 3]
    assert cast.campaign.entries.count() == steps


def test_the_page_says_why_there_is_nothing_to_forecast(cast):
    delve = Delve(cast)
    assert "no foe stands in it" in played(cast, delve.key).text
    delve.guide("begin-fight", foes=delve.foes((3, 3)))
    assert "A fight is under way here" in played(cast, delve.key).text


def test_the_same_seed_gives_a_pack_the_same_figures(capsys):
    options = (PACK, "--runs", 2, "--heroes", 2, "--json", "--processes", 1)
    first = printed(capsys, *options)
    assert first == printed(capsys, *options) != printed(capsys, *options, "--seed", 1)
    found = json.loads(first)
    assert (found["runs"], found["stuck"], found["finish"] + found["defeat"]) == (2, 0, 1)
    assert any(area["fights"] for area in found["areas"])
    text = printed(capsys, PACK, "--runs", 1, "--log")
    assert all(words in text for words in ("Round 1", "1 run, by a ready party of 4", "Reached"))


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["bestiary-fantasy"], "It has no goal"),
        (["lost-property"], "The computer cannot guide"),
        (["no-such-pack"], "no such pack ships"),
        (["starter", "--fights", "3"], "give --runs"),
        (["docs/examples/bridge.json", "--runs", "3"], "are for packs"),
    ],
)
def test_what_cannot_be_forecast_is_refused_with_its_cause(capsys, args, words):
    assert main(["forecast", *args, "--json"]) == 1
    assert words in json.loads(capsys.readouterr().out)["refused"]

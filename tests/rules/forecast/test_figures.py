from math import comb

import pytest

from combat.forecast.plot import MAX_BARS, bars
from rules.forecast.figures import Chance, Figures
from rules.forecast.tally import Tally


def of(drops=0, deaths=0, lost=0, unfinished=0):
    endings = {"won": 100 - lost - unfinished, "lost": lost, "unfinished": unfinished}
    return Figures(Tally(endings, drops, deaths))


@pytest.mark.parametrize(
    ("counts", "word"),
    [
        ({"drops": 9}, "easy"),
        ({"drops": 10}, "fair"),
        ({"drops": 34, "deaths": 4}, "fair"),
        ({"drops": 35}, "hard"),
        ({"drops": 5, "deaths": 5}, "hard"),
        ({"drops": 100, "deaths": 19, "lost": 19}, "hard"),
        ({"drops": 20, "deaths": 20}, "deadly"),
        ({"drops": 20, "lost": 20}, "deadly"),
        ({"unfinished": 50}, "undecided"),
    ],
)
def test_the_word_follows_the_stated_thresholds(counts, word):
    assert of(**counts).word == word


@pytest.mark.parametrize("true", [0.002, 0.02, 0.1, 0.35, 0.5, 0.99])
def test_the_true_chance_lies_within_the_margin_19_times_in_20(true):
    n = 200
    within = (k for k in range(n + 1) if abs(k / n - true) <= Chance(k, n).margin)
    assert 0.94 <= sum(comb(n, k) * true**k * (1 - true) ** (n - k) for k in within) <= 1


def test_what_happened_once_is_never_shown_as_never():
    assert [Chance(times, 1000).text for times in (0, 1, 994, 999, 1000)] == [
        "0%",
        "<1%",
        "99%",
        ">99%",
        "100%",
    ]


@pytest.mark.parametrize("rounds", [{3: 1}, {1: 500, 2: 495, 40: 5}, dict.fromkeys(range(1, 51), 2)])
def test_the_plot_holds_every_fight_in_a_few_bars(rounds):
    found = bars(Figures(Tally({"won": sum(rounds.values())}, rounds=rounds)))
    assert sum(bar.chance.times for bar in found) == sum(rounds.values())
    assert len(found) <= MAX_BARS

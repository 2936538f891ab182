"""Playing one fight: the same as the table, to its end, and no farther."""

import copy
import random
from dataclasses import replace

import pytest

from rules.core.refusal import Refusal
from rules.easyplay.fight.encounters import AddFoes
from rules.forecast.matchup import Matchup
from rules.forecast.runner import MAX_ROUNDS
from tests.rules.easyplay.battles import Battle, foe, hero
from tests.rules.easyplay.random_play import random_state
from tests.rules.forecast.tools import SPENT, figures, matchup, story
from tests.rules.forecast.twin import played_at_both, seeded

FAST = [1, 20, 20]  # the initiative target, and two heroes' rolls


@pytest.mark.parametrize("seed", range(6))
def test_the_table_plays_the_same_fight_from_the_same_dice(seed):
    playthrough = played_at_both(random_state(random.Random(seed), mapped=seed % 3 > 0), seed)
    assert playthrough.ending in ("won", "lost")


def test_playing_changes_nothing_that_it_was_given():
    fight = matchup(rested=True, ada=hero(hp=3))
    before = copy.deepcopy(fight.state.records)
    replace(fight, change=AddFoes(number=2)).play(seeded(0))
    assert fight.state.records == before


def test_in_a_defeat_the_dying_count_as_dead():
    playthrough, _ = story([2], ada=hero(hp=4, **SPENT))
    assert (playthrough.ending, playthrough.rounds, playthrough.dropped, playthrough.died) == (
        "lost",
        1,
        {"ada"},
        {"ada"},
    )


@pytest.mark.parametrize(("check", "died"), [(19, set()), (2, {"bo"})])
def test_after_a_victory_stabilising_is_played_out(check, died):
    playthrough, log = story(
        [*FAST, 19, check], ada=hero(**SPENT), bo=hero(at=(-7, 0), hp=0), orc=foe(tier="minion")
    )
    assert (playthrough.ending, playthrough.rounds, playthrough.died) == ("won", 1, died)
    assert log.index("orc takes 6 damage and drops.") < log.index("ada tends to bo.")


def test_the_last_blow_opens_no_further_round():
    playthrough, log = story([20, 1, 19], ada=hero(**SPENT), orc=foe(tier="minion"))
    assert (playthrough.rounds, log[-1]) == (1, "orc takes 6 damage and drops.")


def test_fights_that_reach_the_round_limit_are_counted_apart():
    cell = [(x, y) for x in (4, 5, 6) for y in (-1, 0, 1) if (x, y) != (5, 0)]
    found = figures(2, orc=foe(5), walls=cell)
    assert (found.unfinished.value, found.win.value, found.lose.value, found.dies.value) == (1, 0, 0, 0)
    assert (found.rounds, found.word) == (None, "undecided")
    assert story([10], orc=foe(5), walls=cell)[0].rounds == MAX_ROUNDS


@pytest.mark.parametrize("paused", [False, True])
def test_a_fight_under_way_is_played_from_where_it_stands(paused):
    battle = Battle(ada=hero(**SPENT)).next(4).hurt("orc", 7)
    if paused:
        battle.do("pause")
    log = []
    playthrough = Matchup(battle.game.state).play(lambda sides: 19, log)
    assert (battle.round, playthrough.ending, playthrough.rounds) == (3, "won", 1)
    assert not any(event.kind == "initiative" for event in log)


def test_a_rested_party_is_on_its_feet_with_everything_back():
    scene = matchup(rested=True, ada=hero(hp=0, **SPENT), bo=hero(at=(0, 1), conditions=["dazed"])).scene()
    assert [(h.status, h.hp, h.rp, h.effects) for h in scene.fighters()] == [("up", 23, 8, [])] * 2


@pytest.mark.parametrize(
    ("parts", "reason"),
    [
        ({"orc": None}, "There is no foe"),
        ({"ada": None}, "There is no hero"),
        ({"ada": hero(hp=0)}, "No hero is standing"),
        ({"orc": foe(hp=0)}, "No foe is standing"),
    ],
)
def test_a_fight_that_cannot_be_played_says_why(parts, reason):
    with pytest.raises(Refusal, match=reason):
        matchup(**parts).check()

"""Forecasts in rooms: both sides find each other, in any game."""

from random import Random

import pytest

from rules.forecast.matchup import Matchup
from rules.ground.boards import Door
from rules.replay.runner import opening
from tests.rules.easyplay.battles import BOW, foe, hero, scenario
from tests.rules.fight.rooms import furnish, partition, random_walls
from tests.rules.forecast.twin import played_at_both, seeded
from tests.rules.intrepid.games import DROID, SCOUT
from tests.rules.quickstart import battles


def easyplay(a, b, c, d):
    return scenario(ada=hero(at=a), bo=hero(at=b, gear=BOW), orc=foe(*c), ogg=foe(*d, role="sniper"))


def quickstart(a, b, c, d):
    foes = {"foe": battles.thug(*c, max_hp=15), "far": battles.low(*d, max_hp=15, ranged=True)}
    return battles.scenario(mut=battles.mutant(*a), gun=battles.gunman(*b), **foes)


def intrepid(a, b, c, d):
    cast = [SCOUT, SCOUT, DROID, DROID | {"blaster": True}]
    return {
        "system": "intrepid",
        "cast": [m | {"id": f"n{at}", "at": at} for m, at in zip(cast, (a, b, c, d), strict=True)],
    }


GAMES = pytest.mark.parametrize("game", [easyplay, quickstart, intrepid])
APART = ((0, 4), (1, 4), (9, 4), (8, 4))
MAZE = {
    "walls": ((3, 1, 3, 5), (5, 0, 5, 4), (7, 1, 7, 5)),
    "doors": (Door((3, 0, 3, 1)), Door((5, 4, 5, 5))),
}


@GAMES
@pytest.mark.parametrize("dark", [False, True])
def test_the_sides_find_each_other_through_doors_as_they_would_at_the_table(game, dark):
    state = furnish(opening(game(*APART)), **MAZE, dark=dark)
    assert played_at_both(state, 1).ending != "unfinished"


@GAMES
def test_neighbours_with_a_door_between_them_open_it(game):
    state = furnish(opening(game((2, 0), (1, 0), (3, 0), (4, 0))), **partition(), size=(5, 1))
    assert played_at_both(state, 1).ending != "unfinished"


@GAMES
def test_fog_plays_no_part_and_no_run_finds_the_doors_of_the_last(game):
    logs = []
    for fog in (False, True):
        matchup = Matchup(furnish(opening(game(*APART)), **MAZE, fog=fog))
        for _ in range(2):
            logs.append([])
            matchup.play(seeded(1), logs[-1])
    assert logs == [logs[0]] * 4
    assert any(fact.kind == "door" for fact in logs[0])


@GAMES
def test_a_lock_keeps_the_sides_apart(game):
    played = Matchup(furnish(opening(game(*APART)), **partition(state="locked"))).play(seeded(1))
    assert (played.ending, played.refused) == ("unfinished", [])


@GAMES
@pytest.mark.parametrize("seed", range(4))
def test_among_random_walls_nothing_is_planned_that_the_rules_refuse(game, seed):
    rng = Random(seed)
    state = opening(game(*rng.sample([(x, y) for x in range(10) for y in range(5)], 4)))
    assert not Matchup(random_walls(state, rng)).play(seeded(seed)).refused

"""The quick ways to find a mover's squares agree with the plain one."""

import random

import pytest

from rules.ground import grid
from rules.ground.boards import Tile
from rules.ground.positions import barred
from rules.quickstart.fight import movement
from tests.rules.quickstart.battles import Battle, gunman, thug
from tests.rules.quickstart.random_play import SQUARES, random_state


@pytest.mark.parametrize("seed", range(20))
def test_the_stops_and_paths_are_those_that_the_walls_and_enemies_allow(seed):
    rng = random.Random(seed)
    scene = random_state(rng, mapped=True).scene()
    for square in rng.sample(SQUARES, 14):
        scene.board.paint(square, Tile("wall"))
    mover, squares = rng.choice(scene.combatants()), rng.randint(0, 6)
    blocked, taken = movement.blocked(scene, mover), movement.taken(scene, mover)
    plain = grid.routes(mover.at, squares, lambda a, b: None if b in blocked or barred(scene, a, b) else 1)
    lengths = {square: route.cost for square, route in plain.items() if square not in taken}

    assert sorted(movement.reach(scene, mover, squares).stops()) == sorted(lengths)
    assert {stop: len(path) for stop, path in movement.paths(scene, mover, squares).items()} == lengths
    assert movement.paths(scene, mover, squares, wary=True).keys() == lengths.keys()


def test_a_wary_mover_takes_a_longer_way_to_provoke_nobody():
    scene = Battle(gun=gunman(0, 0), foe=thug(2, 0)).scene
    gun = scene.hero("gun")
    ways = [movement.paths(scene, gun, 6, wary=wary)[4, 0] for wary in (False, True)]
    assert [(len(way), len(movement.provoked(scene, gun, way))) for way in ways] == [(4, 1), (6, 0)]

"""What must hold through any fight. Each seed is one fight, so a failure can be played again."""

import random

import pytest

from rules.core.commands import GUIDE
from rules.easyplay.fight.battle import Finish, Start
from rules.ground.positions import walled
from rules.views import secrecy
from tests.random_fights import Twins, look_at, play_among_walls
from tests.rules.easyplay.random_play import RandomPlayer, Send, beaten, random_state, sender_for

SEEDS = range(16)
IDLE_MOVES = 90  # before the players start to fight in earnest
MOST_MOVES = 1500


def check_scene(table):
    scene = table.scene()
    table.state.system.validate(scene)
    standing = [figure.at for figure in scene.combatants() if figure.at and figure.up and not figure.secret]
    assert len(set(standing)) == len(standing)
    assert not any(walled(scene, square) for square in standing)
    for figure in scene.combatants():
        assert scene.reserved.get(f"{figure.id}/action", 0) <= figure.turn.actions
    return scene


def look_at_pages(table, rng):
    system, scene = table.state.system, table.scene()
    hero = rng.choice(list(scene.heroes.values()))
    look_at(system.views.sheet(scene, hero, {}))
    figure = rng.choice(scene.combatants())
    draft = {
        "by": figure.id,
        "mode": rng.choice(["", "orders"]),
        "ability": rng.choice(["", "move", "dash", *hero.talents]),
    }
    look_at(system.views.table(scene, guide=True))
    look_at(system.views.controls(scene, GUIDE, draft | {"target": rng.choice(scene.combatants()).id}, None))
    if hero.id in scene.party:
        secrecy.mask(scene)
        look_at(system.views.controls(scene, sender_for(scene, hero.id), draft, None))


def play_out(seed, mapped, powers=0):
    """Checks every move on two tables, one of which restarts each time. Returns the last scene."""
    rng = random.Random(seed)
    state, player = random_state(rng, mapped, powers), RandomPlayer(rng)
    twins = Twins(state, seed)
    table, move = twins.table, Send(Start())
    for number in range(MOST_MOVES):
        twins.play(number, move)
        scene = check_scene(table)
        if scene.fight.status == "ended":
            return scene
        if number % 15 == 0:
            look_at_pages(table, rng)
        player.earnest = number >= IDLE_MOVES or beaten(scene)
        waiting = list(table.waiting.values())
        move = (
            Send(Finish(enhancers=1)) if beaten(scene) and not waiting else player.next_move(scene, waiting)
        )
    pytest.fail(f"The fight is stuck after {MOST_MOVES} moves.")


@pytest.mark.parametrize("mapped", [True, False], ids=["map", "no map"])
@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_fight_keeps_the_rules_and_comes_to_an_end(seed, mapped):
    scene = play_out(seed, mapped)
    assert all(each.brought for hero in scene.heroes.values() for each in hero.effects)


@pytest.mark.parametrize("mapped", [True, False], ids=["map", "no map"])
@pytest.mark.parametrize("seed", range(4))
def test_so_does_one_whose_foes_have_random_powers(seed, mapped):
    assert not any(foe.spent for foe in play_out(seed, mapped, powers=3).foes.values())


@pytest.mark.parametrize("seed", range(3))
def test_nobody_passes_or_shoots_through_a_wall(seed):
    rng = random.Random(seed)
    state, player = random_state(rng, mapped=True), RandomPlayer(rng)
    assert play_among_walls(rng, state, player, Start(), check_scene) == {"step", "shot"}

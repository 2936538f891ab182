"""What must hold through any fight. Each seed is one fight, so a failure can be played again."""

import random
from dataclasses import replace
from functools import cached_property

import msgspec
import pytest

from rules import records, secrecy
from rules.commands import GUIDE
from rules.easyplay.battle import Finish, Start
from rules.easyplay.pages.plan import Plan
from rules.ground import walled
from rules.refusal import Refusal
from rules.table import People, Table, Waiting
from tests.rules.random_play import RandomPlayer, Send, beaten, random_state, sender_for

SEEDS = range(24)
IDLE_MOVES = 90  # before the players start to fight in earnest
MOST_MOVES = 1500


def people(seed):
    rng = random.Random(seed)
    return People(lambda sides: rng.randint(1, sides))


def saved(table):
    return msgspec.json.encode([table.state.records, list(table.waiting.values())], order="sorted")


def reloaded(table):
    """The same table after a restart. Records keep their order, as rows do."""
    text = msgspec.json.encode([table.state.records, list(table.waiting.values())])
    rows, waiting = msgspec.json.decode(text, type=tuple[records.Records, list[Waiting]])
    return Table(replace(table.state, records=rows), table.answerer, waiting)


def carry_out(table, number, move):
    """Was it accepted?"""
    if not isinstance(move, Send):
        table.answer(move.command_id, move.key, move.sender, move.option, move.squares)
        return True
    try:
        table.submit(f"move-{number}", move.command, move.sender)
    except Refusal:
        if move.promised:
            raise
        return False
    return True


def check_scene(table):
    scene = table.scene()
    table.state.system.validate(scene)
    standing = [figure.at for figure in scene.combatants() if figure.at and figure.up and not figure.secret]
    assert len(set(standing)) == len(standing)
    assert not any(walled(scene, square) for square in standing)
    for figure in scene.combatants():
        assert scene.reserved.get(f"{figure.id}/action", 0) <= figure.turn.actions
    return scene


def look_at(view):
    """Work out everything that a template could ask of a view."""
    for name, member in vars(type(view)).items():
        if isinstance(member, property | cached_property):
            value = getattr(view, name)
            if isinstance(value, Plan) or (name == "board" and value):
                look_at(value)


def look_at_pages(table, rng):
    system, scene = table.state.system, table.scene()
    hero = rng.choice(list(scene.heroes.values()))
    look_at(system.sheet(scene, hero, {}))
    figure = rng.choice(scene.combatants())
    draft = {
        "by": figure.id,
        "mode": rng.choice(["", "orders"]),
        "ability": rng.choice(["", "move", *hero.talents]),
    }
    look_at(system.fight(scene, GUIDE, draft | {"target": rng.choice(scene.combatants()).id}))
    if hero.id in scene.party:
        secrecy.mask(scene)
        look_at(system.fight(scene, sender_for(scene, hero.id), draft))


def play_out(seed, mapped):
    """Checks every move on two tables, one of which restarts each time. Returns the last scene."""
    rng = random.Random(seed)
    state, player = random_state(rng, mapped), RandomPlayer(rng)
    table, twin = Table(state, people(seed)), Table(replace(state), people(seed))
    move = Send(Start())
    for number in range(MOST_MOVES):
        before, snapshot = table.state.records, saved(table)
        table.steps.clear()
        if not carry_out(table, number, move):
            assert (saved(table), table.steps) == (snapshot, []), move
        twin = reloaded(twin)
        carry_out(twin, number, move)
        assert saved(twin) == saved(table), move
        undoing = [change.reversed() for step in reversed(table.steps) for change in step.changes]
        assert records.applied(table.state.records, undoing) == before, move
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

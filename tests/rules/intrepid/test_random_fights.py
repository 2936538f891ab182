"""Seeded random play: two tables in step, one saved and reloaded after every command, and then all undone."""

import random
from collections import Counter
from dataclasses import replace

import msgspec
import pytest

from rules.core import records
from rules.core.commands import GUIDE, Sender
from rules.core.refusal import Refusal
from rules.core.table import People, Table
from rules.core.waiting import Waiting
from rules.intrepid.foes import tactics
from rules.views import secrecy
from tests.rules.fight.rooms import check_walls, furnish, random_walls
from tests.rules.forecast.twin import played_at_both
from tests.rules.intrepid.games import DROID, SCOUT, Game

TERMS = [{"mode": "damage"}, {"mode": "target", "number": 11}, {"mode": "manual"}]
CAST = {
    "max": SCOUT | {"pvp": True, "gear": ["lightsaber"], "at": [1, 1]},
    "gun": DROID | {"blaster": True, "max_hp": 80},
    "Lurker": DROID | {"hidden": True},
}


class SomeRealDice(People):
    def roll(self, throw):
        return None if throw.roller == "lia" else super().roll(throw)


def table_for(state, seed):
    rng = random.Random(seed)
    return Table(replace(state), SomeRealDice(lambda sides: rng.randint(1, sides)))


def any_command(rng, scene):
    one, other = (rng.choice([*scene.heroes, *scene.foes]) for _ in range(2))
    hero, amount, on = rng.choice([*scene.heroes]), rng.randint(1, 12), rng.random() < 0.6
    return rng.choice(
        [("attack", {"by": one, "target": other, "blaster": on})] * 10
        + [("move", {"by": one, "to": (rng.randint(-1, 3), rng.randint(-1, 2))})] * 3
        + [("next-phase", {}), ("enter-damage", {"by": one, "amount": amount - 1})] * 2
        + [
            ("enter-totals", {"attackers": [*scene.heroes, *scene.foes]}),
            ("hostile-phase", {"orders": tactics.propose(scene) or [{"foe": one}]}),
            ("pass", {"by": one}),
            ("act-again", {"target": one}),
            ("damage", {"target": one, "amount": amount}),
            ("heal", {"target": one, "amount": 20}),
            ("damage-many", {"targets": [one, other], "amount": amount, "reduced": on}),
            ("allow-attacks", {"hero": hero, "on": on}),
            ("accept-consequence", {"hero": hero, "on": on}),
            ("set-airborne", {"target": one, "on": on}),
            ("join", {"hero": hero}),
            ("remove", {"target": one}) if rng.random() < 0.3 else ("emote", {"by": one, "text": "Ha!"}),
        ]
    )


@pytest.mark.parametrize("seed", range(9))
def test_random_play(seed):
    rng, state = random.Random(seed), Game(None, **CAST).table.state
    if seed % 2:
        random_walls(furnish(state, size=(6, 4)), rng)
    system, first = state.system, state.records
    straight, reloaded = table_for(state, seed), table_for(state, seed)
    name, fields = "declare-and-start", {"terms": TERMS[seed % 3] | {"lasting": "Captured"}}
    for number in range(200):
        command, before = msgspec.convert(fields, system.commands[name]), straight.state.records
        waiting, done = (
            rng.random() < 0.3 and next(iter(straight.waiting.values()), None),
            len(straight.steps),
        )
        waited = set(straight.waiting)
        for table in (straight, reloaded):
            try:
                if waiting:
                    table.answer(waiting.id, waiting.question.key, GUIDE, faces=[number % 20 + 1])
                else:
                    table.submit(f"step{number}", command, GUIDE)
            except Refusal:
                assert table.state.records == before
        reloaded.state.records = records.plain(reloaded.state.records)
        reloaded.waiting = msgspec.convert(records.plain(reloaded.waiting), dict[str, Waiting])
        assert reloaded.state.records == straight.state.records
        check_walls(straight, waited, since=done)
        scene, masked = straight.scene(), straight.scene()
        system.validate(scene)
        secrecy.mask(masked)
        if "Lurker" in scene.foes and scene.foes["Lurker"].hidden:
            told = straight.state.system.wording.lines(
                fact for step in straight.steps[done:] for fact in step.facts if not fact.secret
            )
            assert "Lurker" not in str([told, system.views.controls(masked, Sender(False), {}, None)])
        name, fields = any_command(rng, scene)

    attacks, stamp = Counter(), ""
    for step in straight.steps:
        if step.command["do"] in ("act-again", "join"):
            attacks.clear()
        for event in straight.state.system.wording.lines(step.facts):
            stamp = event.text if event.kind == "phase" else stamp
            attacks[stamp, event.who] += event.kind == "attack"
            assert attacks[stamp, event.who] <= 1
    assert sum(step.command["do"] == "attack" for step in straight.steps) >= (2 if seed % 2 else 5)

    for step in reversed(straight.steps):
        straight.state.records = records.applied(straight.state.records, [c.reversed() for c in step.changes])
        system.validate(straight.state.scene())
    assert straight.state.records == first


@pytest.mark.parametrize("terms", [*TERMS, None], ids=str)
def test_a_forecast_plays_as_the_table_does(terms):
    game = Game(None, **CAST)
    if terms:
        game.do("declare", **terms)
    for seed in range(4):
        playthrough = played_at_both(game.table.state, seed)
        assert playthrough.ending in ("won", "lost")
        assert not playthrough.scene.foes["Lurker"].hidden


def test_a_forecasts_adjustments_go_the_way_that_they_say():
    for harder in (True, False):
        tactician = Game().table.state.system.tactician
        for adjustment in tactician.adjustments(Game().scene, harder):
            game = Game()
            game.table.submit("change", adjustment.command, GUIDE)
            assert (game["bot"].hp > 30) == harder

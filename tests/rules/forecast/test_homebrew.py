"""A campaign's own talents and gear are weighed like the book's."""

import random
from math import inf

import pytest

from combat.forecast import workers
from rules.core.records import records_of
from rules.core.scene import Item
from rules.easyplay.homebrew.designs import WARES, OwnTalent
from rules.forecast.matchup import Matchup
from rules.replay.runner import opening
from tests.library.homebrew.test_random_homebrew import random_design
from tests.rules.easyplay.battles import foe, hero, scenario
from tests.rules.easyplay.random_play import random_state
from tests.rules.forecast.twin import played_at_both


def played(design, fights=10):
    ada = hero("own", hp=11) if design["kind"] == "talent" else hero(hp=11, gear=["light-melee", "own"])
    parts = scenario(ada=ada, bo=hero(at=(0, 1)), orc=foe(tier="elite"), imp=foe(2, 1))
    matchup = Matchup(opening(parts | {"homebrew": [{"id": "own"} | design]}))
    return matchup, workers.play(matchup, 0, range(fights), inf, inf)


@pytest.mark.parametrize(
    "design",
    [
        {"kind": "talent", "damage": 5, "reach": 3},
        {"kind": "talent", "damage": 3, "aim": "area", "reach": 4},
        {"kind": "talent", "damage": 1, "takes": "move"},
        {"kind": "talent", "healing": 8, "aim": "friend"},
        {"kind": "talent", "advantage": True, "aim": "self", "takes": "move"},
        {"kind": "talent", "condition": "stunned"},
        {"kind": "talent", "moment": "hit", "damage": 2, "pool": "force"},
        {"kind": "talent", "moment": "hit", "push": 1, "pool": "force"},
        {"kind": "talent", "moment": "hit", "condition": "prone", "pool": "force"},
        {"kind": "talent", "moment": "hit", "advantage": True, "pool": "force"},
        {"kind": "talent", "moment": "roll", "damage": 2, "pool": "reflex"},
        {"kind": "talent", "moment": "roll", "before": "evasion", "advantage": True},
        {"kind": "consumable", "damage": 8, "reach": 3},
        {"kind": "consumable", "healing": 8, "aim": "self"},
        {"kind": "legendary", "form": "heavy-melee", "powered": True, "moment": "hit", "damage": 3},
    ],
    ids=lambda design: " ".join(map(str, design.values())),
)
def test_a_homebrew_power_is_used(design):
    matchup, tally = played(design)
    scene = matchup.scene()
    assert tally.heroes["ada"].used["own"]
    assert matchup.state.system.tactician.unused(scene, scene.heroes["ada"]) == []


def test_a_weapon_is_weighed_afresh_once_it_is_edited():
    logs = [workers.sample(played({"kind": "weapon", "damage": n}, 1)[0], 0, 0, inf)[0] for n in (9, 0)]
    assert [any("(own)" in str(fact) for fact in log) for log in logs] == [True, False]


def with_random_homebrew(seed):
    rng = random.Random(seed)
    state = random_state(rng, mapped=seed % 2 == 0)
    scene = state.scene()
    for number, kind in enumerate([OwnTalent] * 4 + list(WARES)):
        scene.homebrew[f"own{number}"] = random_design(rng, kind, f"own{number}")
    for each in scene.heroes.values():
        each.talents = [key for key, brew in scene.homebrew.items() if isinstance(brew, OwnTalent)]
        kinds = [key for key in scene.homebrew if key not in each.talents]
        each.items = [Item(id=f"{each.id}-{kind}", kind=kind, ready=True) for kind in kinds]
    state.records = records_of(scene)
    return state


@pytest.mark.parametrize("seed", range(4))
def test_random_homebrew_plays_as_it_does_at_the_table(seed):
    assert played_at_both(with_random_homebrew(seed), seed).ending != "unfinished"

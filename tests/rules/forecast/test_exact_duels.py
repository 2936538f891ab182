"""Forecasts of duels, against chances worked out here from the book, with none of the engine's code."""

from collections import defaultdict
from itertools import product

import pytest

from tests.rules.easyplay.battles import foe, hero
from tests.rules.forecast.tools import figures

D20 = range(1, 21)
FIGHTS = 600


def faces(edge):
    """The chance of each natural roll, with advantage (1), disadvantage (-1) or neither."""
    keep = {1: max, 0: lambda first, second: first, -1: min}[edge]
    chances = defaultdict(float)
    for pair in product(D20, D20):
        chances[keep(*pair)] += 1 / 400
    return chances.items()


FACES = {edge: faces(edge) for edge in (-1, 0, 1)}


def duel(hp, rp, reflex, foe_hp, damage, mod, hard_target):
    """Might 3, Agility 1 and a Heavy Melee weapon, unarmoured. Returns victory, rounds and HP left."""

    def attack(hp, foe_hp, rp, reflex, off_balance):
        for face, chance in FACES[bool(rp) - hard_target]:
            dealt = (7 + 3 * (face == 20)) * (face + 3 >= 14)
            yield (hp, foe_hp - dealt, max(0, rp - 1), reflex, off_balance or face == 1), chance

    def evade(hp, foe_hp, rp, reflex, off_balance):
        for face, chance in FACES[bool(reflex) - off_balance]:
            yield (hp - damage * (face < 14), foe_hp, rp, max(0, reflex - 1), False), chance

    fast = sum(own + 1 >= guides + mod for own, guides in product(D20, D20)) / 400
    win = rounds = left = 0
    for order, share in (((attack, evade), fast), ((evade, attack), 1 - fast)):
        states = {(hp, foe_hp, rp, reflex, False): share}
        for number, move in product(range(1, 51), order):
            after = defaultdict(float)
            for state, before in states.items():
                for new, chance in move(*state):
                    after[new] += before * chance
            states = {state: chance for state, chance in after.items() if min(state[:2]) > 0}
            win += sum(chance for state, chance in after.items() if state[1] <= 0)
            left += sum(chance * state[0] for state, chance in after.items() if state[1] <= 0)
            rounds += number * (sum(after.values()) - sum(states.values()))
    return win, rounds, left


TIERS = {"standard": (12, 4, 2, False), "elite": (25, 6, 3, True)}


@pytest.mark.parametrize(
    ("tier", "hp", "points", "mapped"),
    [("standard", 8, 0, False), ("standard", 4, 2, True), ("elite", 23, 2, False), ("elite", 23, 0, True)],
)
def test_a_duel_agrees_with_its_exact_chances_within_the_stated_error(tier, hp, points, mapped):
    ada = hero(might=3, agility=1, will=1, gear=["heavy-melee"], hp=hp, rp=points, reflex=points)
    found = figures(FIGHTS, ada=ada, orc=foe(tier=tier), map=mapped)
    win, rounds, left = duel(hp, points, points, *TIERS[tier])
    assert found.win.margin < 0.05
    assert found.win.value == pytest.approx(win, abs=found.win.margin)
    assert found.dies.value == pytest.approx(1 - win, abs=found.dies.margin)
    assert found.drops.value == pytest.approx(1 - win, abs=found.drops.margin)
    assert found.rounds == pytest.approx(rounds, abs=found.rounds_margin)
    assert found.tally.heroes["ada"].left["HP"] / FIGHTS == pytest.approx(left, abs=0.04 * hp)

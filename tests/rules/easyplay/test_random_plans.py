"""A page can ask anything of any plan, however unsuitable its picks are."""

import inspect
import random
from functools import cached_property

import pytest

from rules.core.commands import GUIDE
from rules.core.table import Table
from rules.easyplay.abilities.kinds import CATALOGUE, Action, owns
from rules.easyplay.fight.acts import Act
from rules.easyplay.fight.battle import Start
from rules.easyplay.views.plan import Plan
from tests.random_fights import people
from tests.rules.easyplay.random_play import random_state

ASKED = [name for name, each in inspect.getmembers(Plan) if isinstance(each, property | cached_property)]


@pytest.mark.parametrize("mapped", [True, False], ids=["map", "no map"])
@pytest.mark.parametrize("seed", range(2))
def test_every_action_can_be_looked_at_with_every_target(seed, mapped):
    state = random_state(random.Random(seed), mapped)
    table = Table(state, people(seed))
    table.submit("start", Start(as_listed=True), GUIDE)
    scene = table.scene()
    hero = scene.fighters()[0]
    hero.talents = [key for key, each in CATALOGUE.items() if each.source == "talent"]
    actions = [key for key, each in CATALOGUE.items() if isinstance(each, Action) and owns(hero, each)]
    plans = {
        (key, target): Plan(scene, Act(by=hero.id, ability=key, target=target))
        for key in actions
        for target in (None, *(each.id for each in scene.combatants()))
    }
    for plan in plans.values():
        for name in ASKED:
            getattr(plan, name)
    assert any(plan.ready for plan in plans.values())
    assert not plans["aggressive-rouse", scene.fighters()[1].id].helps

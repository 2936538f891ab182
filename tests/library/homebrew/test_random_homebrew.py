"""Random fights in which random homebrew is used, and is edited and deleted at any moment."""

import random

import pytest
from msgspec import inspect, structs

from rules.core.commands import GUIDE
from rules.core.records import records_of
from rules.core.refusal import Refusal
from rules.core.scene import Item
from rules.core.table import Table
from rules.easyplay.fight.battle import Start
from rules.easyplay.homebrew.designs import WARES, OwnTalent
from tests.random_fights import carry_out, people
from tests.rules.easyplay.random_play import RandomPlayer, Send, beaten, random_state
from tests.rules.easyplay.test_random_fights import check_scene, look_at_pages


def random_value(rng, kind):
    kind = getattr(kind, "type", kind)
    if isinstance(kind, inspect.LiteralType):
        return rng.choice(kind.values)
    if isinstance(kind, inspect.IntType):
        return rng.randint(kind.ge, min(kind.le, kind.ge + 3))
    return rng.random() < 0.6 if isinstance(kind, inspect.BoolType) else ""


def random_design(rng, kind, key):
    while True:
        values = {spec.name: random_value(rng, spec.type) for spec in inspect.type_info(kind).fields}
        design = kind(**values | {"id": key, "name": key, "retired": False, "former_names": ()}).tidied()
        try:
            design.check()
        except Refusal:
            continue
        return design


def random_edit(rng, system, scene):
    old = rng.choice(list(scene.homebrew.values()))
    if rng.random() < 0.2:
        return system.commands["delete-homebrew"](kind=old.key(), entry=old.id)
    values = structs.asdict(random_design(rng, type(old), old.id))
    return system.commands["save-design"](kind=old.key(), entry=old.id, values=values)


@pytest.mark.parametrize("mapped", [True, False], ids=["map", "no map"])
@pytest.mark.parametrize("seed", range(10))
def test_no_edit_breaks_a_sheet_a_fight_or_an_open_question(seed, mapped):
    rng = random.Random(seed)
    state = random_state(rng, mapped)
    scene = state.scene()
    for number, kind in enumerate([OwnTalent] * 5 + [*WARES, WARES[-1]]):
        scene.homebrew[f"own{number}"] = random_design(rng, kind, f"own{number}")
    for hero in scene.heroes.values():
        hero.talents = [key for key, brew in scene.homebrew.items() if isinstance(brew, OwnTalent)]
        kinds = [key for key in scene.homebrew if key not in hero.talents]
        hero.items = [Item(id=f"{hero.id}-{kind}", kind=kind, ready=True) for kind in kinds]
    state.records = records_of(scene)
    table, player, move = Table(state, people(seed)), RandomPlayer(rng), Send(Start())
    for number in range(100):
        carry_out(table, number, move)
        if rng.random() < (0.5 if table.waiting else 0.1):
            edit = random_edit(rng, state.system, table.scene())
            carry_out(table, f"edit-{number}", Send(edit, GUIDE, promised=edit.key().startswith("save")))
        scene = check_scene(table)
        if number % 20 == 0:
            look_at_pages(table, rng)
            state.system.views.reference(scene)
        if beaten(scene):
            break
        move = player.next_move(scene, list(table.waiting.values()))
    told = table.state.system.wording.lines(fact for step in table.steps for fact in step.facts)
    used = sum(" uses own" in line.text for line in told)
    assert used or beaten(scene)

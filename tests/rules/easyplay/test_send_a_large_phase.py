"""Many commands share one scene, and must not notice."""

import msgspec
import pytest

from rules.core import records
from rules.core.scene import Tag
from rules.core.workbench import Workbench
from rules.easyplay.foes import tactics
from rules.easyplay.state import Effect
from tests.rules.easyplay.battles import Battle, foe, hero
from tests.rules.easyplay.seats import Seats

CHANGES = {
    "a hero's HP": lambda scene: setattr(scene.heroes["ada"], "hp", 1),
    "a foe's effects": lambda scene: scene.foes["orc"].effects.append(Effect(key="dazed")),
    "an item's holder": lambda scene: scene.heroes["bo"].items.append(scene.heroes["ada"].items.pop()),
    "the round": lambda scene: setattr(scene.fight, "round", 9),
    "a new tag": lambda scene: scene.tags.update(tag=Tag(id="tag", kind="minor")),
    "a foe that leaves": lambda scene: scene.foes.pop("orc"),
    "a hero who leaves": lambda scene: scene.party.remove("bo"),
}


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_a_change_is_taken_back_unless_committed(change):
    state = Battle(bo=hero(at=(0, 1))).game.state
    bench, before = Workbench(state), state.records
    change(bench.scene())
    scene = bench.scene()
    assert scene == state.scene()
    change(scene)
    after = records.records_of(scene)
    changes = bench.commit(scene)
    assert state.records == records.applied(before, changes) == after != before
    assert bench.scene() == state.scene()


def test_a_figure_that_outgrows_its_limits_is_not_committed_quietly():
    bench = Workbench(Battle().game.state)
    scene = bench.scene()
    scene.heroes["ada"].xp = 10_000
    with pytest.raises(msgspec.ValidationError):
        bench.commit(scene)


def test_ten_times_the_table_reads_about_ten_times_the_records(monkeypatch):
    loads, load = [], records._load
    monkeypatch.setattr(records, "_load", lambda *args: loads.append(args) or load(*args))

    def cost(size):
        cast = {f"hero{x}": hero(at=(x, 3)) for x in range(size)} | {
            f"foe{x}": foe(x, 6) for x in range(size)
        }
        table = Seats(Battle(**cast).next())
        phase = tactics.EnemyPhase(orders=tuple(tactics.propose(table.scene())))
        loads.clear()
        table.send(phase)
        assert len(table.waiting) > size
        return len(loads)

    assert cost(30) < 12 * cost(3)

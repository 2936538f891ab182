"""Walls and doors for the tiny battles of any game."""

from dataclasses import replace
from itertools import pairwise

from msgspec import structs

from rules.core import records
from rules.ground.boards import Door
from rules.places import fog
from tests.rules.ground.obvious import Obvious, random_door, random_line

SIZE = (10, 5)
DOORWAY = (3, 0, 3, 1)


def furnish(state, **fields):
    """Sets those fields of the map. Under fog the party knows what it sees, and what `known` adds."""
    scene, known = state.scene(), fields.pop("known", ())
    scene.place = structs.replace(scene.place, **{"size": scene.place.size or SIZE} | fields)
    fog.learn(scene.place, fog.in_sight(scene).union(known))
    state.records = records.records_of(scene)
    return state


def partition(**door):
    """A wall down the map between columns 2 and 3, with a door in the top row."""
    return {"walls": ((3, 1, 3, SIZE[1]),), "doors": (Door(DOORWAY, **door),)}


def random_walls(state, rng):
    """Thin walls and doors, none of them through anyone."""
    scene = state.scene()
    size = scene.place.size or SIZE

    def leaves_room(line):
        obvious = Obvious(structs.replace(scene.place, size=size, rock="", walls=(line,)))
        return all(obvious.stands(figure.at) for figure in scene.combatants())

    walls = filter(leaves_room, (random_line(rng, size) for _ in range(6)))
    # On the lines of the grid: a door that lies askew has rules of its own, which `Obvious` lacks.
    doors = (random_door(rng, size) for _ in range(8))
    lines = {
        (x := round(d.line[0]), y := round(d.line[1]), x + n % 2, y + 1 - n % 2): d
        for n, d in enumerate(doors)
    }
    doors = tuple(structs.replace(door, line=line) for line, door in lines.items())
    return furnish(state, walls=tuple(walls), doors=doors)


def check_walls(table, waited, since=0):
    """Nobody has walked, been pushed or aimed through a wall in the table's steps. Returns what it has seen.

    `waited` are the commands that were waiting before: they were aimed from wherever everyone stood then.
    """
    seen, rows = [], table.state.records
    if not any(row.get("walls") for key, row in rows.items() if key.startswith("place:")):
        return seen
    after = table.state.scene()
    aimed = [(each.command, after) for each in table.waiting.values() if each.id not in waited]
    for step in reversed(table.steps[since:]):
        rows = records.applied(rows, [change.reversed() for change in step.changes])
        before = replace(table.state, records=rows).scene()
        aimed += [(step.command, before)] if step.id not in waited else []
        at = {figure.id: figure.at for figure in before.combatants()}
        for fact in step.facts:
            if fact.kind == "move" and getattr(fact, "to", None) and getattr(fact, "how", "") != "placed":
                mover, open_now = (fact.who or fact.whom).id, Obvious(structs.replace(after.place, rock=""))
                assert all(
                    b in {a, *open_now.steps(a)} for a, b in pairwise([at[mover], *fact.via, fact.to])
                ), fact
                at[mover] = fact.to
                seen.append("step")
        after = before
    for command, scene in aimed:
        if command["do"] in ("act", "attack") and command.get("ability", "attack") in ("attack", "strike"):
            ends = (scene.figure(command[field]).at for field in ("by", "target"))
            assert Obvious(scene.place).sees(*ends), command
            seen.append("shot")
    return seen

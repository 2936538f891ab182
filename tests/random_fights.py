"""What must hold through a random fight of any system."""

import random
from dataclasses import replace

import msgspec

from rules.core import records
from rules.core.refusal import Refusal
from rules.core.table import People, Table
from rules.core.waiting import Waiting
from rules.ground.maps import DropMap
from tests.rules.easyplay.random_play import Send, beaten
from tests.rules.fight.rooms import check_walls, random_walls


def people(seed):
    rng = random.Random(seed)
    return People(lambda sides: rng.randint(1, sides))


def _saved(table):
    return msgspec.json.encode([table.state.records, list(table.waiting.values())], order="sorted")


def _reloaded(table):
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


class Twins:
    """Two tables that get the same moves and dice. One restarts before each move."""

    def __init__(self, state, seed):
        self.table, self._twin = Table(state, people(seed)), Table(replace(state), people(seed))
        self.checked = []  # among walls, each step and each shot

    def play(self, number, move):
        """A refusal changes nothing, the tables stay equal, and the steps' changes undo the move."""
        table = self.table
        before, snapshot = table.state.records, _saved(table)
        waited = set(table.waiting)
        table.steps.clear()
        if not carry_out(table, number, move):
            assert (_saved(table), table.steps) == (snapshot, []), move
        self._twin = _reloaded(self._twin)
        carry_out(self._twin, number, move)
        assert _saved(self._twin) == _saved(table), move
        undoing = [change.reversed() for step in reversed(table.steps) for change in step.changes]
        assert records.applied(table.state.records, undoing) == before, move
        self.checked += check_walls(table, waited)


def play_among_walls(rng, state, player, start, check_scene):
    """A stretch of a fight, which may never end if walls keep the sides apart. Returns what was checked."""
    twins, move = Twins(random_walls(state, rng), rng.random()), Send(start)
    for number in range(80):
        twins.play(number, move)
        scene, player.earnest = check_scene(twins.table), number >= 40
        if beaten(scene):
            break
        move = player.next_move(scene, list(twins.table.waiting.values()))
        while isinstance(getattr(move, "command", None), DropMap):
            move = player.next_move(scene, list(twins.table.waiting.values()))
    return set(twins.checked)


def look_at(view):
    """A view is plain values, all worked out."""
    assert msgspec.msgpack.encode(view)

"""Holds any system's forecast to the table: the same commands, answers and dice give the same fight."""

import random
from dataclasses import replace

from rules.core import records
from rules.core.commands import GUIDE
from rules.core.table import Table
from rules.forecast.runner import Playthrough


def seeded(seed):
    rng = random.Random(seed)
    return lambda sides: rng.randint(1, sides)


class Echo:
    """Rolls its own copy of the dice, and repeats the forecast's answers."""

    def __init__(self, die):
        self.die, self.answers = die, []

    def roll(self, throw):
        return throw.land([self.die(throw.sides) for _ in range(throw.dice)])

    roll_for = roll

    def choose(self, question):
        key, answer = self.answers.pop(0)
        assert key == question.key
        return answer


class Twinned(Playthrough):
    table: Table

    def choose(self, question):
        answer = super().choose(question)
        self.table.answerer.answers.append((question.key, answer))
        return answer

    def give(self, command):
        contested = self.contested
        super().give(command)
        assert not self.refused
        command_id = f"forecast-{len(self.given)}"
        if self.contested != contested and (due := self.rules.due(self.scene)):
            self._settle([(command_id, due)])  # the table goes on, where a forecast has stopped counting
        self.table.submit(command_id, command, GUIDE)
        assert self.table.state.records == records.records_of(self.scene), command


def played_at_both(state, seed):
    """Plays one fight, and fails at the first command after which `Table` holds anything else."""
    playthrough = Twinned(state.system, state.system.tactician, state.scene(), seeded(seed), log=[])
    playthrough.table = Table(replace(state), Echo(seeded(seed)))
    playthrough.fight()
    assert [fact for step in playthrough.table.steps for fact in step.facts] == playthrough.facts
    return playthrough

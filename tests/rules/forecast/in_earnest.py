"""An adventure played as a campaign would play it: at the table, through its records, and under fog."""

from dataclasses import replace

from rules.core.commands import GUIDE
from rules.core.refusal import Refusal
from rules.core.table import People, Table
from rules.forecast.adventure.expedition import Expedition, place_of


class InEarnest(Expedition):
    def _load(self, place_id):
        records = {key: each for key, each in self.records.items() if place_of(key) in ("", place_id)}
        heroes = [key.removeprefix("hero:") for key in records if key.startswith("hero:")]
        records["world:"] = records.get("world:", {}) | {"spenders": heroes}
        people = People(lambda sides: self.die(sides))  # the first load comes before it has its die
        self.table = Table(replace(self.state, records=records, unplayed=frozenset(heroes)), people)
        return self.table.scene()

    def _set_out(self, start, heroes, level):
        """The table's scenes are copies, so the heroes are made in memory."""
        made = Expedition(self.state, self.aim, self.die)
        made.recruit(heroes, level)
        self.scene = made.scene
        super()._set_out(start, heroes, level)

    def give(self, command):
        self._given += 1
        try:
            self.table.submit(f"step-{self._given}", command, GUIDE)
        except Refusal:
            return False
        assert not self.table.waiting, "The computer has left a question open."
        steps, self.table.steps = self.table.steps, []
        if self.facts is not None:
            self.facts += [fact for step in steps for fact in step.facts]
        self.scene = self.table.scene()
        return bool(steps)


def play_in_earnest(venture, die, log=None):
    return InEarnest(venture.state, venture.aim, die, log).play(venture.start, venture.heroes, venture.level)

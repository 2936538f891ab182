"""A table with people at it, and loaded dice."""

from rules.core.commands import GUIDE
from rules.core.table import People, Table


class Seats(Table):
    """Takes over from a `Battle`. Each call must use exactly the dice that it is given."""

    def __init__(self, battle):
        self.faces, self.sent = [], 0
        super().__init__(battle.game.state, People(lambda sides: self.faces.pop(0)))

    def send(self, command, *dice):
        """Returns the command's id."""
        self.faces, self.sent = list(dice), self.sent + 1
        self.submit(f"command-{self.sent}", command, GUIDE)
        assert self.faces == []
        return f"command-{self.sent}"

    def pick(self, command_id, option, *dice, sender=GUIDE, squares=None):
        self.faces = list(dice)
        self.answer(command_id, self.waiting[command_id].question.key, sender, option, squares)
        assert self.faces == []

    def figure(self, figure_id):
        return self.scene().figure(figure_id)

    def hp(self, figure_id):
        return self.figure(figure_id).hp

    @property
    def phase(self):
        return self.scene().fight.phase

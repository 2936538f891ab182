"""What commands in a turn have in common, whatever the order of turns."""

from collections.abc import Sequence

from rules.core.commands import Command, Sender
from rules.core.play import S


class TurnCommand(Command[S], frozen=True, kw_only=True):
    """Given in one figure's name, by whoever plays it."""

    for_players = True

    by: str
    stamp: str = ""  # the phase that its page showed

    def figures(self) -> Sequence[str | None]:
        return (self.by,)

    def authorize(self, scene: S, sender: Sender) -> None:
        sender.must_control(self.by)

"""What a game provides so that the computer can play a part in it."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from rules.core.commands import AnyCommand
from rules.core.play import DICE
from rules.core.questions import Answer, Question
from rules.core.scene import AnyScene

Beat = Sequence[AnyCommand]
"""What the table sees at once, such as one foe's turn. It stops at a command that is refused, or waits."""


class Shortcut(NamedTuple):
    command: AnyCommand
    label: str
    detail: str = ""
    urgent: bool = False


class UpNext(NamedTuple):
    heroes: Sequence[str] = ()  # the ids of those who may still act
    foes: bool = False  # it is the foes' go
    guide: bool = False  # there is something that only the Guide can do


class StandIn:
    """It keeps nothing between calls and rolls no dice, so a restart or an undo cannot confuse it.

    It offers beats, the best first. The first that does something is played, and then it is asked anew.
    """

    guides = False  # it can run a whole campaign
    foes_moments: frozenset[str] = frozenset()  # the Guide's questions that go with the foes

    def up_next(self, scene: AnyScene) -> UpNext:
        """In a running fight."""
        return UpNext()

    def foes(self, scene: AnyScene) -> Iterable[Beat]:
        """In a running fight with no question open."""
        return ()

    def absent_guide(self, scene: AnyScene) -> Iterable[Beat]:
        """Likewise, for a Guide whose time is up."""
        return self.foes(scene)

    def answers_for_a_guide(self, moment: str) -> bool:
        """For one whose time is up. Rulings wait, such as whether a blow kills a dying hero."""
        return moment == DICE or moment in self.foes_moments

    def companion(self, scene: AnyScene, hero: Any) -> Iterable[Beat]:
        """In a fight or out of one, with no question open."""
        return ()

    def guide(self, scene: AnyScene) -> Iterable[Beat]:
        """All else that a Guide does, with no question open."""
        return ()

    def shortcuts(self, scene: AnyScene, hero: Any) -> Iterable[Shortcut]:
        """What a player would ask a Guide for, between fights. `scene` is as players know it."""
        return ()

    def answer(self, scene: AnyScene, question: Question, command: AnyCommand) -> Answer:
        """`scene` is as the running `command` has left it so far."""
        return Answer(option=question.options[0])

"""What a command would do, found by running it on a copy of the scene with loaded dice."""

import copy
from contextlib import suppress
from dataclasses import dataclass, replace

from rules.core.commands import AnyCommand
from rules.core.dice import Roll, Throw
from rules.core.facts import Fact
from rules.core.play import Play
from rules.core.questions import Answer, Question
from rules.core.refusal import Refusal
from rules.core.scene import AnyScene


@dataclass
class LoadedDice:
    """Every die shows `face`, or as near as it can, and every question gets its plain answer."""

    face: int

    def roll(self, throw: Throw) -> Roll:
        return throw.land([min(self.face, throw.sides)] * throw.dice)

    def roll_for(self, throw: Throw) -> Roll:
        return self.roll(throw)

    def choose(self, question: Question) -> Answer:
        marking = question.marking
        return Answer(squares=marking.proposed) if marking else Answer(option=question.options[0])


class DryRun:
    def __init__(self, scene: AnyScene, face: int) -> None:
        shared = {id(scene.homebrew): scene.homebrew}  # frozen designs, which every hero points to
        names = ("heroes", "foes", "party", "fight", "world", "stash", "tags")
        copies = {name: copy.deepcopy(getattr(scene, name), shared) for name in names}
        self.scene: AnyScene = replace(scene, **copies)
        self.facts: list[Fact] = []
        self._dice = LoadedDice(face)

    def run(self, command: AnyCommand) -> list[AnyCommand]:
        """Returns its follow-ups, which have not been run. One that is refused is passed over."""
        play = Play(self.scene, self._dice, "dry-run")
        with suppress(Refusal):
            command.check(self.scene)
            command.run(play)
        self.facts += play.facts
        return play.follow_ups

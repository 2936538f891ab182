"""What a command would do, found by running it on a copy of the scene with loaded dice."""

import copy
from contextlib import suppress
from dataclasses import dataclass, replace

from msgspec import structs

from rules.core.commands import AnyCommand, Run
from rules.core.dice import Roll, Throw
from rules.core.loop import DirectLoop, Queue
from rules.core.questions import Answer, Question
from rules.core.refusal import Refusal
from rules.core.scene import AnyScene
from rules.core.telling import Fact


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


class DryRun(DirectLoop):
    facts: list[Fact]

    def __init__(self, scene: AnyScene, face: int) -> None:
        shared = {id(scene.homebrew): scene.homebrew}  # frozen designs, which every hero points to
        names = ("heroes", "foes", "party", "fight", "world", "stash", "tags")
        copies = {name: copy.deepcopy(getattr(scene, name), shared) for name in names}
        if place := scene.place:  # its walls are frozen, and there may be thousands
            copies["place"] = structs.replace(place, tiles=dict(place.tiles))
        super().__init__(replace(scene, **copies), LoadedDice(face), [])

    def run(self, command: AnyCommand) -> None:
        """With its follow-ups. What is refused is passed over."""
        self._settle([("dry-run", command)])

    def _perform(
        self, command_id: str, command: AnyCommand, scene: AnyScene, run: Run, parent: str = ""
    ) -> Queue:
        """What waits for all else, as a morale check does, is the Guide's to rule on, so it is left out."""
        with suppress(Refusal):
            return [each for each in super()._perform(command_id, command, scene, run) if not each[1].urgency]
        return []

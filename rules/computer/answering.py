"""The computer answers for those that it plays at once, so their commands never wait."""

from dataclasses import dataclass

from rules.computer.standin import StandIn
from rules.core.commands import AnyCommand
from rules.core.dice import Roll, Throw
from rules.core.questions import Answer, Answerer, Question
from rules.core.scene import AnyScene


@dataclass
class WithComputer:
    """For one run of a command. Its dice are everyone's."""

    people: Answerer
    stand_in: StandIn
    scene: AnyScene
    command: AnyCommand

    def _plays(self, who: str | None, *, for_foes: bool) -> bool:
        if who is None or who in self.scene.foes:
            return self.scene.computer == "guide" or (self.scene.computer == "foes" and for_foes)
        return self.scene.is_companion(who)

    def roll(self, throw: Throw) -> Roll | None:
        own = self._plays(throw.roller, for_foes=self.scene.fight is not None)
        return self.people.roll_for(throw) if own else self.people.roll(throw)

    def roll_for(self, throw: Throw) -> Roll:
        return self.people.roll_for(throw)

    def choose(self, question: Question) -> Answer | None:
        for_foes = question.moment in self.stand_in.foes_moments
        if question.worth_asking and self._plays(question.who, for_foes=for_foes):
            return self.stand_in.answer(self.scene, question, self.command)
        return self.people.choose(question)

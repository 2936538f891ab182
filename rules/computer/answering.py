"""Answers given at once: for those that the computer plays, by standing answers, and for the absent."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from rules.computer.standin import StandIn
from rules.computer.standing import Chosen, Subject
from rules.core.commands import AnyCommand
from rules.core.dice import Roll, Throw
from rules.core.play import DICE
from rules.core.questions import Answer, Answerer, Question
from rules.core.scene import AnyScene
from rules.core.waiting import Waiting
from rules.system import CommandRules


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


class Players:
    """What a table knows of the people behind its heroes. These are all there, and answer for themselves."""

    absent: Collection[str] = ()  # whose time is up: a hero's id, a person's, or "" for the Guide
    is_a_turn: bool = False  # theirs is being played, which the log says once

    def standing(self, who: str) -> Chosen:
        """The standing answers of whoever answers for that hero."""
        return {}

    def gave(self, who: str, command_id: str) -> bool:
        """Did they give that command themselves?"""
        return False


@dataclass
class InTheirStead:
    """For one run of a command: a standing answer, or else the computer's for someone who is absent."""

    people: Answerer
    players: Players
    rules: CommandRules
    scene: AnyScene
    waiting: Waiting
    command: Callable[[], AnyCommand]

    def subject_of(self, question: Question) -> Subject | None:
        found = next((each for each in self.rules.standing if question.moment in each.moments), None)
        if found is None or (who := question.who or "") not in self.scene.heroes:
            return None
        is_own = found.out_of_turn and not self.waiting.parent and self.players.gave(who, self.waiting.id)
        return None if is_own else found

    def _is_absent(self, question: Question) -> bool:
        if question.who and question.who not in self.scene.foes:
            return question.who in self.players.absent
        return "" in self.players.absent and self.rules.stand_in.answers_for_a_guide(question.moment)

    def roll(self, throw: Throw) -> Roll | None:
        return self.people.roll(throw)

    def roll_for(self, throw: Throw) -> Roll:
        return self.people.roll_for(throw)

    def choose(self, question: Question) -> Answer | None:
        if not question.worth_asking:
            return self.people.choose(question)
        subject = self.subject_of(question)
        way = subject and subject.way(self.players.standing(question.who or ""))
        if not (way or self._is_absent(question)):
            return self.people.choose(question)
        if question.moment == DICE and question.throw:
            answer = Answer(roll=self.roll_for(question.throw))
        elif way:
            answer = Answer(option=way.pick(self.scene, question) or question.options[0])
        else:
            answer = self.rules.stand_in.answer(self.scene, question, self.command())
        was_open = any(each.key == question.key for each in self.waiting.questions)
        if way or was_open or not (self.players.is_a_turn or question.moment == DICE):
            answer.by = "standing" if way else "computer"
        return answer

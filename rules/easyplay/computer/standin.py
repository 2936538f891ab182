"""Easy Play behind the protocol that the computer plays through."""

from collections.abc import Iterable

from rules.computer.standin import Beat, StandIn
from rules.core.commands import AnyCommand
from rules.core.questions import Answer, Question
from rules.easyplay.computer import companions, guide
from rules.easyplay.fight.turns import EndTurn
from rules.easyplay.foes import tactics
from rules.easyplay.forecast import answers
from rules.easyplay.forecast.knowledge import knowledge_of
from rules.easyplay.state import Hero, Scene


class EasyPlayStandIn(StandIn):
    guides = True
    foes_moments = frozenset({"morale", "rout", "escalation", "place", "power", "protect", "beside"})

    def foes(self, scene: Scene) -> Iterable[Beat]:
        """One foe at a time, so that the table can follow."""
        if order := tactics.next_order(scene):
            yield [tactics.EnemyPhase(orders=(order,), quietly=True)]
            yield [EndTurn(by=order.foe)]

    def companion(self, scene: Scene, hero: Hero) -> Iterable[Beat]:
        return companions.beats(scene, hero)

    def guide(self, scene: Scene) -> Iterable[Beat]:
        return guide.beats(scene)

    def answer(self, scene: Scene, question: Question, command: AnyCommand) -> Answer:
        if question.moment == "fail-forward":
            return Answer(option=guide.complication(scene, question))
        return answers.answer(knowledge_of(scene), scene, question, command)

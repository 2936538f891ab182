"""The one loop that runs a command, its follow-ups, and then what is due.

The table extends it to store each command as a step, and to let one wait for an answer. Forecasts and
dry runs play straight on a scene.
"""

from abc import ABC, abstractmethod

from rules.core.commands import AnyCommand, Run
from rules.core.dice import Die, Roll, Throw
from rules.core.play import Play, derived_id
from rules.core.questions import Answer, Answerer, Question
from rules.core.refusal import Refusal
from rules.core.scene import AnyScene
from rules.core.telling import Fact

Queue = list[tuple[str, AnyCommand]]  # each follow-up, after the id of the command that it follows from


class Loop(ABC):
    def __init__(self) -> None:
        self._born: dict[str, int] = {}  # how many follow-ups of each command have run

    @abstractmethod
    def _scene(self) -> AnyScene:
        """For the next command to run on."""

    @abstractmethod
    def _perform(
        self, command_id: str, command: AnyCommand, scene: AnyScene, run: Run, parent: str = ""
    ) -> Queue:
        """Run a command that has been vetted on `scene`. Returns its follow-ups."""

    def _due(self, command_id: str) -> Queue:
        """What happens by itself, now that the command and its follow-ups are done."""
        return []

    def _carry_on(self, command_id: str, queue: Queue) -> None:
        self._settle(queue)
        if due := self._due(command_id):
            self._settle(due)

    def _settle(self, queue: Queue) -> None:
        while queue:
            if len(queue) > 1:
                queue.sort(key=lambda pair: pair[1].urgency)
            parent, command = queue.pop(0)
            if command.merges and any(command == other for _, other in queue):
                continue
            scene = self._scene()
            try:
                run = command.vet(scene)
            except Refusal:
                continue  # overtaken by events, as when a Boss falls before it can escalate
            born = self._born[parent] = self._born.get(parent, 0) + 1
            queue += self._perform(derived_id(parent, born), command, scene, run, parent)


class DirectLoop(Loop):
    """It changes `scene` in place, and nothing can be taken back. The answerer must answer at once."""

    def __init__(self, scene: AnyScene, answerer: Answerer, facts: list[Fact] | None = None) -> None:
        """`facts` is filled with what happens."""
        super().__init__()
        self.scene, self.facts, self._answerer = scene, facts, answerer

    def _scene(self) -> AnyScene:
        return self.scene

    def _perform(
        self, command_id: str, command: AnyCommand, scene: AnyScene, run: Run, parent: str = ""
    ) -> Queue:
        play = Play(scene, self._answerer, command_id)
        run(play)
        if self.facts is not None:
            self.facts += play.facts
        return [(command_id, each) for each in play.follow_ups]


class SelfPlay(DirectLoop):
    """It rolls its own dice, and answers its own commands' questions."""

    _running: AnyCommand  # the one that asks

    def __init__(self, scene: AnyScene, die: Die, facts: list[Fact] | None = None) -> None:
        super().__init__(scene, self, facts)
        self.die = die

    @abstractmethod
    def _decide(self, question: Question) -> Answer: ...

    def roll(self, throw: Throw) -> Roll:
        return Roll(throw, [self.die(throw.sides) for _ in range(throw.dice)])

    roll_for = roll

    def choose(self, question: Question) -> Answer:
        return self._decide(question) if question.worth_asking else Answer(option=question.options[0])

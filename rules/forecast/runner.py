"""Plays one fight to its end, straight on a scene."""

from operator import attrgetter
from typing import Literal

from rules.core.commands import AnyCommand, Run
from rules.core.dice import Die
from rules.core.loop import Queue, SelfPlay
from rules.core.questions import Answer, Question
from rules.core.refusal import Refusal
from rules.core.scene import AnyScene
from rules.core.telling import Fact
from rules.fight.managing import Resume
from rules.forecast.tactician import Tactician
from rules.system import CommandRules

MAX_ROUNDS = 50
MAX_COMMANDS = 20_000  # ends a fight whose rounds have stopped passing

_STATUS = attrgetter("status")

Ending = Literal["won", "lost", "unfinished"]


class Stuck(Exception):
    """The fight cannot be played on."""


class Playthrough(SelfPlay):
    """One playing of a fight."""

    def __init__(
        self,
        rules: CommandRules,
        tactician: Tactician,
        scene: AnyScene,
        die: Die,
        log: list[Fact] | None = None,
    ) -> None:
        super().__init__(scene, die, log)
        self.rules, self.tactician = rules, tactician
        self.ending: Ending = "unfinished"
        self.rounds = 0  # with the one that was under way
        self.party = 0  # living heroes, at the start
        self.dropped: set[str] = set()
        self.died: set[str] = set()
        self.refused: list[tuple[AnyCommand, str]] = []
        self.given: list[AnyCommand] = []
        self.taken: list[tuple[str, str]] = []  # who took which option
        self.contested = self._was_contested = True  # both sides have someone standing
        self._commands = 0

    def fight(self, change: AnyCommand | None = None) -> "Playthrough":
        """`change` is given first."""
        scene, tactician = self.scene, self.tactician
        living = [hero for hero in scene.fighters() if hero.status != "dead"]
        self.party, first = len(living), max(1, scene.the_fight().round)
        try:
            self._note_the_fallen()
            if change:
                self.give(change)
            self._open()
            while self.contested and scene.the_fight().round < first + MAX_ROUNDS:
                self._count()
                for command in tactician.play(scene):
                    self.give(command)
                    if not self.contested:
                        break
            self.rounds = min(MAX_ROUNDS, max(1, scene.the_fight().round - first + 1))
            if not self.contested:
                self.ending = "won" if any(hero.up for hero in living) else "lost"
            if self.ending == "won":
                for command in tactician.aftermath(scene):
                    self.give(command)
        except Stuck:
            self.ending = "unfinished"
        self.died = {hero.id for hero in living if tactician.died(hero, self.ending != "lost")}
        self.dropped = (self.dropped | self.died) & {hero.id for hero in living}
        return self

    def _open(self) -> None:
        status = self.scene.the_fight().status
        if status != "running":
            self.give(Resume() if status == "paused" else self.tactician.start(self.scene))
        if self.scene.the_fight().status != "running":
            raise Stuck

    def _count(self) -> None:
        self._commands += 1
        if self._commands > MAX_COMMANDS:
            raise Stuck

    def give(self, command: AnyCommand) -> None:
        """Play a command, its follow-ups, and then what is due."""
        try:
            run = command.vet(self.scene)
        except Refusal as refusal:
            self.refused.append((command, refusal.reason))
            self._count()
            return
        self.given.append(command)
        self._was_contested, command_id = self.contested, f"forecast-{len(self.given)}"
        self._carry_on(command_id, self._perform(command_id, command, self.scene, run))

    def _due(self, command_id: str) -> Queue:
        """The blow that decides the fight does not go on to open another round."""
        due = self.contested == self._was_contested and self.rules.due(self.scene)
        return [(command_id, due)] if due else []

    def _perform(
        self, command_id: str, command: AnyCommand, scene: AnyScene, run: Run, parent: str = ""
    ) -> Queue:
        self._count()
        self._running = command
        try:
            queue = super()._perform(command_id, command, scene, run)
        except Refusal as refusal:  # the table would take back the half that has run; here nothing can
            self.refused.append((command, refusal.reason))
            raise Stuck from refusal
        self._note_the_fallen()
        return queue

    def _note_the_fallen(self) -> None:
        scene, standing = self.scene, False
        for hero_id in scene.party:
            if scene.heroes[hero_id].status == "up":
                standing = True
            else:
                self.dropped.add(hero_id)
        self.contested = standing and "up" in map(_STATUS, scene.foes.values())

    def _decide(self, question: Question) -> Answer:
        answer = self.tactician.answer(self.scene, question, self._running)
        if question.who and answer.option:
            self.taken.append((question.who, answer.option.name))
        return answer

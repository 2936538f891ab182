"""Plays one fight to its end, straight on a scene.

The table runs the same commands in the same order. It also keeps every state for undo and lets a
command wait, which a forecast has no use for.
"""

from dataclasses import dataclass, field
from operator import attrgetter
from typing import TYPE_CHECKING, Literal

from rules.core.commands import AnyCommand
from rules.core.dice import Die, Roll, Throw
from rules.core.facts import Fact
from rules.core.play import Play, derived_id
from rules.core.questions import Answer, Question
from rules.core.refusal import Refusal
from rules.core.scene import AnyScene
from rules.fight.managing import Resume

if TYPE_CHECKING:
    from rules.system import System

MAX_ROUNDS = 50
MAX_COMMANDS = 20_000  # ends a fight whose rounds have stopped passing

_UP = attrgetter("up")

Ending = Literal["won", "lost", "unfinished"]


class Stuck(Exception):
    """The fight cannot be played on."""


@dataclass
class Playthrough:
    """One playing of a fight. It changes `scene`, and answers its own commands' questions."""

    system: "System"
    scene: AnyScene
    die: Die
    log: list[Fact] | None = None  # a list is filled with what happens
    ending: Ending = "unfinished"
    rounds: int = 0  # with the one that was under way
    party: int = 0  # living heroes, at the start
    dropped: set[str] = field(default_factory=set)
    died: set[str] = field(default_factory=set)
    refused: list[tuple[AnyCommand, str]] = field(default_factory=list)
    given: list[AnyCommand] = field(default_factory=list)
    taken: list[tuple[str, str]] = field(default_factory=list)  # who took which option
    _given: int = 0
    contested: bool = True  # both sides have someone standing
    _running: AnyCommand = field(init=False)

    def fight(self, change: AnyCommand | None = None) -> "Playthrough":
        """`change` is given first."""
        scene, tactician = self.scene, self.system.tactician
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
            self.give(Resume() if status == "paused" else self.system.tactician.start(self.scene))
        if self.scene.the_fight().status != "running":
            raise Stuck

    def _count(self) -> None:
        self._given += 1
        if self._given > MAX_COMMANDS:
            raise Stuck

    def give(self, command: AnyCommand) -> None:
        """Play a command, its follow-ups, and then what is due."""
        self._count()
        try:
            command.check(self.scene)
        except Refusal as refusal:
            self.refused.append((command, refusal.reason))
            return
        self.given.append(command)
        contested, command_id = self.contested, self.command_id
        self._settle(self._run(command_id, command))
        # The blow that decides the fight does not go on to open another round.
        if self.contested == contested and (due := self.system.due(self.scene)):
            self._settle([(command_id, due)])

    @property
    def command_id(self) -> str:
        """Of the command being given. Whatever it brings into the fight takes its id from this."""
        return f"forecast-{self._given}"

    def _settle(self, queue: list[tuple[str, AnyCommand]]) -> None:
        born: dict[str, int] = {}
        while queue:
            self._count()
            if len(queue) > 1:
                queue.sort(key=lambda each: each[1].urgency)
            parent, command = queue.pop(0)
            if command.merges and any(command == other for _, other in queue):
                continue
            try:
                command.check(self.scene)
            except Refusal:
                continue  # overtaken by events
            born[parent] = born.get(parent, 0) + 1
            queue += self._run(derived_id(parent, born[parent]), command)

    def _run(self, command_id: str, command: AnyCommand) -> list[tuple[str, AnyCommand]]:
        play, self._running = Play(self.scene, self, command_id), command
        try:
            command.run(play)
        except Refusal as refusal:  # the table would take back the half that has run; here nothing can
            self.refused.append((command, refusal.reason))
            raise Stuck from refusal
        if self.log is not None:
            self.log += play.facts
        self._note_the_fallen()
        return [(command_id, each) for each in play.follow_ups]

    def _note_the_fallen(self) -> None:
        scene, standing = self.scene, False
        for hero_id in scene.party:
            if scene.heroes[hero_id].up:
                standing = True
            else:
                self.dropped.add(hero_id)
        self.contested = standing and any(map(_UP, scene.foes.values()))

    def roll(self, throw: Throw) -> Roll:
        return Roll(throw, [self.die(throw.sides) for _ in range(throw.dice)])

    roll_for = roll

    def choose(self, question: Question) -> Answer:
        if not question.worth_asking:
            return Answer(option=question.options[0])
        answer = self.system.tactician.answer(self.scene, question, self._running)
        if question.who and answer.option:
            self.taken.append((question.who, answer.option.name))
        return answer

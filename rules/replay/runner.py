"""Plays a scenario through the rules, with its dice and choices given. See docs/replay.md."""

from dataclasses import dataclass, field, replace
from typing import Any

import msgspec

from rules.core import records
from rules.core.commands import GUIDE
from rules.core.dice import Roll, Throw
from rules.core.questions import Answer, Option, Question
from rules.core.records import State
from rules.core.refusal import Refusal, require
from rules.core.table import Table
from rules.ground.grid import Square
from rules.registry import SYSTEMS
from rules.system import Json, Replayer
from rules.text.problems import in_words
from rules.text.words import count, listed

FORMAT = 1
MAX_STEPS = 10_000


class DiceError(Exception):
    """The step's dice, or its answers, are not the ones that the rules ask for."""


class Scenario(msgspec.Struct):
    system: str
    steps: list[Json] = []
    format: int = FORMAT


class Answers(msgspec.Struct):
    """The part of a step that answers the rules' questions."""

    do: str
    dice: list[int] = []
    use: list[str] = []
    target: str | None = None
    second: str | None = None
    choice: str | None = None
    to: Square | str | None = None  # a hero's id, in a command that gives something
    say: list[str] = []  # answers to questions that are no offers, in the order they are asked
    mark: list[Square] = []  # where the Guide marks more than one square

    @property
    def square(self) -> Square | None:
        return None if isinstance(self.to, str) else self.to

    def allows(self, option: Option) -> bool:
        picks = ((option.choice, self.choice), (option.second, self.second), (option.to, self.square))
        return all(None in (offered, given) or offered == given for offered, given in picks)


@dataclass
class Script:
    step: Answers
    replayer: Replayer
    rolled: int = 0
    said: int = 0

    def roll(self, throw: Throw) -> Roll:
        faces = self.step.dice[self.rolled : self.rolled + throw.dice]
        self.rolled += throw.dice
        if len(faces) < throw.dice:
            raise DiceError(f"dice missing: “{throw.label}” needs {count(throw.dice, f'd{throw.sides}')}")
        return throw.land(faces)

    roll_for = roll

    def choose(self, question: Question) -> Answer:
        step = self.step
        if marking := question.marking:
            squares = step.mark or ([step.square] if step.square else marking.proposed)
            require(squares, f"{question.prompt} Give “to” or “mark”.")
            require(len(squares) <= marking.most, f"Mark no more than {marking.most}.")
            return Answer(squares=list(dict.fromkeys(squares)))
        for option in question.options:
            if step.say[self.said : self.said + 1] == [option.key] and not option.why_not:
                self.said += 1
                return Answer(option=option)
        for name in step.use:
            if question.moment in self.replayer.moments(name) and name not in question.taken:
                return Answer(option=self._option(question, name))
        return Answer(option=question.options[0])

    def _option(self, question: Question, name: str) -> Option:
        step = self.step
        offered = [option for option in question.options if option.name == name]
        require(offered, f"“{name}” is not on offer here.")
        fitting = [option for option in offered if step.allows(option)]
        require(fitting, f"“{name}” cannot be used that way here.")
        fitting.sort(key=lambda option: option.second != step.target)  # a patient may be named as either
        require(not fitting[0].why_not, fitting[0].why_not)
        return fitting[0]


@dataclass
class Replay:
    state: State
    last: Json | None = None
    past: list[tuple[records.Records, Json | None]] = field(default_factory=list)

    def play(self, number: int, step: Json) -> Json:
        outcome: Json = {"refused": None, "error": None, "log": []}
        try:
            outcome["log"] = self._step(number, step)
        except Refusal as refusal:
            outcome["refused"] = refusal.reason
        except msgspec.ValidationError as error:
            outcome["refused"] = in_words(error)
        except DiceError as error:
            outcome["error"] = str(error)
        state = self.state.system.replayer.state(self.state.scene())
        return outcome | {"state": state | {"last": self.last}}

    def _state_for(self, do: str) -> State:
        """A copy to play on, in which an encounter that is over has made way for the next."""
        if do not in ("start", "prepare"):
            return replace(self.state)
        scene = self.state.scene()
        old = scene.fight
        if old and do == "start" and old.status == "ended":  # the same map, and the cast as it was left
            scene.fight = self.state.system.fight_type(id=old.id, name=old.name, place=old.place)
        if old and do == "prepare" and old.status == "deleted":
            scene.fight, scene.place, scene.party, scene.foes = None, None, [], {}
        return replace(self.state, records=records.records_of(scene))

    def _step(self, number: int, step: Json) -> list[str]:
        answers = msgspec.convert(step, Answers)
        # Left unsaid, a slip such as "uses" would quietly play another fight than the one meant.
        kinds: tuple[type[msgspec.Struct], ...] = (Answers, *self.state.system.commands.values())
        unknown = set(step) - {"comment", *(name for kind in kinds for name in kind.__struct_fields__)}
        require(not unknown, f"No step has the key {listed(f'“{key}”' for key in sorted(unknown))}.")
        if answers.do == "look":
            return []
        if answers.do == "undo":
            require(self.past, "There is nothing to undo.")
            self.state.records, self.last = self.past.pop()
            return []
        replayer = self.state.system.replayer
        for name in answers.use:
            replayer.moments(name)
        script = Script(answers, replayer)
        table = Table(self._state_for(answers.do), script)
        table.submit(f"step-{number}", replayer.command(table.scene(), step), GUIDE)
        if left := answers.dice[script.rolled :]:
            raise DiceError(f"dice left over: {left}")
        if unsaid := answers.say[script.said :]:
            raise DiceError(f"answers left over: {unsaid}")
        if table.state.records != self.state.records:
            self.past.append((self.state.records, self.last))
        self.state = table.state
        events = self.state.system.wording.lines(fact for done in table.steps for fact in done.facts)
        for event in events:
            if event.roll and event.kind in ("attack", "check", "evasion"):
                self.last = {"total": event.roll.total, "success": event.roll.success}
                if event.chat:  # which ends with the sum; and with no number to reach, nothing can miss
                    hit = event.roll.success or event.roll.throw.against is None
                    self.last |= {"chat": event.chat[-1], "success": hit}
        return [event.text for event in events]


def opening(document: Any) -> State:
    """A scenario's state before its first step."""
    scenario = msgspec.convert(document, Scenario)
    require(scenario.format == FORMAT, f"This is format {scenario.format}; only {FORMAT} can be read.")
    require(scenario.system in SYSTEMS, f"No system “{scenario.system}”; there is {listed(SYSTEMS)}.")
    require(len(scenario.steps) <= MAX_STEPS, f"A scenario has at most {MAX_STEPS:,} steps.")
    system = SYSTEMS[scenario.system]
    scene = system.replayer.scene(document)
    system.validate(scene)
    return State(system, options=records.plain(scene.options), records=records.records_of(scene))


def replay(document: Any) -> Json:
    try:
        game = Replay(opening(document))
    except Refusal as refusal:
        return {"refused": refusal.reason}
    except msgspec.ValidationError as error:
        return {"refused": in_words(error)}
    return {"steps": [game.play(number, step) for number, step in enumerate(document.get("steps", []), 1)]}

"""Runs commands, and keeps those that wait for an answer."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial

import msgspec

from rules.computer.answering import InTheirStead, Players, WithComputer
from rules.core import records
from rules.core.commands import AnyCommand, Run, Sender
from rules.core.dice import Die, Roll, Throw
from rules.core.facts import Dropped
from rules.core.loop import Loop, Queue
from rules.core.play import DICE, Play, Stop, derived_id
from rules.core.questions import Answer, Answerer, Question
from rules.core.records import Change, Record, State
from rules.core.refusal import Forbidden, Refusal, Unsettled, require
from rules.core.scene import AnyScene
from rules.core.telling import NOBODY, Fact, Named
from rules.core.waiting import Waiting, note_waiting, open_in, scene_with
from rules.core.workbench import Workbench
from rules.fight.muster import reveal
from rules.ground.grid import Square
from rules.places.upkeep import upkeep
from rules.sight.witnessing import veil
from rules.system import CommandRules
from rules.text.problems import in_words
from rules.text.words import listed

# Every command runs each waiting one again.
MAX_WAITING = 500
MAX_OWED = 25  # by one hero or the Guide, before a player can add no more


@dataclass
class Step:
    """A finished command."""

    id: str
    parent: str | None
    command: Record
    facts: list[Fact]
    changes: list[Change]
    dropped: bool = False  # it tells that a waiting command has been given up


@dataclass
class People:
    """The table's answerer: the server rolls, and every real choice goes to a person."""

    die: Die

    def roll(self, throw: Throw) -> Roll | None:
        return self.roll_for(throw)

    def roll_for(self, throw: Throw) -> Roll:
        return throw.land([self.die(throw.sides) for _ in range(throw.dice)])

    def choose(self, question: Question) -> Answer | None:
        return None if question.worth_asking else Answer(option=question.options[0])


def _moves_the_fight_on(change: Change) -> bool:
    before, after = change.before or {}, change.after or {}
    pauses = {before.get("status"), after.get("status")} == {"running", "paused"}
    return not {"round", "phase", *([] if pauses else ["status"])}.isdisjoint(before | after)


@contextmanager
def _within_limits() -> Iterator[None]:
    try:
        yield
    except msgspec.ValidationError as error:  # a count or a text has outgrown what can be stored
        raise Refusal(f"That would pass a limit. {in_words(error)}", code="limit") from error


class Table(Loop):
    def __init__(
        self,
        state: State,
        answerer: Answerer,
        waiting: list[Waiting] | None = None,
        players: Players | None = None,
    ) -> None:
        super().__init__()
        self.state = state
        self.rules: CommandRules = state.system
        self.answerer, self.players = answerer, players or Players()
        self.waiting = {each.id: each for each in waiting or ()}
        self.steps: list[Step] = []
        self._bench = Workbench(state)

    def scene(self) -> AnyScene:
        """A scene of the caller's own, less what the waiting commands have reserved."""
        return scene_with(self.state, self.waiting.values())

    def _scene(self, running: str | None = None) -> AnyScene:
        """For one run. The waiting command `running` sees it less what the others have reserved.

        A roll or a ruling that has reserved nothing is not in its way, as either can finish first.
        """
        version = self.rules.version
        others = [each for each in self.waiting.values() if each.id != running and each.version == version]
        scene = note_waiting(self._bench.scene(), others)
        if running:
            scene.open_questions = open_in(scene, [each for each in others if each.reserved])
        return scene

    def submit(self, command_id: str, command: AnyCommand, sender: Sender) -> None:
        self._bench = Workbench(self.state)  # the state may have been changed since the last call
        scene = self._scene()
        command.authorize(scene, sender)
        run = command.vet(scene)
        for figure_id in filter(None, command.figures()):  # also one that it has no use for
            if figure_id not in scene.away:
                scene.figure(figure_id)
        waited = len(self.waiting)
        with _within_limits():
            self._carry_on(command_id, self._perform(command_id, command, scene, run))
        if len(self.waiting) > waited:
            self._must_not_pile_up(self.waiting.get(command_id), sender)

    def go_on(self, key: str) -> None:
        """With no command: ask each open question anew, as someone else may answer it now."""
        self._bench = Workbench(self.state)
        with _within_limits():
            self._carry_on(key, [])

    @property
    def scene_is_unsettled(self) -> bool:
        return bool(self._scene().open_questions)

    def _must_not_pile_up(self, new: Waiting | None, sender: Sender) -> None:
        advice = "Some must be answered first, or dropped by the Guide."
        if len(self.waiting) > MAX_WAITING:
            raise Refusal(f"At most {MAX_WAITING} questions can be open. {advice}", code="limit")
        if new and new.question and not sender.guide:
            owers = [each.question.who for each in self.waiting.values() if each.question]
            if owers.count(new.question.who) > MAX_OWED:
                raise Refusal(f"At most {MAX_OWED} questions can wait for one person. {advice}", code="limit")

    def answer(
        self,
        command_id: str,
        key: str,
        sender: Sender,
        option: str = "",
        squares: list[Square] | None = None,
        faces: list[int] | None = None,
    ) -> None:
        self._bench = Workbench(self.state)
        waiting = self._open(command_id)
        question = next((each for each in waiting.questions if each.key == key), None)
        if question is None:
            raise Refusal("That question has already been answered.", code="stale")
        if not sender.controls(question.who):
            raise Forbidden("That question is for someone else.")
        self._must_be_free_to_go_on(waiting)
        waiting.answers[key] = self._read(question, option, squares or [], faces or [])
        with _within_limits():
            self._carry_on(command_id, self._resume(waiting))

    def _must_be_free_to_go_on(self, waiting: Waiting) -> None:
        """The end of a phase or a fight lets an action that was begun meanwhile finish first."""
        try:
            self._recheck(waiting, self._scene(waiting.id))
        except Unsettled:
            raise
        except Refusal:
            return  # it is dropped as it resumes

    def close(self, command_id: str, sender: Sender) -> None:
        """Close a question unanswered. An offer is declined, and what led to it stands."""
        sender.must_guide()
        question = self._open(command_id).question
        if question and question.optional:
            self.answer(command_id, question.key, sender, question.options[0].key)
        else:
            self.drop(command_id, sender)

    def drop(self, command_id: str, sender: Sender) -> None:
        if not sender.owner:  # by their Undo
            sender.must_guide()
        self._bench = Workbench(self.state)
        self._cancel(self._open(command_id), "The Guide dropped it." if sender.guide else "It was undone.")
        with _within_limits():
            self._carry_on(command_id, [])

    def forget(self, steps: set[str], changes: list[Change], earlier: Collection[str] = ()) -> None:
        """Those steps are taken back: drop the commands that followed from them, or relied on them.

        The `earlier` ones were waiting before the steps, and so cannot have relied on them. A waiting command
        can itself be among the steps.
        """
        self._bench = Workbench(self.state)
        moved = {change.id.rpartition("/")[2] for change in changes if change.kind == "combatant"}
        moved |= {change.id for change in changes if change.kind == "fight" and _moves_the_fight_on(change)}
        for waiting in list(self.waiting.values()):
            holders = {resource.partition("/")[0] for resource in waiting.reserved}
            relies = waiting.id not in earlier and moved & {waiting.fight, *holders}
            if relies or steps & {waiting.id, waiting.parent}:
                self._cancel(
                    waiting, f"What it rested on is gone, so {self._owers(waiting)} need not answer."
                )
        self._settle([])

    def _owers(self, waiting: Waiting) -> str:
        names = [self._asked(q).name or ("its player" if q.who else "the Guide") for q in waiting.questions]
        return listed(dict.fromkeys(names))

    def _open(self, command_id: str) -> Waiting:
        require(command_id in self.waiting, "That question has already been answered.", code="stale")
        return self.waiting[command_id]

    def _read(self, question: Question, option: str, squares: list[Square], faces: list[int]) -> Answer:
        if question.moment == DICE and question.throw:
            typed = question.throw.land(faces, typed=True) if faces else None
            return Answer(roll=typed or self.answerer.roll_for(question.throw))
        if marking := question.marking:
            board = self._scene().board
            squares = list(dict.fromkeys(squares)) or marking.proposed
            require(squares, "Mark a square on the map first.")
            require(len(squares) <= marking.most, f"Mark no more than {marking.most}.")
            require(board and all(map(board.holds, squares)), "That square is off the map.")
            return Answer(squares=squares)
        picked = next((each for each in question.options if each.key == option), None)
        if picked is None:
            raise Refusal("That is not one of the answers.")
        require(not picked.why_not, picked.why_not)
        return Answer(option=picked)

    def _perform(
        self, command_id: str, command: AnyCommand, scene: AnyScene, run: Run, parent: str = ""
    ) -> Queue:
        waiting = Waiting(
            id=command_id,
            command=records.plain(command),
            version=self.rules.version,
            fight=scene.site_id,
            parent=parent if any(done.id == parent for done in self.steps) else None,
        )
        self._command(waiting)  # it must load again, in case it has to wait
        return self._run(waiting, scene, run)

    def _command(self, waiting: Waiting) -> AnyCommand:
        return msgspec.convert(waiting.command, self.rules.commands[waiting.command["do"]])

    def _run(self, waiting: Waiting, scene: AnyScene, run: Run | None = None) -> Queue:
        """Finish the command, or leave it waiting. Returns its follow-ups, each with its parent."""
        command = partial(self._command, waiting)
        stead = InTheirStead(self.answerer, self.players, self.rules, scene, waiting, command)
        answerer: Answerer = stead
        if scene.computer or scene.world.companions:
            answerer = WithComputer(answerer, self.rules.stand_in, scene, command())
        play = Play(scene, answerer, waiting.id, waiting.answers, waiting.reserved)
        hidden = [foe for foe in scene.foes.values() if foe.secret]
        try:
            (run or command().run)(play)
        except Stop as stop:
            self._tell_of_lapses(waiting, play, stop.questions)
            veil(play, self._bench.before())
            for question in stop.questions:
                question.subject = subject.key if (subject := stead.subject_of(question)) else ""
            waiting.question, *waiting.beside = stop.questions
            waiting.answers = play.answers
            waiting.reserved, waiting.facts = dict(play.paid), records.plain(play.facts)
            touched = {fact.whom.id for fact in play.facts if fact.changes_hp}
            figures = (*scene.heroes.values(), *scene.foes.values()) if touched else ()
            waiting.hp = {figure.id: figure.hp for figure in figures if figure.id in touched}
            self.waiting[waiting.id] = waiting
            shown = [foe.id for foe in hidden if not foe.secret]
            return self._unveil(waiting, shown) if shown else []
        self._tell_of_lapses(waiting, play, ())
        self._finish(waiting, play)
        return [(waiting.id, command) for command in play.follow_ups]

    def _tell_of_lapses(self, waiting: Waiting, play: Play[AnyScene], still_open: Iterable[Question]) -> None:
        """An offer lapses once nothing in it is worth taking, as when its points have been spent."""
        answered_for = (key for key, answer in play.answers.items() if answer.by)
        settled = {*waiting.answers, *answered_for, *(question.key for question in still_open)}
        for old in (each for each in waiting.questions if each.optional and each.key not in settled):
            options = (option for now in play.questions if now.key == old.key for option in now.options)
            reason = next((each.why_not for each in options if each.why_not), "It would change nothing now.")
            lapsed = Dropped(reason, old.prompt, went_on=True, whom=self._asked(old), secret=not old.who)
            self.steps.append(
                Step(derived_id(waiting.id, old.key), None, waiting.command, [lapsed], [], True)
            )

    def _asked(self, question: Question | None) -> Named:
        hero = self.state.records.get(f"hero:{question.who}") if question else None
        return Named(question.who, hero["name"]) if hero and question and question.who else NOBODY

    def _unveil(self, waiting: Waiting, foes: list[str]) -> Queue:
        """Foes that show themselves before a question do so as a step, and the rest follows from that."""
        play = Play(self._scene(waiting.id), self.answerer, waiting.id)
        for foe_id in foes:
            reveal(play, play.scene.foe(foe_id))
        self._finish(waiting, play)
        rest = msgspec.structs.replace(waiting, id=derived_id(waiting.id, "unveiled"), parent=waiting.id)
        return self._run(rest, self._scene(rest.id))

    def _finish(self, waiting: Waiting, play: Play[AnyScene]) -> None:
        self.waiting.pop(waiting.id, None)
        upkeep(play, self._bench.before())
        veil(play, self._bench.before())
        changes = self._bench.commit(play.scene)
        for change in changes:
            change.needs = play.needs.get(change.key, [])
        if play.facts or changes:
            bulky = self.rules.commands[waiting.command["do"]].bulky
            given = {name: value for name, value in waiting.command.items() if name not in bulky}
            self.steps.append(Step(waiting.id, waiting.parent, given, play.facts, changes))

    def _recheck(self, waiting: Waiting, scene: AnyScene) -> None:
        require(waiting.version == self.rules.version, "The rules were updated meanwhile.")
        self._command(waiting).recheck(scene)

    def _resume(self, waiting: Waiting) -> Queue:
        scene = self._scene(waiting.id)
        try:
            with suppress(Unsettled):  # it keeps its question meanwhile
                self._recheck(waiting, scene)
                return self._run(waiting, scene)
        except Refusal as refusal:
            self._cancel(waiting, refusal.reason)
        return []

    def _cancel(self, waiting: Waiting, reason: str) -> None:
        del self.waiting[waiting.id]
        # The dice that were shown stay on record, as void. Nothing else that it told has happened.
        told = self.rules.wording.read(waiting.facts)
        void = [msgspec.structs.replace(fact, void=True) for fact in told if fact.roll]
        question, seen = waiting.question, any(not fact.secret for fact in void)
        private = not (question and question.who)
        prompt = question.prompt if question and not (private and seen) else ""
        facts = [*void, Dropped(reason, prompt, whom=self._asked(question), secret=private and not seen)]
        self.steps.append(Step(waiting.id, waiting.parent, waiting.command, facts, [], dropped=True))

    def _due(self, command_id: str) -> Queue:
        due = self.rules.due(self._scene())
        # An answer that changes nothing leaves no step, yet it may be all that held the phase open.
        return [(self.steps[-1].id if self.steps else command_id, due)] if due else []

    def _settle(self, queue: Queue) -> None:
        """Run follow-ups, then bring every open question up to date, until nothing more happens."""
        site = self._scene().site_id if self.waiting or queue else None
        while True:
            super()._settle(queue)
            done = len(self.steps)
            for waiting in list(self.waiting.values()):
                if waiting.fight == site or waiting.version != self.rules.version:
                    queue += self._resume(waiting)
            if not queue and len(self.steps) == done:
                self._scene()  # what is stored must load again
                return

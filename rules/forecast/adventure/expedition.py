"""Plays an adventure once, from the door to the end, straight on a scene."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal, cast

from rules.computer.beats import beats
from rules.computer.standin import Beat
from rules.core.commands import AnyCommand, Run
from rules.core.dice import Die
from rules.core.loop import Queue, SelfPlay
from rules.core.play import Play
from rules.core.questions import Answer, Question
from rules.core.records import State, records_of
from rules.core.refusal import Refusal
from rules.core.scene import AnyScene
from rules.core.telling import Fact
from rules.forecast.adventure import leader
from rules.forecast.adventure.aim import Aim
from rules.forecast.runner import MAX_ROUNDS, Stuck
from rules.forecast.tactician import Leading
from rules.places.arriving import OpenPlace, TakeExit
from rules.places.upkeep import upkeep

MAX_BEATS = 400  # between two fights, or in one phase

Ending = Literal["finished", "beaten", "stuck"]
Spot = tuple[str, int]  # a place's id and an area's number, which is 0 before the first
Event = Literal["reached", "fights", "drops", "deaths", "defeats", "rests"]


def place_of(key: str) -> str:
    """The id of the place that a record belongs to, if any."""
    kind, _, record_id = key.partition(":")
    return record_id.partition("/")[0] if kind in ("place", "resident") else ""


def scene_in(state: State, place_id: str) -> AnyScene:
    """Of a state that holds several places."""
    records = {key: each for key, each in state.records.items() if place_of(key) in ("", place_id)}
    return replace(state, records=records).scene()


class Expedition(SelfPlay):
    """The computer is the Guide, and every hero is a companion."""

    def __init__(self, state: State, aim: Aim, die: Die, log: list[Fact] | None = None) -> None:
        self.state, self.aim = replace(state, computer="guide", elsewhere={}), aim
        self.system, self.leading = state.system, cast(Leading, state.system.tactician)
        self.records = dict(state.records)  # of every place; `scene` is ahead of them
        self.visits = {place_of(key): 0 for key in self.records if key.startswith("place:")}
        self.ending: Ending = "stuck"
        self.why = ""  # it is stuck
        self.events = Counter[tuple[Spot, Event]]()
        self.at_the_boss: dict[str, tuple[int, int]] = {}  # the party's gauges, summed: left and most
        self.xp = 0  # for the hero who won most
        self._spot: Spot = ("", 0)
        self._down: dict[str, str] = {}  # the status of each hero who is not up
        self._given, self._rested = 0, False
        super().__init__(self._load(""), die, log)

    def _load(self, place_id: str) -> AnyScene:
        scene = scene_in(replace(self.state, records=self.records), place_id)
        scene.unplayed, scene.world.spenders = frozenset(scene.heroes), list(scene.heroes)
        if scene.place:
            scene.place.fog = False
        return scene

    def _go_to(self, place_id: str) -> None:
        """Through the records, as a real game does. An ended fight is left behind."""
        here = self.scene.place.id if self.scene.place else ""
        away = {key: each for key, each in self.records.items() if place_of(key) not in ("", here)}
        kept = {k: v for k, v in records_of(self.scene).items() if not k.startswith(("fight:", "combatant:"))}
        self.records = away | kept
        self.scene = self._load(place_id)

    def play(self, start: str, heroes: int, level: int) -> "Expedition":
        """So many ready heroes of that level set out, if there is no party."""
        try:
            self._set_out(start, heroes, level)
            had = {hero.id: hero.xp for hero in self.scene.fighters()}
            try:
                self.ending = self._play_on()
            finally:
                self.xp = max(hero.xp - had.get(hero.id, 0) for hero in self.scene.fighters())
        except Stuck as stuck:
            self.why = str(stuck)
        if self.ending == "beaten":  # as in a fight's forecast, the dying then count as dead
            self._note("defeats")
            self._note("deaths", list(self._down.values()).count("dying"))
        return self

    def recruit(self, heroes: int, level: int) -> None:
        if not any(hero.in_play for hero in self.scene.heroes.values()):
            for command_id, command in self.leading.recruit(self.scene, self.die, heroes, level):
                self.give(command, command_id)

    def _set_out(self, start: str, heroes: int, level: int) -> None:
        self.recruit(heroes, level)
        self._go_to(start)
        self._spot = (start, 0)
        self.visits[start] += 1
        if not (self.scene.party or self.give(OpenPlace())):
            raise Stuck("The party cannot get in.")

    def _play_on(self) -> Ending:
        stage, played = None, 0
        while any(hero.up for hero in self.scene.fighters()):
            scene, fight = self.scene, self.scene.fight
            if fight and fight.status == "ended":
                self._go_to(scene.the_place().id)
                continue
            if not fight and "dying" not in self._down.values() and self.aim.is_reached(scene):
                return "finished"
            if stage != (stage := fight and (fight.id, fight.stamp)):
                played = 0
            if (played := played + 1) > MAX_BEATS:
                raise Stuck("The party goes round in circles." if not fight else "A phase does not end.")
            if fight and fight.round > MAX_ROUNDS:
                raise Stuck(f"A fight does not end within {MAX_ROUNDS} rounds.")
            if not any(map(self._play_beat, self._beats(scene, fresh=played == 1))):
                raise Stuck("A fight cannot go on." if fight else "No way leads to the goal.")
        return "beaten"

    def _beats(self, scene: AnyScene, *, fresh: bool) -> Iterator[Beat]:
        if scene.fight and fresh:  # as a phase begins, or the companions would have spent their turns
            yield from leader.replies(scene, self.die)
        yield from beats(scene)
        if scene.exploring:
            yield from leader.replies(scene, self.die)
            yield from self.leading.care(scene, rested=self._rested)
            yield from leader.beats(scene, self.aim, self.visits)

    def _play_beat(self, beat: Beat) -> bool:
        """Up to the first command that is refused. False if that is its first."""
        played = False
        for command in beat:
            if isinstance(command, TakeExit):
                self._go_to(command.exit.to)
                self.visits[command.exit.to] += 1
                self._spot = (command.exit.to, 0)
            was_exploring = self.scene.exploring
            if not self.give(command):
                break
            played = True
            self._take_note(command, was_exploring)
        return played

    def give(self, command: AnyCommand, command_id: str = "") -> bool:
        """Play a command, its follow-ups, and then what is due. False if it is refused."""
        self._given += 1
        command_id = command_id or f"forecast-{self._given}"
        try:
            queue = self._perform(command_id, command, self.scene, command.vet(self.scene))
        except Refusal:
            return False
        self._carry_on(command_id, queue)
        return True

    def _perform(
        self, command_id: str, command: AnyCommand, scene: AnyScene, run: Run, parent: str = ""
    ) -> Queue:
        self._running, play = command, Play(scene, self, command_id)
        try:
            run(play)
        except Refusal as refusal:
            if play.facts or parent:  # the table would take back the half that has run; here nothing can
                raise Stuck(refusal.reason) from refusal
            raise
        upkeep(play, scene)  # only fog needs the scene as it was before
        if self.facts is not None:
            self.facts += play.facts
        return [(command_id, each) for each in play.follow_ups]

    def _due(self, command_id: str) -> Queue:
        due = self.system.due(self.scene)
        return [(command_id, due)] if due else []

    def _note(self, event: Event, times: int = 1) -> None:
        self.events[self._spot, event] += times

    def _take_note(self, command: AnyCommand, was_exploring: bool) -> None:
        """A fight counts for its foes' area, and all else for the one that the party was last in."""
        scene, place = self.scene, self.scene.the_place()
        if was_exploring:
            figures = (
                [*scene.foes.values()] if scene.fight else [h for h in scene.fighters() if not h.follows]
            )
            areas = (place.area_at(each.at) for each in figures)
            self._spot = next(((place.id, area.number) for area in areas if area), self._spot)
            self._note("reached", self._spot[1] > 0 or not place.areas)
            self._note("fights", scene.fight is not None)
            self._note("rests", rest := self.leading.is_rest(command))
            self._rested = (self._rested or rest) and not scene.fight
        if scene.fight and not self.at_the_boss and any(map(self.aim.is_boss, scene.foes.values())):
            for hero in scene.fighters():
                for name, (left, most) in self.system.tactician.gauges(scene, hero).items():
                    so_far = self.at_the_boss.get(name, (0, 0))
                    self.at_the_boss[name] = so_far[0] + left * hero.in_play, so_far[1] + most
        down = {hero.id: hero.status for hero in scene.fighters() if not hero.up}
        for hero_id, status in down.items() - self._down.items():
            self._note("drops", hero_id not in self._down)
            self._note("deaths", status == "dead")
        self._down = down

    def _decide(self, question: Question) -> Answer:
        return self.system.stand_in.answer(self.scene, question, self._running)

"""What is to be forecast: some places, the goal in them, and the party that sets out."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

from rules.core.dice import Die
from rules.core.facts import Fact
from rules.core.records import Records, State
from rules.core.refusal import Refusal, require
from rules.core.scene import AnyScene
from rules.fight.scaling import USUAL_PARTY
from rules.forecast.adventure.expedition import Expedition, scene_in
from rules.forecast.adventure.leader import Aim
from rules.forecast.adventure.tally import tally_of
from rules.packs.building import id_in
from rules.packs.contents import Manifest
from rules.places.state import Place
from rules.sites.commands import BOSS
from rules.system import System


def must_be_guidable(system: System) -> None:
    cannot = f"The computer cannot guide {system.name}, and so cannot play a whole adventure of it."
    require(system.stand_in.guides, f"{cannot} Forecast its fights one by one.")


def _scenes(state: State) -> list[AnyScene]:
    return [scene_in(state, key.partition(":")[2]) for key in state.records if key.startswith("place:")]


@dataclass(frozen=True)
class Venture:
    state: State  # with the records of every place, and of no fight
    start: str  # a place's id
    aim: Aim
    # Of the ready heroes who set out if the state has no hero in play.
    level: int = 1
    heroes: int = USUAL_PARTY

    tally_of = staticmethod(tally_of)

    @classmethod
    def of_pack(cls, system: System, manifest: Manifest, records: Records) -> Self:
        """`records` are the pack's, built with no salt."""
        must_be_guidable(system)
        if not ((start := manifest.start) and (goal := start.goal) and goal.place):
            raise Refusal("It has no goal to play for. In pack.json, “start” needs a “goal” with a “place”.")
        state = State(system, manifest.genre or "fantasy", records=records)
        aim = Aim(id_in("", "place", goal.place), goal.foe, goal.area)
        return cls(state, id_in("", "place", start.place or goal.place), aim, (start.levels or (1,))[0])

    @classmethod
    def of_place(cls, state: State, start: str) -> Self:
        """The goal is the last Boss that stands in the state's places, or else all the foes of this one."""
        scenes, here = _scenes(state), scene_in(state, start)
        level = next((area.rolled.level for area in here.the_place().areas if area.rolled), 1)
        for scene in reversed(scenes):
            for foe in scene.foes.values():
                if foe.up and foe.at and foe.rank == BOSS:
                    return cls(state, start, Aim(scene.the_place().id, foe.true_name or foe.name), level)
        require(any(foe.up and foe.at for foe in here.foes.values()), "No foe stands in this place.")
        return cls(state, start, Aim(start, sweep=True), level)

    @cached_property
    def places(self) -> list[Place]:
        """The first is where it starts."""
        return sorted((each.the_place() for each in _scenes(self.state)), key=lambda p: p.id != self.start)

    def play(self, die: Die, log: list[Fact] | None = None) -> Expedition:
        return Expedition(self.state, self.aim, die, log).play(self.start, self.heroes, self.level)

"""What is to be forecast: some places, the goal in them, and the party that sets out."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

from rules.core.dice import Die
from rules.core.records import Records, State
from rules.core.refusal import Refusal, require
from rules.core.scene import AnyScene
from rules.core.telling import Fact
from rules.fight.scaling import USUAL_PARTY
from rules.forecast.adventure.aim import Aim
from rules.forecast.adventure.expedition import Expedition, scene_in
from rules.forecast.adventure.tally import tally_of
from rules.packs.building import id_in
from rules.packs.contents import Manifest
from rules.places.meeting import foes_of
from rules.places.state import Place
from rules.sites.commands import BOSS
from rules.system import System
from rules.talks import standing


def must_be_guidable(system: System) -> None:
    cannot = f"The computer cannot guide {system.name}, and so cannot play a whole adventure of it."
    require(system.stand_in.guides, f"{cannot} Forecast its fights one by one.")


def _scenes(state: State, start: str) -> list[AnyScene]:
    """One for each place, with `start` first."""
    ids = (key.partition(":")[2] for key in state.records if key.startswith("place:"))
    return [scene_in(state, each) for each in dict.fromkeys((start, *ids))]


def _own_goal(state: State, start: str) -> Aim | None:
    for scene in _scenes(state, start):
        goal = scene.the_place().goal
        if goal and (goal.foe or goal.area is not None) and not standing.has_ended(scene):
            return Aim(scene.the_place().id, goal.foe, goal.area, has_ending=True)
    return None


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
        state, start = State(system, manifest.genre or "fantasy", records=records), manifest.start
        first = start and (start.place or (start.goal and start.goal.place))
        if not (start and first and (aim := _own_goal(state, id_in("", "place", first)))):
            advice = "In pack.json, “start” needs a “place”, and a “goal” with a “foe” or an “area”."
            raise Refusal(f"It has no goal to play for. {advice}")
        return cls(state, id_in("", "place", first), aim, (start.levels or (1,))[0])

    @classmethod
    def of_place(cls, state: State, start: str) -> Self:
        """Where no place has a goal, the party is out for a Boss, or else for all the foes of this one."""
        here = scene_in(state, start)
        require(not standing.has_ended(here), "The ending of this adventure has been told.")
        level = next((area.rolled.level for area in here.the_place().areas if area.rolled), 1)
        bosses = (
            Aim(scene.the_place().id, foe.true_name or foe.name)
            for scene in _scenes(state, start)
            for foe in foes_of(scene)
            if foe.rank == BOSS
        )
        aim = _own_goal(state, start) or next(bosses, None)
        require(aim or foes_of(here), "This place has no goal, and no foe stands in it.")
        return cls(state, start, aim or Aim(start), level)

    @cached_property
    def places(self) -> list[Place]:
        return [each.the_place() for each in _scenes(self.state, self.start)]

    def play(self, die: Die, log: list[Fact] | None = None) -> Expedition:
        return Expedition(self.state, self.aim, die, log).play(self.start, self.heroes, self.level)

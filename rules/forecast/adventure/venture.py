"""What is to be forecast: some places, the goal in them, and the party that sets out."""

from dataclasses import dataclass

from rules.core.dice import Die
from rules.core.records import Records, State
from rules.core.refusal import Refusal, require
from rules.fight.scaling import USUAL_PARTY
from rules.forecast.adventure.expedition import Expedition
from rules.forecast.adventure.leader import Aim
from rules.packs.building import id_in
from rules.packs.contents import Pack
from rules.system import System


@dataclass(frozen=True)
class Venture:
    state: State  # with the records of every place, and no fight
    start: str  # a place's id
    aim: Aim
    level: int = 1  # of the ready heroes who set out if the state has no hero in play
    heroes: int = USUAL_PARTY

    @classmethod
    def of_pack(cls, system: System, pack: Pack, records: Records, heroes: int = USUAL_PARTY) -> "Venture":
        """`records` are the pack's, built with no salt."""
        start = pack.manifest.start
        require(
            system.stand_in.guides,
            f"It is for {system.name}, which the computer cannot guide. Forecast its fights one by one.",
        )
        if not (start and start.goal and start.goal.place):
            raise Refusal("It has no goal to play for. In pack.json, “start” needs a “goal” with a “place”.")
        goal, first = start.goal, start.place or start.goal.place
        state = State(system, pack.manifest.genre or "fantasy", records=records)
        aim = Aim(id_in("", "place", goal.place), goal.foe, goal.area)
        return cls(state, id_in("", "place", first), aim, start.levels[0] if start.levels else 1, heroes)

    def play(self, die: Die) -> Expedition:
        return Expedition(self.state, self.aim, die).play(self.start, self.heroes, self.level)

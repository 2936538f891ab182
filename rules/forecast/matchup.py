"""What is to be forecast: a fight, how the party comes to it, and any change to its foes."""

from dataclasses import dataclass
from functools import cached_property

from msgspec import structs

from rules.core.commands import AnyCommand
from rules.core.dice import Die
from rules.core.records import State
from rules.core.refusal import require
from rules.core.scene import AnyScene
from rules.core.telling import Fact
from rules.forecast.runner import Playthrough
from rules.forecast.tactician import Gathering
from rules.forecast.tally import tally_of


@dataclass(frozen=True)
class Matchup:
    state: State
    rested: bool = False
    change: AnyCommand | None = None
    turnout: int | None = None  # how many heroes the Guide expects

    tally_of = staticmethod(tally_of)

    @cached_property
    def gathering(self) -> Gathering | None:
        tactician = self.state.system.tactician
        return tactician if isinstance(tactician, Gathering) else None

    def scene(self) -> AnyScene:
        """A fresh one, before the change. The heroes are free of other fights, and no question is open."""
        scene = self.state.scene()
        scene.elsewhere = {}
        if place := scene.place:  # everyone knows the way, and which doors are locked
            place.fog = False
            place.doors = tuple(
                structs.replace(door, tried=True) if door.state == "locked" else door for door in place.doors
            )
        if self.gathering:
            self.gathering.gather(scene, self.turnout)
        if self.rested:
            self.state.system.tactician.rest(scene)
        return scene

    def check(self) -> None:
        """Refuses a fight that there is no playing."""
        scene = self.scene()
        require(scene.the_fight().status != "ended", "That fight has ended.")
        require(scene.party, "There is no hero in this fight.")
        require(any(hero.up for hero in scene.fighters()), "No hero is standing.")
        require(scene.foes, "There is no foe in this fight.")
        require(any(foe.up for foe in scene.foes.values()), "No foe is standing.")
        if scene.the_fight().status == "prepared":
            self.state.system.tactician.start(scene).check(scene)

    def play(self, die: Die, log: list[Fact] | None = None) -> Playthrough:
        system = self.state.system
        return Playthrough(system, system.tactician, self.scene(), die, log).fight(self.change)

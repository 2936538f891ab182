"""Commands on an encounter that are the same in every system."""

from typing import Annotated

from msgspec import Meta

from rules.commands import Command, Given, Hint, Hints, Sender
from rules.play import Play
from rules.refusal import require
from rules.scene import NAME_LENGTH, AnyScene

FightName = Annotated[str, Meta(min_length=1, max_length=NAME_LENGTH, title="Name")]


def must_be_open(scene: AnyScene) -> None:
    require(scene.the_fight().status != "ended", "That fight has ended.")


class Pause(Command[AnyScene], frozen=True, kw_only=True):
    title = "Pause the fight"

    def check(self, scene: AnyScene) -> None:
        require(scene.the_fight().status == "running", "The fight is not running.")

    def run(self, play: Play[AnyScene]) -> None:
        play.scene.the_fight().status = "paused"
        play.tell("pause", f"{play.scene.the_fight().name} is paused.")


class Resume(Command[AnyScene], frozen=True, kw_only=True):
    title = "Resume the fight"

    def check(self, scene: AnyScene) -> None:
        require(scene.the_fight().status == "paused", "The fight is not paused.")

    def run(self, play: Play[AnyScene]) -> None:
        play.scene.the_fight().status = "running"
        play.tell("pause", f"{play.scene.the_fight().name} goes on.")


class RenameFight(Command[AnyScene], frozen=True, kw_only=True):
    title = "Rename the encounter"
    button = "Rename"

    name: FightName

    @classmethod
    def hints(cls, scene: AnyScene, sender: Sender, given: Given) -> Hints:
        return {"name": Hint(initial=scene.the_fight().name, help="Players see it once the fight starts.")}

    def run(self, play: Play[AnyScene]) -> None:
        play.scene.the_fight().name = self.name
        play.tell("encounter", f"The encounter is now called {self.name}.")


class DiscardFight(Command[AnyScene], frozen=True, kw_only=True):
    title = "Discard this encounter"
    button = "Discard it"

    def check(self, scene: AnyScene) -> None:
        require(
            scene.the_fight().status == "prepared", "Only an encounter that has not started can be discarded."
        )

    def run(self, play: Play[AnyScene]) -> None:
        scene = play.scene
        play.tell("encounter", f"{scene.the_fight().name} is discarded.", secret=True)
        scene.fight, scene.party, scene.foes = None, [], {}


COMMANDS = (Pause, Resume, RenameFight, DiscardFight)

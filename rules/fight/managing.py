"""Commands on an encounter that are the same in every system."""

from typing import Annotated

from msgspec import Meta

from rules.core.commands import Command, Given, Hint, Hints, Sender
from rules.core.facts import Disguised, FightChanged
from rules.core.play import Play
from rules.core.refusal import Unsettled, require
from rules.core.scene import AnyScene
from rules.core.stored import NAME_LENGTH, OptionalName
from rules.fight.muster import tell_apart
from rules.text.words import count

FightName = Annotated[str, Meta(min_length=1, max_length=NAME_LENGTH, title="Name")]


def must_be_open(scene: AnyScene) -> None:
    require(scene.the_site().status != "ended", "That fight has ended.")


def must_be_running(scene: AnyScene) -> None:
    status = scene.the_fight().status
    require(status != "prepared", "The fight has not started.")
    require(status == "running", f"The fight {'is paused' if status == 'paused' else 'has ended'}.")


def must_be_current(scene: AnyScene, stamp: str) -> None:
    current = not stamp or stamp == scene.the_fight().stamp
    require(current, "The fight has moved on since you saw it. Look again.", code="stale")


def must_be_settled(scene: AnyScene) -> None:
    if waiting := scene.open_questions:
        raise Unsettled(f"{count(waiting, 'question')} must be answered or dropped first.")


class Pause(Command[AnyScene], frozen=True, kw_only=True):
    title = "Pause the fight"

    def check(self, scene: AnyScene) -> None:
        require(scene.the_fight().status == "running", "The fight is not running.")

    def run(self, play: Play[AnyScene]) -> None:
        play.scene.the_fight().status = "paused"
        play.tell(FightChanged("paused", play.scene.the_fight().name))


class Resume(Command[AnyScene], frozen=True, kw_only=True):
    title = "Resume the fight"

    def check(self, scene: AnyScene) -> None:
        require(scene.the_fight().status == "paused", "The fight is not paused.")

    def run(self, play: Play[AnyScene]) -> None:
        play.scene.the_fight().status = "running"
        play.tell(FightChanged("resumed", play.scene.the_fight().name))


class RenameFight(Command[AnyScene], frozen=True, kw_only=True):
    title = "Rename the encounter"
    button = "Rename"
    edits = True

    name: FightName

    @classmethod
    def hints(cls, scene: AnyScene, sender: Sender, given: Given) -> Hints:
        return {"name": Hint(initial=scene.the_fight().name, help="Players see it once the fight starts.")}

    def run(self, play: Play[AnyScene]) -> None:
        play.scene.the_fight().name = self.name
        if (place := play.scene.place) and not place.lasting:
            place.name = self.name
        play.tell(FightChanged("renamed", self.name))


class DiscardFight(Command[AnyScene], frozen=True, kw_only=True):
    title = "Delete this encounter"
    button = "Delete it"

    def check(self, scene: AnyScene) -> None:
        require(not scene.the_fight().started, "A fight that is under way cannot be deleted. End it first.")
        require(not scene.open_questions, "Its open question must be answered or dropped first.")

    def run(self, play: Play[AnyScene]) -> None:
        fight = play.scene.the_fight()
        fight.status = "deleted"
        play.tell(FightChanged("deleted", fight.name, secret=True))


class RestoreFight(Command[AnyScene], frozen=True, kw_only=True):
    title = "Restore the encounter"
    revives = True

    def check(self, scene: AnyScene) -> None:
        require(scene.the_fight().status == "deleted", "That encounter is not deleted.")

    def run(self, play: Play[AnyScene]) -> None:
        fight = play.scene.the_fight()
        fight.status = "ended" if fight.round else "prepared"
        play.tell(FightChanged("restored", fight.name, secret=True))


class Disguise(Command[AnyScene], frozen=True, kw_only=True):
    title = "Disguise the foe"
    button = "Save"
    edits = True

    foe: str
    name: Annotated[
        OptionalName, Meta(title="Players know it as", description="Leave it empty to unmask the foe.")
    ] = ""

    @classmethod
    def hints(cls, scene: AnyScene, sender: Sender, given: Given) -> Hints:
        foe = scene.foe(given.get("foe"))
        return {"name": Hint(initial=foe.name if foe.true_name else "")}

    def check(self, scene: AnyScene) -> None:
        require(
            self.name or scene.foe(self.foe).true_name, "It is not disguised. Type a name for it.", "name"
        )

    def run(self, play: Play[AnyScene]) -> None:
        foe = play.scene.foe(self.foe)
        if self.name:
            foe.name, foe.true_name = self.name, foe.true_name or foe.name
            tell_apart(play.scene, foe)
            play.tell(Disguised(foe.true_name, secret=True), foe)
        else:
            play.tell(Disguised(foe.true_name, unmasked=True), foe)
            foe.name, foe.true_name = foe.true_name, ""
            tell_apart(play.scene, foe)


COMMANDS = (Pause, Resume, RenameFight, DiscardFight, RestoreFight, Disguise)

"""From the bestiary into an encounter, and back."""

from typing import Annotated

from msgspec import Meta, structs

from rules.core.commands import Choice, Command, Given, Hint, Hints, Sender
from rules.core.play import Play
from rules.core.refusal import require
from rules.core.scene import AnyScene
from rules.core.stored import OptionalName
from rules.fight.managing import must_be_open
from rules.fight.muster import Hidden, HowMany
from rules.fight.recruiting import Recruit, Unaware, only_in_a_place
from rules.homebrew.designs import Beast, kind_of_foe
from rules.homebrew.editing import find, keep, must_fit
from rules.system import system_of


class AddFromBestiary(Recruit[AnyScene], frozen=True, kw_only=True):
    title = "Add from the bestiary"
    button = "Add"

    entry: Annotated[str, Meta(title="Foe", extra={"compact": True})]
    number: HowMany = 1
    hidden: Hidden = False
    unaware: Unaware = False

    @classmethod
    def hints(cls, scene: AnyScene, sender: Sender, given: Given) -> Hints:
        beasts = system_of(scene).workshop.beast.all_in(scene)
        require(beasts, "The bestiary is empty. Make a foe on the Homebrew page first.")
        return only_in_a_place(scene) | {
            "entry": Hint([Choice(each.id, each.name, each.facts(scene)) for each in beasts])
        }

    def check(self, scene: AnyScene) -> None:
        must_be_open(scene)
        find(scene, system_of(scene).workshop.beast, self.entry, "entry")

    def muster(self, play: Play[AnyScene]) -> None:
        workshop = system_of(play.scene).workshop
        workshop.recruit(play, find(play.scene, workshop.beast, self.entry), self.number, hidden=self.hidden)


class SaveToBestiary(Command[AnyScene], frozen=True, kw_only=True):
    title = "Save to the bestiary"
    button = "Save it"

    foe: Annotated[str, Meta(title="Foe", extra={"compact": True})]
    name: Annotated[OptionalName, Meta(title="Save it as", description="Else its own name.")] = ""

    @classmethod
    def must_be_possible(cls, scene: AnyScene, sender: Sender, given: Given) -> None:
        require(scene.foes, "This encounter has no foes yet.")

    @classmethod
    def hints(cls, scene: AnyScene, sender: Sender, given: Given) -> Hints:
        cls.must_be_possible(scene, sender, given)
        return {"foe": Hint([Choice(foe.id, foe.true_name or foe.name) for foe in scene.foes.values()])}

    def beast(self, scene: AnyScene) -> Beast:
        foe = scene.foe(self.foe, "foe")
        name = self.name or kind_of_foe(structs.asdict(foe))
        beast = system_of(scene).workshop.beast_of(scene, foe)
        return structs.replace(
            beast, name=name, notes=foe.notes or beast.notes, picture=foe.picture, emblem=foe.emblem
        )

    def check(self, scene: AnyScene) -> None:
        must_fit(scene, self.beast(scene))

    def run(self, play: Play[AnyScene]) -> None:
        keep(play, self.beast(play.scene))

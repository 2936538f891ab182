"""Adding foes to an encounter, and editing their stat blocks."""

import copy
from typing import Annotated

from msgspec import Meta

from rules.core.commands import Choice, Given, Hint, Hints, Sender, as_stored, choices_of
from rules.core.emblems import Emblem
from rules.core.facts import CastChanged
from rules.core.refusal import require
from rules.core.stored import OptionalName
from rules.fight import encounters
from rules.fight.managing import must_be_open
from rules.fight.muster import NEW_STATUSES, Hidden, HowMany, NewStatus, announce, enlist, set_hidden
from rules.fight.recruiting import Recruit, Unaware, only_in_a_place
from rules.ground.positions import make_room
from rules.homebrew.designs import Beast
from rules.quickstart.fight.harm import follow_maximum
from rules.quickstart.fight.turns import roll_initiative
from rules.quickstart.foes.bestiary import BESTIARY
from rules.quickstart.state import Command, Feet, Foe, MaxHp, Modifier, Play, Points, Scene, Target

NUMBERS = ("fort", "reflex", "will", "armor", "speed", "initiative", "perception", "agility", "precision")


def summary(block: Foe) -> str:
    """Enough to pick it by."""
    attacks = [f"{each.name} {each.damage}".strip() for each in block.weapons]
    return " · ".join([f"{block.max_hp} HP", *([f"Armour {block.armor}"] if block.armor else []), *attacks])


def muster(
    play: Play, block: Foe, number: int = 1, name: str = "", *, hidden: bool = False, emblem: str = ""
) -> None:
    scene, foes = play.scene, []
    for _ in range(number):
        foe = copy.deepcopy(block)
        foe.id, foe.name, foe.hidden = play.new_id(), name or block.name, hidden
        foe.emblem = emblem or block.emblem
        enlist(scene, foe, always_numbered=number > 1)
        foes.append(foe)
    announce(play, foes)
    for foe in foes if scene.fight and scene.fight.started else ():
        roll_initiative(play, foe)


class AddFoes(Recruit[Scene], frozen=True, kw_only=True):
    title = "Add foes"
    button = "Add"
    rechecks = True

    number: HowMany = 1
    kind: Annotated[str, Meta(title="Stat block", description="Any of it can be edited afterwards.")]
    name: Annotated[OptionalName, Meta(title="Name", description="Else the stat block’s.")] = ""
    emblem: Emblem = ""
    hidden: Hidden = False
    unaware: Unaware = False

    @classmethod
    def hints(cls, scene: Scene, sender: Sender, given: Given) -> Hints:
        choices = [
            Choice(key, each.block.name, f"{each.text} {summary(each.block)}", each.rank)
            for key, each in BESTIARY.items()
        ]
        own = [Choice(each.id, each.name, each.facts(scene), "Homebrew") for each in Beast.all_in(scene)]
        return only_in_a_place(scene) | {"kind": Hint([*own, *choices], initial=choices[0].value)}

    def block(self, scene: Scene) -> Foe:
        if self.kind in BESTIARY:
            return BESTIARY[self.kind].block
        require(self.kind in Beast.shelf_in(scene), "There is no such stat block.", "kind")
        block: Foe = Beast.shelf_in(scene)[self.kind].block
        return block

    def check(self, scene: Scene) -> None:
        must_be_open(scene)
        self.block(scene)

    def muster(self, play: Play) -> None:
        muster(play, self.block(play.scene), self.number, self.name, hidden=self.hidden, emblem=self.emblem)


class EditFoe(encounters.EditFoe[Scene], frozen=True, kw_only=True):
    title = "Edit the stat block"

    max_hp: Annotated[MaxHp, Meta(title="Hit Points")]
    fort: Annotated[Target, Meta(title="Fortitude")]
    reflex: Annotated[Target, Meta(title="Reflex")]
    will: Annotated[Target, Meta(title="Will")]
    armor: Annotated[Points, Meta(title="Armour")]
    speed: Annotated[Feet, Meta(title="Speed, in feet")]
    initiative: Annotated[Modifier, Meta(title="Initiative")]
    perception: Annotated[Modifier, Meta(title="Perception")]
    agility: Annotated[Modifier, Meta(title="Agility, for ties")]
    precision: Annotated[Points, Meta(title="Precision")]
    emblem: Emblem = ""
    status: NewStatus = ""
    hidden: Hidden = False

    @classmethod
    def hints(cls, scene: Scene, sender: Sender, given: Given) -> Hints:
        foe = scene.foe(given.get("foe"))
        own = as_stored(foe, "max_hp", *NUMBERS) | {"status": Hint(choices_of(NEW_STATUSES))}
        return super().hints(scene, sender, given) | own

    def run(self, play: Play) -> None:
        super().run(play)
        foe = play.scene.foe(self.foe)
        for name in ("emblem", *NUMBERS):
            setattr(foe, name, getattr(self, name))
        follow_maximum(foe, self.max_hp)
        set_hidden(play, foe, self.hidden)
        if self.status and self.status != foe.status:
            foe.status, foe.hp = self.status, max(foe.hp, 0)
            play.tell(CastChanged(self.status), foe)
            if foe.up:
                make_room(play.scene, foe)


class Reveal(Command, frozen=True, kw_only=True):
    title = "Reveal the foe"

    foe: str

    def check(self, scene: Scene) -> None:
        require(scene.foe(self.foe).hidden, "It is not hidden.")

    def run(self, play: Play) -> None:
        set_hidden(play, play.scene.foe(self.foe), False)


COMMANDS = (AddFoes, EditFoe, Reveal)

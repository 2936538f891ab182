"""The Guide's hostiles, which have a hero's masteries and whatever HP the Guide sets."""

from typing import Annotated

from msgspec import Meta, structs

from rules.core import maximums
from rules.core.commands import Given, Hints, Sender, as_stored
from rules.core.emblems import Emblem
from rules.core.refusal import require
from rules.fight import encounters
from rules.fight.managing import FightName, must_be_open
from rules.fight.muster import MAX_FOES, Hidden, HowMany, announce, christen, set_hidden
from rules.fight.recruiting import Recruit, Unaware, only_in_a_place
from rules.intrepid.facts import Scaled
from rules.intrepid.fight.movement import deploy
from rules.intrepid.heroes import masteries
from rules.intrepid.heroes.masteries import Defense, DefenseBonus, Kit, Offense, OffenseBonus
from rules.intrepid.state import HERO_HP, MAX_HP, Command, Foe, Play, Scene, Turn

Hp = Annotated[int, Meta(ge=1, le=MAX_HP, title="Maximum HP")]
Blaster = Annotated[bool, Meta(title="Fires a blaster", description="A lightsaber then reduces its damage.")]


def muster(play: Play, pattern: Foe, number: int) -> None:
    """Bring in `number` hostiles like `pattern`, numbered under its name."""
    scene, foes = play.scene, []
    full = f"An encounter holds at most {MAX_FOES} hostiles. Add fewer, or take some out."
    require(len(scene.foes) + number <= MAX_FOES, full, "number", code="limit")
    last = max((foe.order for foe in scene.foes.values()), default=0)
    for order in range(last + 1, last + 1 + number):
        foe = structs.replace(pattern, id=play.new_id(), order=order, gear=list(pattern.gear), turn=Turn())
        christen(scene, foe, always_numbered=number > 1)
        foes.append(foe)
    if not scene.exploring:
        deploy(scene, foes)
    scene.foes |= {foe.id: foe for foe in foes}
    announce(play, foes)


class AddFoes(Recruit[Scene], frozen=True, kw_only=True):
    title = "Add hostiles"
    button = "Add"

    name: FightName = "Hostile"
    number: HowMany = 1
    max_hp: Hp = HERO_HP
    offense: Offense = "Attack"
    offense_bonus: OffenseBonus = 0
    defense: Defense = "Defence"
    defense_bonus: DefenseBonus = 0
    gear: Kit = ()
    blaster: Blaster = False
    airborne: Annotated[bool, Meta(title="Airborne", description="It blocks nobody’s way.")] = False
    emblem: Emblem = ""
    hidden: Hidden = False
    unaware: Unaware = False

    @classmethod
    def hints(cls, scene: Scene, sender: Sender, given: Given) -> Hints:
        return only_in_a_place(scene) | masteries.hints()

    def check(self, scene: Scene) -> None:
        must_be_open(scene)
        masteries.must_differ(self.offense, self.defense)

    def muster(self, play: Play) -> None:
        fields = structs.asdict(self) | {"gear": masteries.kit(self.gear)}
        del fields["number"], fields["at"]
        muster(play, Foe(id="", hp=self.max_hp, **fields), self.number)


class EditFoe(encounters.EditFoe[Scene], frozen=True, kw_only=True):
    title = "Edit the hostile"

    max_hp: Annotated[Hp, Meta(description="The damage that it has taken stays.")]
    offense: Offense
    offense_bonus: OffenseBonus = 0
    defense: Defense
    defense_bonus: DefenseBonus = 0
    gear: Kit = ()
    blaster: Blaster = False
    emblem: Emblem = ""
    hidden: Hidden = False

    @classmethod
    def hints(cls, scene: Scene, sender: Sender, given: Given) -> Hints:
        foe = scene.foe(given.get("foe"))
        own = masteries.hints(foe) | as_stored(foe, "max_hp", "blaster")
        return super().hints(scene, sender, given) | own

    def check(self, scene: Scene) -> None:
        super().check(scene)
        masteries.must_differ(self.offense, self.defense)

    def run(self, play: Play) -> None:
        super().run(play)
        foe = play.scene.foe(self.foe)
        if foe.up:
            maximums.follow(foe, "hp", self.max_hp - foe.max_hp, least=1)
        for name in ("max_hp", "offense", "offense_bonus", "defense", "defense_bonus", "blaster", "emblem"):
            setattr(foe, name, getattr(self, name))
        foe.gear = masteries.kit(self.gear)
        set_hidden(play, foe, self.hidden)


class ScaleFoes(Command, frozen=True, kw_only=True):
    """The turnout of an open event is known only once it has begun."""

    title = "Scale the hostiles’ HP"
    button = "Scale it"

    percent: Annotated[
        int, Meta(ge=5, le=2000, title="Percent", description="For all that stand. 200 doubles it.")
    ] = 150

    @classmethod
    def must_be_possible(cls, scene: Scene, sender: Sender, given: Given) -> None:
        cls().check(scene)

    def check(self, scene: Scene) -> None:
        must_be_open(scene)
        require(any(foe.up for foe in scene.foes.values()), "No hostile is standing.")

    def run(self, play: Play) -> None:
        fight = play.scene.fight
        for foe in (*play.scene.foes.values(), *(fight.reserves if fight else ())):
            if foe.up:
                foe.hp, foe.max_hp = (
                    min(MAX_HP, max(1, (hp * self.percent + 50) // 100)) for hp in (foe.hp, foe.max_hp)
                )
        play.tell(Scaled(self.percent, secret=True))


COMMANDS = (AddFoes, EditFoe, ScaleFoes)

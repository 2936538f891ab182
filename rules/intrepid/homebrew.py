"""A campaign's own hostiles, kept for another event."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta, structs

from rules.core.commands import Hint, Hints
from rules.ground.grid import Square
from rules.ground.positions import walled
from rules.homebrew.designs import Beast
from rules.homebrew.workshop import Workshop
from rules.intrepid.fight.encounters import left_out
from rules.intrepid.fight.movement import deploy
from rules.intrepid.foes.hostiles import Blaster, Hp, muster
from rules.intrepid.heroes import masteries
from rules.intrepid.heroes.masteries import Defense, DefenseBonus, Kit, Offense, OffenseBonus
from rules.intrepid.state import GEAR, HERO_HP, Foe, Play, Scene
from rules.text.words import signed

NUMBERS = ("max_hp", *masteries.FIELDS, "blaster", "airborne")


class Hostile(Beast, frozen=True, kw_only=True, tag="foe"):
    noun = "hostile"
    advice = "Keep a hostile’s HP, masteries and gear, with notes and a picture, and add it to any event."

    max_hp: Hp = HERO_HP
    offense: Offense = "Attack"
    offense_bonus: OffenseBonus = 0
    defense: Defense = "Defence"
    defense_bonus: DefenseBonus = 0
    gear: Kit = ()
    blaster: Blaster = False
    airborne: Annotated[bool, Meta(title="Airborne", description="It blocks nobody’s way.")] = False

    @property
    def pattern(self) -> Foe:
        fields = {name: getattr(self, name) for name in ("name", "notes", "picture", "emblem", *NUMBERS)}
        return Foe(id="", hp=self.max_hp, **fields | {"gear": masteries.kit(self.gear)})

    def hints(self, scene: Scene) -> Hints:
        return {"gear": Hint(masteries.GEAR_CHOICES)}

    def check(self) -> None:
        masteries.must_differ(self.offense, self.defense)

    def facts(self, scene: Scene) -> str:
        return f"{self.max_hp} HP · DR {masteries.reduction(self.pattern).total}"

    def rules(self, scene: Scene) -> str:
        marks = {"Fires a blaster": self.blaster, "Airborne": self.airborne}
        both = f"{self.offense} {signed(self.offense_bonus)}, {self.defense} {signed(self.defense_bonus)}"
        gear = (GEAR[key] for key in masteries.kit(self.gear))
        return ", ".join((both, *gear, *filter(marks.get, marks))) + "."


class IntrepidWorkshop(Workshop):
    beast = Hostile
    kept_of_fight = ("terms", "open")
    kept_of_foe = NUMBERS

    def recruit(self, play: Play, beast: Hostile, number: int, *, hidden: bool) -> None:
        muster(play, structs.replace(beast.pattern, hidden=hidden), number)

    def beast_of(self, scene: Scene, foe: Foe) -> Hostile:
        numbers = {name: getattr(foe, name) for name in NUMBERS}
        return Hostile(name=foe.name, **numbers | {"gear": tuple(foe.gear)})

    def line_up(self, scene: Scene, squares: Mapping[str, Square | None]) -> None:
        """Heroes share squares, so any number of them fit."""
        scene.the_fight().excused = left_out(scene, scene.party)
        for hero_id, square in squares.items():
            scene.heroes[hero_id].at = square if square and not walled(scene, square) else None
        deploy(scene, [hero for hero in scene.fighters() if hero.at is None])

    def hold_back(self, scene: Scene, foes: list[Foe]) -> None:
        for foe in foes:
            self.refresh(scene, foe)
        scene.the_fight().reserves = foes


WORKSHOP = IntrepidWorkshop()

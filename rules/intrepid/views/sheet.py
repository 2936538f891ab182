"""A hero's sheet."""

from rules.core.modifiers import Number
from rules.intrepid.heroes import masteries
from rules.intrepid.state import GEAR, HERO_HP, Figure, Hero, Scene
from rules.text.words import signed
from rules.views import party


def max_hp(figure: Figure) -> Number:
    if isinstance(figure, Hero):
        return Number.of("Every hero", HERO_HP).add("The Guide’s correction", figure.max_hp - HERO_HP)
    return Number.of("Set by the Guide", figure.max_hp)


class Numbers:
    def __init__(self, figure: Figure) -> None:
        self.attack = Number.of(figure.offense, figure.offense_bonus)
        self.reduction = masteries.reduction(figure)
        against_blasters = masteries.reduction(figure, blaster=True)
        self.against_blasters = against_blasters if against_blasters.total != self.reduction.total else None
        self.gear = [GEAR[key] for key in figure.gear]


class Sheet(party.Sheet):
    def __init__(self, scene: Scene, hero: Hero) -> None:
        super().__init__(scene, hero, max_hp(hero))
        self.numbers = Numbers(hero)
        self.terms = scene.the_fight().terms if scene.in_fight(hero) else None
        self.on_a_map = scene.in_fight(hero) and hero.up and scene.board is not None


def vitals(hero: Hero) -> dict[str, str]:
    return {
        "HP": f"{hero.hp} / {hero.max_hp}",
        "Attack": signed(hero.offense_bonus),
        "DR": str(masteries.reduction(hero).total),
        "DR, blasters": str(masteries.reduction(hero, blaster=True).total),
    }

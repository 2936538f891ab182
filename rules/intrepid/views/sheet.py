"""A hero's sheet."""

from rules.core.commands import Given
from rules.core.modifiers import Number
from rules.intrepid.heroes import masteries
from rules.intrepid.state import GEAR, HERO_HP, Figure, Hero, Scene, Terms
from rules.text.words import signed
from rules.views import sheets
from rules.views.things import ItemView, View


def max_hp(figure: Figure) -> Number:
    if isinstance(figure, Hero):
        return Number.of("Every hero", HERO_HP).add("The Guide’s correction", figure.max_hp - HERO_HP)
    return Number.of("Set by the Guide", figure.max_hp)


class Numbers(View, frozen=True):
    attack: Number
    reduction: Number
    against_blasters: Number | None
    gear: list[str]


def numbers_of(figure: Figure) -> Numbers:
    reduction, against_blasters = masteries.reduction(figure), masteries.reduction(figure, blaster=True)
    return Numbers(
        Number.of(figure.offense, figure.offense_bonus),
        reduction,
        against_blasters if against_blasters.total != reduction.total else None,
        [GEAR[key] for key in figure.gear],
    )


class Glance(sheets.Glance, frozen=True):
    numbers: Numbers


class Sheet(Glance, frozen=True):
    max_hp: Number
    backpack: list[ItemView]
    terms: Terms | None
    on_a_map: bool


class SheetBuilder(sheets.SheetBuilder):
    def __init__(self, scene: Scene, hero: Hero) -> None:
        super().__init__(scene, hero, max_hp(hero))
        self.numbers = numbers_of(hero)
        self.terms = scene.the_fight().terms if scene.in_fight(hero) else None
        self.on_a_map = scene.in_fight(hero) and hero.up and scene.board is not None


def glance(scene: Scene, hero: Hero) -> Glance:
    return Glance.of(SheetBuilder(scene, hero))


def sheet(scene: Scene, hero: Hero, draft: Given) -> Sheet:
    return Sheet.of(SheetBuilder(scene, hero))


def shared(scene: Scene) -> None:
    """Nothing but loot."""


def reminders(scene: Scene, hero: Hero) -> list[str]:
    return []


def vitals(scene: Scene, hero: Hero) -> dict[str, str]:
    return {
        "HP": f"{hero.hp} / {hero.max_hp}",
        "Attack": signed(hero.offense_bonus),
        "DR": str(masteries.reduction(hero).total),
        "DR, blasters": str(masteries.reduction(hero, blaster=True).total),
    }

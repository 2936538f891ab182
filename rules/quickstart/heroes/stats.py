"""Derived numbers, each as its labelled parts. None of them is stored."""

from rules.core.modifiers import Number, Part
from rules.quickstart.abilities.kinds import consult, standings_of
from rules.quickstart.abilities.situations import Armory
from rules.quickstart.state import FEET, Defense, Figure, Hero, Scene, Weapon

CHECKS = {"body": "Body", "agility": "Agility", "mind": "Mind", "perception": "Perception"}
MISCELLANEOUS = {"fort": "Fortitude", "reflex": "Reflex", "will": "Will", "armor": "Armour"}
MISCELLANEOUS |= {"attack": "Hit", "initiative": "Initiative", "perception": "Perception", "resist": "Resist"}
ATTACKS_WITH = {"melee": "body", "ranged": "agility", "special": "mind"}
STAT_BLOCK = "Stat block"


def _finished(figure: Figure, name: str, number: Number) -> Number:
    for each, _ in standings_of(figure):
        if name in each.adds:
            number.add(each.name, each.adds[name])
    extra = figure.miscellaneous.get(name, 0) if isinstance(figure, Hero) else 0
    return number.add("Miscellaneous", extra)


def _attributes(hero: Hero, *names: str) -> Number:
    return Number([Part(name.title(), getattr(hero, name)) for name in names])


def defense(scene: Scene, figure: Figure, name: Defense) -> Number:
    if not isinstance(figure, Hero):
        return _finished(figure, name, Number.of(STAT_BLOCK, getattr(figure, name)))
    attribute = {"fort": "body", "reflex": "agility", "will": scene.options.will_defense}[name]
    return _finished(figure, name, Number.of("Base", 10).add(attribute.title(), getattr(figure, attribute)))


def armor(figure: Figure) -> Number:
    rating = Number() if isinstance(figure, Hero) else Number.of(STAT_BLOCK, figure.armor)
    return _finished(figure, "armor", rating).at_least("Minimum", 0)


def speed(figure: Figure) -> Number:
    """In feet."""
    return _finished(figure, "speed", Number.of("Speed", figure.speed)).at_least("Minimum", 0)


def squares(figure: Figure) -> int:
    return speed(figure).total // FEET


def initiative(figure: Figure) -> Number:
    if isinstance(figure, Hero):
        return _finished(figure, "initiative", _attributes(figure, "wits", "agility"))
    return Number().add("Initiative", figure.initiative)


def perception(figure: Figure) -> Number:
    if isinstance(figure, Hero):
        return _finished(figure, "perception", _attributes(figure, "awareness", "mind"))
    return Number().add("Perception", figure.perception)


def check(hero: Hero, kind: str) -> Number:
    return perception(hero) if kind == "perception" else _attributes(hero, kind)


def resist(figure: Figure) -> Number:
    return _finished(figure, "resist", Number())


def to_hit(figure: Figure, weapon: Weapon) -> Number:
    attribute = weapon.attribute or ATTACKS_WITH[weapon.kind]
    bonus = _attributes(figure, attribute) if isinstance(figure, Hero) else Number()
    return _finished(figure, "attack", bonus.add(weapon.name, weapon.bonus))


def weapons(scene: Scene, figure: Figure) -> dict[str, Weapon]:
    """Those carried, then those grown."""
    carried = {weapon.key: weapon for weapon in figure.weapons}
    return consult(Armory(scene=scene, actor=figure, weapons=carried)).weapons

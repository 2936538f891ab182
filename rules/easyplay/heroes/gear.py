"""Weapons, armour and kit, and what a hero has in hand."""

from dataclasses import dataclass

from rules.core.modifiers import Number
from rules.core.scene import Item
from rules.easyplay.state import ATTRIBUTES, Attribute, Hero
from rules.text.words import count, listed, signed


@dataclass(frozen=True)
class Weapon:
    key: str
    style: str
    damage: int
    reach: int
    hands: int
    attributes: tuple[Attribute, ...]
    make: str = ""  # the id of a homebrew weapon, whose `key` is the style that it counts as

    @property
    def ranged(self) -> bool:
        return self.key in ("thrown", "ranged")

    @property
    def text(self) -> str:
        attributes = listed((ATTRIBUTES[a] for a in self.attributes), "or")
        return (
            f"{self.damage} damage + {attributes}, {count(self.reach, 'pace')}, {count(self.hands, 'hand')}."
        )


@dataclass(frozen=True)
class Armor:
    key: str
    style: str
    evade: int
    speed: int
    might: int  # the least that can wear it

    @property
    def text(self) -> str:
        needs = f" Needs Might {self.might}." if self.might > 1 else ""
        return f"Evade {signed(self.evade)}, Speed {signed(self.speed)}.{needs}"


WEAPONS = {
    weapon.key: weapon
    for weapon in (
        Weapon("unarmed", "Unarmed Strike", 1, 1, 1, ("might", "agility")),
        Weapon("improvised", "Improvised Tool", 2, 1, 1, ("might",)),
        Weapon("thrown", "Ranged/Thrown", 1, 3, 1, ("agility", "will")),
        Weapon("ranged", "Ranged Weapon", 2, 8, 2, ("will",)),
        Weapon("light-melee", "Light Melee", 3, 1, 1, ("might", "agility")),
        Weapon("heavy-melee", "Heavy Melee", 4, 1, 2, ("might",)),
    )
}
ARMORS = {
    armor.key: armor
    for armor in (
        Armor("light-armor", "Light Armor", 1, 0, 1),
        Armor("medium-armor", "Medium Armor", 2, -1, 2),
        Armor("heavy-armor", "Heavy Armor", 3, -2, 3),
    )
}
UNARMORED = Armor("unarmored", "Unarmored", 0, 1, 0)
SHIELD = "shield"
SHIELD_SPEED = -1
KIT = {"tool": "Tools", "explosives": "Explosives", "medical-gear": "Medical Gear", "other": "Something else"}
FISTS = Item(id="unarmed", kind="unarmed", ready=True)


@dataclass(frozen=True)
class Style:
    """The weapons that an ability works with."""

    name: str
    keys: frozenset[str]
    hands: int = 2  # at most

    def suits(self, weapon: Weapon) -> bool:
        return weapon.key in self.keys and weapon.hands <= self.hands


MELEE = Style("a melee weapon", frozenset(w.key for w in WEAPONS.values() if not w.ranged))
RANGED = Style("a ranged or thrown weapon", frozenset(w.key for w in WEAPONS.values() if w.ranged))
ANY_WEAPON = Style("a weapon", frozenset(WEAPONS))
HEAVY = Style("a Heavy Melee weapon", frozenset({"heavy-melee"}))
LIGHT = Style("a Light Melee weapon", frozenset({"light-melee"}))
LIGHT_OR_UNARMED = Style("a Light Melee weapon or bare hands", frozenset({"light-melee", "unarmed"}))
ONE_HANDED = Style("a one-handed weapon or bare hands", frozenset(WEAPONS), hands=1)


def as_weapon(hero: Hero, kind: str) -> Weapon | None:
    return WEAPONS.get(kind) or getattr(hero.homebrew.get(kind), "as_weapon", None)


def weapon_of(hero: Hero, item: Item) -> Weapon:
    """The book's or the campaign's own."""
    weapon = WEAPONS.get(item.kind) or as_weapon(hero, item.kind)
    assert weapon, item.kind
    return weapon


def armor_of(hero: Hero, kind: str) -> Armor | None:
    return ARMORS.get(kind) or getattr(hero.homebrew.get(kind), "as_armor", None)


def add_bonuses(number: Number, hero: Hero, bonus: str, wielded: Item | None = None) -> Number:
    """What legendary gear in the Active Slots adds. A weapon helps only the attacks made with it."""
    if hero.homebrew:
        for kind, item in {item.kind: item for item in slotted(hero)}.items():
            rule = hero.homebrew.get(kind)
            idle = wielded and kind != wielded.kind and as_weapon(hero, kind)
            if rule and not idle:
                number.add(item.name or rule.name, getattr(rule, "bonuses", {}).get(bonus, 0))
    return number


def slotted(hero: Hero) -> list[Item]:
    return [item for item in hero.items if item.ready]


def weapons(hero: Hero) -> list[Item]:
    return [*[item for item in hero.items if item.ready and as_weapon(hero, item.kind)], FISTS]


def in_hand(hero: Hero) -> Item:
    first = None
    for item in hero.items:
        if item.ready and as_weapon(hero, item.kind):
            if item.id == hero.wielding or not hero.wielding:
                return item
            first = first or item
    return FISTS if first is None or hero.wielding == FISTS.id else first


def worn(hero: Hero) -> Armor:
    """The best armour in the Active Slots."""
    best = UNARMORED
    for item in hero.items:
        armor = item.ready and (armor_of(hero, item.kind) if hero.homebrew else ARMORS.get(item.kind))
        if armor and (best is UNARMORED or armor.evade > best.evade):
            best = armor
    return best


def bears_shield(hero: Hero) -> bool:
    return SHIELD in [item.kind for item in hero.items if item.ready]


def shield_in_hand(hero: Hero) -> bool:
    return bears_shield(hero) and weapon_of(hero, in_hand(hero)).hands == 1


def best_attribute(hero: Hero, weapon: Weapon) -> Attribute:
    return max(weapon.attributes, key=hero.score) if len(weapon.attributes) > 1 else weapon.attributes[0]


def heaviest_for(might: int, wanted: Armor) -> Armor:
    if wanted.might <= might:
        return wanted
    fitting = [a for a in (UNARMORED, *ARMORS.values()) if a.might <= might and a.evade <= wanted.evade]
    return fitting[-1]

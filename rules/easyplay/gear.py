"""Weapons, armour and kit, and what a hero has in hand."""

from dataclasses import dataclass

from rules.easyplay.state import ATTRIBUTES, Attribute, Hero
from rules.scene import Item
from rules.words import count, listed, signed


@dataclass(frozen=True)
class Weapon:
    key: str
    style: str
    damage: int
    reach: int
    hands: int
    attributes: tuple[Attribute, ...]

    @property
    def ranged(self) -> bool:
        return self.reach > 1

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


MELEE = Style("a melee weapon", frozenset(w.key for w in WEAPONS.values() if not w.ranged))
RANGED = Style("a ranged or thrown weapon", frozenset(w.key for w in WEAPONS.values() if w.ranged))
ANY_WEAPON = Style("a weapon", frozenset(WEAPONS))
HEAVY = Style("a Heavy Melee weapon", frozenset({"heavy-melee"}))
LIGHT = Style("a Light Melee weapon", frozenset({"light-melee"}))
LIGHT_OR_UNARMED = Style("a Light Melee weapon or bare hands", frozenset({"light-melee", "unarmed"}))
ONE_HANDED = Style(
    "a one-handed weapon or bare hands", frozenset(w.key for w in WEAPONS.values() if w.hands == 1)
)


def slotted(hero: Hero) -> list[Item]:
    return [item for item in hero.items if item.ready]


def weapons(hero: Hero) -> list[Item]:
    return [*(item for item in hero.items if item.ready and item.kind in WEAPONS), FISTS]


def in_hand(hero: Hero) -> Item:
    ready = weapons(hero)
    return next((item for item in ready if item.id == hero.wielding), ready[0])


def worn(hero: Hero) -> Armor:
    """The best armour in the Active Slots."""
    armors = [ARMORS[item.kind] for item in hero.items if item.ready and item.kind in ARMORS]
    return max(armors, key=lambda armor: armor.evade, default=UNARMORED)


def bears_shield(hero: Hero) -> bool:
    return any(item.ready and item.kind == SHIELD for item in hero.items)


def shield_in_hand(hero: Hero) -> bool:
    return bears_shield(hero) and WEAPONS[in_hand(hero).kind].hands == 1


def best_attribute(hero: Hero, weapon: Weapon) -> Attribute:
    return max(weapon.attributes, key=hero.score)


def heaviest_for(might: int, wanted: Armor) -> Armor:
    fitting = [a for a in (UNARMORED, *ARMORS.values()) if a.might <= might and a.evade <= wanted.evade]
    return fitting[-1]

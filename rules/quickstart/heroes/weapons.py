"""Attacks in a stat block: how they read, and what makes one sound."""

from functools import partial
from typing import Any

from rules.core.refusal import require
from rules.quickstart.fight.limits import LIMITS
from rules.quickstart.heroes.notation import dice_of
from rules.quickstart.state import DEFENSES, FEET, Kind, Trait, Weapon
from rules.text.words import signed

TRAITS: dict[Trait, str] = {
    "light": "The penalty for a secondary attack is 2 less.",
    "swift": "It can make both of a turn’s attacks.",
    "unwieldy": "A natural 2 misses, as a 1 does.",
    "wounding": "Its first hit in each round adds 1 condition damage.",
    "secondary": "It attacks with the secondary action, at no penalty.",
}
INFLICTIONS = {
    "": "Nothing more",
    "prone": "Knocks prone",
    "distorted": "−2 on attacks for a round",
    "wounded": "2 damage a die each turn, until resisted",
}
KINDS: dict[Kind, str] = {
    "melee": "It reaches one square. A hero adds Body.",
    "ranged": "It reaches any distance, unless it lists one. A hero adds Agility.",
    "special": "It ignores posture, flanking and firing into melee. A hero adds Mind.",
}
EXPOSES = "leaves the target exposed until the attacker’s next turn."


def _weapon(kind: Kind, name: str, damage: str = "", key: str = "", **facts: Any) -> Weapon:
    return Weapon(key=key or name.lower().replace(" ", "-"), name=name, kind=kind, damage=damage, **facts)


melee, ranged, special = partial(_weapon, "melee"), partial(_weapon, "ranged"), partial(_weapon, "special")


def facts(weapon: Weapon, expose_on: int, exploit_dice: int | None = None) -> list[tuple[str, str]]:
    """All but its bonus and damage, each with its meaning if it is a term."""
    limit, reach = LIMITS[weapon.limit], f" {weapon.range} ft" if weapon.range else ""
    exploit = f"Exploit {exploit_dice or ''}d{weapon.exploit}" if weapon.exploit and exploit_dice != 0 else ""
    found = [
        (weapon.kind.title() + reach, "" if weapon.attribute else KINDS[weapon.kind]),
        (f"against {DEFENSES[weapon.against]}" if weapon.against != "reflex" else "", ""),
        (exploit, "Added to the damage when the target is exposed."),
        ("Exposes on a hit" if expose_on == 1 else "", f"Any hit {EXPOSES}"),
        (f"Expose {expose_on}" if expose_on > 1 else "", f"A hit that reaches {expose_on} {EXPOSES}"),
        (f"Armour pen {weapon.pen}" if weapon.pen else "", "It ignores that much armour."),
        *((trait.title(), TRAITS[trait]) for trait in weapon.traits),
        (INFLICTIONS[weapon.inflicts] if weapon.inflicts else "", ""),
        (limit.text, limit.rule),
    ]
    return [each for each in found if each[0]]


def describe(weapon: Weapon, *, named: bool = False) -> str:
    words = (word for word, _ in facts(weapon, weapon.expose))
    parts = [f"{signed(weapon.bonus)} to hit", weapon.damage or "no damage", *words]
    return f"{f'{weapon.name}: ' if named else ''}{', '.join(parts)}."


def validate(weapon: Weapon) -> None:
    dice_of(weapon.damage)
    require(weapon.limit in LIMITS, f"There is no limit “{weapon.limit}”.", "limit")
    require(weapon.inflicts in INFLICTIONS, f"No attack inflicts “{weapon.inflicts}”.", "inflicts")
    require(weapon.exploit != 1, "An exploit die has at least 2 sides.", "exploit")
    require(not weapon.range % FEET, f"A range is a multiple of {FEET} ft.", "range")

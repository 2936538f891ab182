"""Derived numbers, each as its labelled parts. None of them is stored."""

from dataclasses import dataclass

from rules.core.maximums import follow
from rules.core.modifiers import Number, Part
from rules.core.scene import Item
from rules.easyplay.abilities.effects import consult
from rules.easyplay.abilities.situations import FoeDamage, Speed
from rules.easyplay.foes.tiers import BRACKETS, TIERS, bracket, build_of
from rules.easyplay.heroes import gear
from rules.easyplay.state import ATTRIBUTES, POOL_OF, POOLS, Attribute, Figure, Foe, Hero, Pool, Scene

CORRECTED = "Guide’s correction"
BASE_HP = 20
BASE_SPEED = 3
BASE_SLOTS = 4
XP_PER_LEVEL = 10
_ATTRIBUTE_OF = {pool: name for name, pool in POOL_OF.items()}


@dataclass(frozen=True)
class Level:
    tier: int
    attribute: bool = False
    hp: int = 0
    pool: Pool | None = None

    def adds(self, name: str) -> int:
        return self.hp if name == "hp" else int(self.pool == name)


LEVELS = {
    1: Level(1),
    2: Level(1, attribute=True),
    3: Level(1, hp=3, pool="force"),
    4: Level(2, attribute=True),
    5: Level(2, pool="reflex"),
    6: Level(2, attribute=True),
    7: Level(3, pool="rp"),
    8: Level(3),
}
# What the levels up to each have added to HP and to each pool.
_GAINS = {
    (name, reached): [
        Part(f"Level {n}", each.adds(name)) for n, each in LEVELS.items() if n <= reached and each.adds(name)
    ]
    for name in ("hp", *POOLS)
    for reached in LEVELS
}


def xp_for(level: int) -> int:
    return XP_PER_LEVEL * (level - 1)


def _corrected(number: Number, figure: Figure, key: str, floor: int | None = 0) -> Number:
    if isinstance(figure, Foe) and figure.own and (own := getattr(figure.own, key)) is not None:
        number.add("Bestiary", own - number.total)
    if figure.corrections:
        number.add(CORRECTED, figure.corrections.get(key, 0))
    return number if floor is None else number.at_least("Minimum", floor)


def attribute(hero: Hero, name: Attribute) -> Number:
    later = Number()
    for pick in hero.picks:
        later.add(f"Level {pick.level}", pick.attribute == name)
    later.add(CORRECTED, hero.corrections.get(name, 0))
    return Number([*Number.of("At creation", hero.score(name) - later.total).parts, *later.parts])


def max_hp(figure: Figure) -> Number:
    if isinstance(figure, Hero):
        hp = Number.of("Base", BASE_HP).add("Might", figure.might)
        hp.parts += _GAINS["hp", figure.level]
    else:
        tier, step = TIERS[figure.tier], bracket(figure.level)
        hp = Number.of(tier.name, tier.hp).add(BRACKETS[step], tier.more_hp[step])
        if fixed := build_of(figure.role).hp:
            hp.at_most(figure.role.title(), fixed)
    return _corrected(hp, figure, "max_hp", 1)


def max_pool(hero: Hero, pool: Pool) -> Number:
    name = _ATTRIBUTE_OF[pool]
    points = Number.of(f"{ATTRIBUTES[name]} × 2", hero.score(name) * 2)
    points.parts += _GAINS[pool, hero.level]
    return _corrected(points, hero, f"max_{pool}")


def is_full(hero: Hero, pool: Pool) -> bool:
    return hero.points(pool) >= max_pool(hero, pool).total


def maximums(figure: Figure) -> dict[str, int]:
    most = {"hp": max_hp(figure).total}
    if isinstance(figure, Hero):
        most |= {pool: max_pool(figure, pool).total for pool in POOLS}
    return most


def fill(hero: Hero) -> None:
    for name, most in maximums(hero).items():
        setattr(hero, name, most)


def follow_maximums(figure: Figure, before: dict[str, int]) -> None:
    """Move each current value as far as its maximum has moved. This drops nobody and revives nobody."""
    for name, most in maximums(figure).items():
        if name != "hp" or figure.hp:
            follow(figure, name, most - before[name], least=1 if name == "hp" else 0)


def evade(hero: Hero) -> Number:
    armor = gear.worn(hero)
    bonus = gear.add_bonuses(Number.of(armor.style, armor.evade), hero, "evade")
    return _corrected(bonus, hero, "evade", None)


def slots(hero: Hero) -> Number:
    return _corrected(Number.of("Base", BASE_SLOTS).add("Might", hero.might), hero, "slots")


def overloaded(hero: Hero) -> bool:
    return len(gear.slotted(hero)) > slots(hero).total


def weapon_damage(hero: Hero, item: Item) -> Number:
    weapon = gear.weapon_of(hero, item)
    name = gear.best_attribute(hero, weapon)
    damage = Number.of(weapon.style, weapon.damage).add(ATTRIBUTES[name], hero.score(name))
    return _corrected(gear.add_bonuses(damage, hero, "damage", item), hero, "damage")


def held_damage(hero: Hero) -> Number:
    return weapon_damage(hero, gear.in_hand(hero))


def base_speed(figure: Figure) -> Number:
    if isinstance(figure, Hero):
        armor = gear.worn(figure)
        paces = Number.of("Base", BASE_SPEED).add(armor.style, armor.speed)
        if gear.bears_shield(figure):
            paces.add("Shield", gear.SHIELD_SPEED)
        gear.add_bonuses(paces, figure, "speed")
    else:
        tier = TIERS[figure.tier]
        paces = Number.of(tier.name, tier.speed)
        if figure.role:
            paces.add(figure.role.title(), build_of(figure.role).speed)
    return _corrected(paces.at_least("Minimum", 1), figure, "speed")


def speed(scene: Scene, figure: Figure) -> Number:
    found = consult(Speed(scene=scene, figure=figure, paces=base_speed(figure)), figure)
    paces = found.paces
    if found.halved:
        paces.at_most(f"{found.halved}: halved", max(1, paces.total // 2))
    if found.doubled:
        paces.add(f"{found.doubled}: doubled", paces.total)
    for name, cap in found.caps.items():
        paces.at_most(name, cap)
    return paces


def base_damage(foe: Foe) -> Number:
    tier, step = TIERS[foe.tier], bracket(foe.level)
    damage = Number.of(tier.name, tier.damage).add(BRACKETS[step], tier.more_damage[step])
    return _corrected(damage.add(foe.role.title(), build_of(foe.role).damage), foe, "damage")


def label_for(foe: Foe, label: str) -> str:
    """What would name a disguised foe's tier, role or trait is put down to the foe itself."""
    return foe.name if foe.true_name else label


def foe_damage(scene: Scene, foe: Foe) -> Number:
    damage = base_damage(foe)
    if foe.true_name:
        damage = Number.of(foe.name, damage.total)
    return consult(FoeDamage(scene=scene, foe=foe, damage=damage), foe).damage


def foe_reach(foe: Foe) -> int:
    return (foe.own and foe.own.reach) or build_of(foe.role).reach


def fragile(foe: Foe) -> bool:
    """Any weapon hit drops it."""
    return foe.tier == "minion" or build_of(foe.role).fragile

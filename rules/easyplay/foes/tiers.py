"""The four threat tiers, and how they grow with the party's level."""

from dataclasses import dataclass

from rules.easyplay.state import Hero, TierKey


@dataclass(frozen=True)
class Tier:
    key: TierKey
    name: str
    mod: int
    hp: int
    damage: int
    speed: int
    more_hp: tuple[int, int, int]  # in each bracket
    more_damage: tuple[int, int, int]
    actions: int = 1


TIERS = {
    tier.key: tier
    for tier in (
        Tier("minion", "Minion", 1, 3, 2, 3, (0, 0, 0), (0, 1, 2)),
        Tier("standard", "Standard", 2, 12, 4, 3, (0, 5, 15), (0, 1, 2)),
        Tier("elite", "Elite", 3, 25, 6, 4, (0, 5, 15), (0, 1, 2)),
        Tier("boss", "Boss", 4, 55, 7, 4, (0, 15, 30), (0, 0, 0), actions=2),
    )
}
BRACKETS = ("Levels 1–2", "Levels 3–5", "Levels 6–8")


@dataclass(frozen=True)
class Build:
    """The numbers that a role changes."""

    damage: int = 0
    speed: int = 0
    reach: int = 1
    hp: int | None = None
    fragile: bool = False


PLAIN = Build()
BUILDS = {
    "brute": Build(damage=2, speed=-1),
    "sniper": Build(reach=8),
    "swarmer": Build(hp=3, fragile=True),
}


def build_of(role: str) -> Build:
    return BUILDS.get(role, PLAIN)


def bracket(level: int) -> int:
    return level // 3


def party_level(heroes: list[Hero]) -> int:
    return sum(hero.level for hero in heroes) // len(heroes) if heroes else 1

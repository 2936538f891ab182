"""Foes of our own, from fodder to boss. The book has none. Each has its own initial, for its tokens."""

from dataclasses import dataclass
from typing import Any

from rules.quickstart.state import Foe, Weapon


@dataclass(frozen=True)
class Entry:
    rank: str
    text: str
    block: Foe


BESTIARY: dict[str, Entry] = {}


def _key(name: str) -> str:
    return name.lower().replace(" ", "-")


def _weapon(name: str, bonus: int, damage: str, **facts: Any) -> Weapon:
    return Weapon(key=_key(name), name=name, bonus=bonus, damage=damage, **facts)


def _foe(
    rank: str, name: str, text: str, hp: int, defenses: tuple[int, int, int], *weapons: Weapon, **facts: Any
) -> None:
    fort, reflex, will = defenses
    block = Foe(id="", name=name, kind=name, hp=hp, max_hp=hp, fort=fort, reflex=reflex, will=will, **facts)
    block.weapons = list(weapons)
    BESTIARY[_key(name)] = Entry(rank, text, block)


_foe(
    *("Fodder", "Scrap Rat", "Quick, and never alone.", 6, (10, 13, 9)),
    _weapon("Bite", 3, "d4+1"),
    speed=40,
    initiative=3,
    agility=3,
    perception=2,
)
_foe(
    *("Fodder", "Junker", "Shoots from afar with what it has found.", 10, (11, 11, 10)),
    _weapon("Pipe Gun", 3, "d6+1", kind="ranged"),
    _weapon("Shiv", 2, "d4", traits=["light"]),
    initiative=1,
    agility=1,
)
_foe(
    *("Soldier", "Dust Raider", "Charges in, and punishes an opening.", 24, (13, 12, 11)),
    _weapon("Machete", 5, "d8+3", exploit=6),
    _weapon("Sawn-Off", 2, "d8", kind="ranged", range=30, traits=["light"], limit="other-round"),
    armor=1,
    initiative=2,
    agility=1,
    perception=1,
)
_foe(
    *("Soldier", "Watch Drone", "Marks a target for the others.", 18, (12, 14, 10)),
    _weapon("Stutter Laser", 5, "d6+2", kind="ranged", exploit=4),
    _weapon(
        "Marker Beam",
        3,
        "",
        kind="special",
        against="will",
        expose=1,
        traits=["secondary"],
        limit="other-round",
    ),
    armor=2,
    initiative=3,
    agility=2,
    perception=5,
)
_foe(
    *("Soldier", "Rift Hound", "Runs its prey down, and drags it to the ground.", 28, (13, 14, 11)),
    _weapon("Jaws", 5, "d8+2", exploit=6, inflicts="prone"),
    speed=50,
    initiative=4,
    agility=3,
    perception=4,
)
_foe(
    *("Specialist", "Long Eye", "Deadly to anyone who stays on their feet.", 22, (11, 14, 12)),
    _weapon("Coil Rifle", 6, "d10", kind="ranged", exploit=6, pen=1),
    _weapon("Knife", 3, "d4", traits=["light"]),
    precision=2,
    initiative=5,
    agility=3,
    perception=5,
)
_foe(
    *("Specialist", "Mind Leech", "Blurs the senses, and leaves wounds that stay open.", 34, (11, 12, 16)),
    _weapon(
        "Static Scream", 6, "d8+2", kind="special", against="will", expose=19, inflicts="distorted", range=60
    ),
    _weapon("Tendrils", 5, "d6", inflicts="wounded", traits=["light"]),
    initiative=2,
    agility=1,
    perception=4,
)
_foe(
    *("Elite", "Breaker Hulk", "Slow and plated. Its stomp sets up its fist.", 70, (16, 11, 11)),
    _weapon("Piston Fist", 7, "2d8+3", exploit=8, traits=["unwieldy"]),
    _weapon("Stomp", 5, "d6", against="fort", inflicts="prone", traits=["secondary"], limit="other-round"),
    armor=3,
    speed=25,
    precision=2,
)
_foe(
    *("Boss", "Iron Walker", "A gun platform on legs, and a match for four heroes.", 170, (16, 13, 14)),
    _weapon("Autocannon", 8, "2d8+4", kind="ranged", exploit=8, pen=1),
    _weapon("Mortar", 7, "4d8", kind="special", against="fort", inflicts="prone", limit="encounter"),
    _weapon("Flamer", 7, "2d6", kind="special", range=40, inflicts="wounded", traits=["secondary"]),
    _weapon("Kick", 7, "d12+4", inflicts="prone"),
    armor=3,
    speed=25,
    precision=2,
    initiative=5,
    agility=1,
    perception=4,
)

LINEUPS: dict[str, tuple[str, dict[str, int]]] = {
    "scavenger-camp": ("Scavenger Camp", {"scrap-rat": 4, "junker": 4}),
    "raiding-party": ("Raiding Party", {"dust-raider": 3, "rift-hound": 1, "long-eye": 1}),
    "breach-team": ("Breach Team", {"breaker-hulk": 1, "mind-leech": 1, "watch-drone": 2, "dust-raider": 2}),
    "siege": ("Siege", {"iron-walker": 1, "watch-drone": 2, "dust-raider": 2}),
}

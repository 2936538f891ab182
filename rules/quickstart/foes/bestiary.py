"""Foes of our own, from fodder to boss. The book has none. Each has its own initial, for its tokens."""

from dataclasses import dataclass
from typing import Any

from rules.quickstart.heroes.weapons import melee, ranged, special
from rules.quickstart.state import Foe, Weapon


@dataclass(frozen=True)
class Entry:
    rank: str
    text: str
    block: Foe


BESTIARY: dict[str, Entry] = {}


def _foe(name: str, hp: int, defenses: tuple[int, int, int], **facts: Any) -> Foe:
    fort, reflex, will = defenses
    return Foe(id="", name=name, kind=name, hp=hp, max_hp=hp, fort=fort, reflex=reflex, will=will, **facts)


def _enter(block: Foe, rank: str, text: str, *weapons: Weapon) -> None:
    block.weapons = list(weapons)
    BESTIARY[block.name.lower().replace(" ", "-")] = Entry(rank, text, block)


_enter(
    _foe("Scrap Rat", 6, (10, 13, 9), speed=40, initiative=3, agility=3, perception=2),
    "Fodder",
    "Quick, and never alone.",
    melee("Bite", "d4+1", bonus=3),
)
_enter(
    _foe("Junker", 10, (11, 11, 10), initiative=1, agility=1),
    "Fodder",
    "Shoots from afar with what it has found.",
    ranged("Pipe Gun", "d6+1", bonus=3),
    melee("Shiv", "d4", bonus=2, traits=["light"]),
)
_enter(
    _foe("Dust Raider", 24, (13, 12, 11), armor=1, initiative=2, agility=1, perception=1),
    "Soldier",
    "Charges in, and punishes an opening.",
    melee("Machete", "d8+3", bonus=5, exploit=6),
    ranged("Sawn-Off", "d8", bonus=2, range=30, traits=["light"], limit="other-round"),
)
_enter(
    _foe("Watch Drone", 18, (12, 14, 10), armor=2, initiative=3, agility=2, perception=5),
    "Soldier",
    "Marks a target for the others.",
    ranged("Stutter Laser", "d6+2", bonus=5, exploit=4),
    special("Marker Beam", bonus=3, against="will", expose=1, traits=["secondary"], limit="other-round"),
)
_enter(
    _foe("Rift Hound", 28, (13, 14, 11), speed=50, initiative=4, agility=3, perception=4),
    "Soldier",
    "Runs its prey down, and drags it to the ground.",
    melee("Jaws", "d8+2", bonus=5, exploit=6, inflicts="prone"),
)
_enter(
    _foe("Long Eye", 22, (11, 14, 12), precision=2, initiative=5, agility=3, perception=5),
    "Specialist",
    "Deadly to anyone who stays on their feet.",
    ranged("Coil Rifle", "d10", bonus=6, exploit=6, pen=1),
    melee("Knife", "d4", bonus=3, traits=["light"]),
)
_enter(
    _foe("Mind Leech", 34, (11, 12, 16), initiative=2, agility=1, perception=4),
    "Specialist",
    "Blurs the senses, and leaves wounds that stay open.",
    special("Static Scream", "d8+2", bonus=6, against="will", expose=19, inflicts="distorted", range=60),
    melee("Tendrils", "d6", bonus=5, inflicts="wounded", traits=["light"]),
)
_enter(
    _foe("Breaker Hulk", 70, (16, 11, 11), armor=3, speed=25, precision=2),
    "Elite",
    "Slow and plated. Its stomp sets up its fist.",
    melee("Piston Fist", "2d8+3", bonus=7, exploit=8, traits=["unwieldy"]),
    melee(
        "Stomp", "d6", bonus=5, against="fort", inflicts="prone", traits=["secondary"], limit="other-round"
    ),
)
_enter(
    _foe(
        "Iron Walker",
        170,
        (16, 13, 14),
        armor=3,
        speed=25,
        precision=2,
        initiative=5,
        agility=1,
        perception=4,
    ),
    "Boss",
    "A gun platform on legs, and a match for four heroes.",
    ranged("Autocannon", "2d8+4", bonus=8, exploit=8, pen=1),
    special("Mortar", "4d8", bonus=7, against="fort", inflicts="prone", limit="encounter"),
    special("Flamer", "2d6", bonus=7, range=40, inflicts="wounded", traits=["secondary"]),
    melee("Kick", "d12+4", bonus=7, inflicts="prone"),
)

LINEUPS: dict[str, tuple[str, dict[str, int]]] = {
    "scavenger-camp": ("Scavenger Camp", {"scrap-rat": 4, "junker": 4}),
    "raiding-party": ("Raiding Party", {"dust-raider": 3, "rift-hound": 1, "long-eye": 1}),
    "breach-team": ("Breach Team", {"breaker-hulk": 1, "mind-leech": 1, "watch-drone": 2, "dust-raider": 2}),
    "siege": ("Siege", {"iron-walker": 1, "watch-drone": 2, "dust-raider": 2}),
}

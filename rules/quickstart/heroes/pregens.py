"""The four characters. Each has a module in `abilities`, with its stat block and all that it can do."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from rules.quickstart.state import Hero, Weapon


@dataclass(frozen=True)
class Pregen:
    name: str
    text: str
    block: Hero
    tactics: str = ""  # how a forecast plays it, where that is not obvious
    unused: Callable[[Hero], list[str]] = lambda hero: []

    def __post_init__(self) -> None:
        PREGENS[self.block.pregen] = self


PREGENS: dict[str, Pregen] = {}


class Attributes(NamedTuple):
    body: int
    agility: int
    mind: int
    awareness: int
    wits: int


class Reserves(NamedTuple):
    max_hp: int
    max_endurance: int
    max_fortune: int
    vigor: str
    luck: int


def stat_block(key: str, attributes: Attributes, reserves: Reserves, *weapons: Weapon, **more: Any) -> Hero:
    """The character's own name is its key, capitalised."""
    numbers = attributes._asdict() | reserves._asdict() | more
    return Hero(id="", name=key.title(), pregen=key, hp=reserves.max_hp, weapons=list(weapons), **numbers)

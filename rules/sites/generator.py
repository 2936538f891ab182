"""What a game provides if it can make adventures."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, Protocol

from msgspec import Struct

from rules.core.commands import AnyCommand
from rules.core.dice import Die
from rules.ground.grid import Square
from rules.packs.contents import Entry, Pack, PackFoe
from rules.places.state import Area, Danger, Place

Length = Literal["short", "evening", "long"]
AUTHOR = "Guidepost’s generator"
AREAS: dict[Length, int] = {"short": 7, "evening": 10, "long": 13}


class Order(Struct, frozen=True, kw_only=True):
    genre: str
    level: int = 1
    heroes: int = 4
    length: Length = "evening"
    danger: Danger = "fair"
    site: str = ""  # for a map: what it is, unless the dice are to say
    used: tuple[str, ...] = ()  # the sites and stories that the campaign has had, which come last


@dataclass(frozen=True)
class Means:
    die: Die
    bestiary: Mapping[str, Entry]  # the one that ships for the genre
    foes: frozenset[Square] = frozenset()  # the squares of those that stay
    heroes: frozenset[Square] = frozenset()


class Generator(Protocol):
    top_level: int

    def earned_level(self, hero: Any) -> int:
        """Whether or not the hero has taken it."""

    def set_out(self) -> AnyCommand:
        """Rests the party, and brings it to the place that it is given in."""

    def sites(self, genre: str) -> dict[str, str]:
        """What a map can be taken for, by key."""

    def adventure(self, order: Order, means: Means, place: Place | None = None) -> Pack:
        """On that map, or on a new one."""

    def stock(self, order: Order, means: Means, place: Place) -> list[PackFoe]:
        """Changes the place, and returns the foes to put in it, each with its entry in full."""

    def roll(self, means: Means, place: Place, area: Area) -> list[PackFoe]:
        """Likewise for one area that it has stocked. The Boss and the key stay."""

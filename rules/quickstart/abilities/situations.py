"""What abilities get to look at and change."""

from collections.abc import Callable
from dataclasses import dataclass, field

from msgspec import Struct

from rules.core.modifiers import Number
from rules.ground.grid import Square
from rules.quickstart.heroes.notation import Dice
from rules.quickstart.state import Defense, Effect, Figure, Hero, Play, Scene, Weapon


@dataclass(kw_only=True)
class Situation:
    scene: Scene
    actor: Figure

    @property
    def hero(self) -> Hero:
        assert isinstance(self.actor, Hero)
        return self.actor


class HeldEffect(Struct, frozen=True):
    """The trait or effect whose hook is speaking."""

    name: str
    effect: Effect | None = None

    @property
    def amount(self) -> int:
        return self.effect.amount if self.effect else 0


@dataclass(kw_only=True)
class Armory(Situation):
    weapons: dict[str, Weapon]


@dataclass(kw_only=True)
class Shot(Situation):
    """An attack about to be rolled. The bonus lacks what depends on the target's position."""

    weapon: Weapon
    target: Figure
    bonus: Number
    dice: Dice
    against: Defense
    expose: int
    exploit_dice: int
    charging: bool = False
    flips: tuple[str, ...] = ()
    drain: Number = field(default_factory=Number)  # condition damage on a hit
    others: list[Figure] = field(default_factory=list)  # those that it attacks besides
    one_roll: bool = False  # for all of them
    squares: list[Square] = field(default_factory=list)  # what it covers, for the preview
    before: list[Callable[[Play], None]] = field(default_factory=list)
    on_hit: list[Callable[[Play, Figure], None]] = field(default_factory=list)
    afterwards: list[Callable[[Play, bool], None]] = field(default_factory=list)  # told whether it hit

    def add_dice(self, number: int) -> None:
        self.dice = self.dice._replace(number=self.dice.number + number * bool(self.dice.number))


@dataclass(kw_only=True)
class Charging(Situation):
    run_up: int = 4  # squares
    off_guard: bool = True


@dataclass(kw_only=True)
class Happening(Situation):
    play: Play


class TurnStart(Happening):
    pass


class TurnEnd(Happening):
    pass


class Rested(Happening):
    pass


class Dawn(Situation):
    pass


@dataclass(kw_only=True)
class Use(Situation):
    """An action, with all that was picked for it."""

    target: Figure
    second: Figure | None = None
    picked: list[Figure] = field(default_factory=list)  # with no map, those that an area catches
    to: Square | None = None
    choice: str = ""
    under_way: bool = False  # it was legal when it began, and its dice may have been seen
    path: tuple[Square, ...] = ()
    shot: Shot | None = None

"""What abilities get to look at and change."""

from collections.abc import Callable

from msgspec import Struct, field

from rules.core.modifiers import Number
from rules.fight import abilities
from rules.ground.grid import Square
from rules.quickstart.heroes.notation import Dice
from rules.quickstart.state import Defense, Effect, Figure, Hero, Play, Scene, Weapon

HeldEffect = abilities.HeldEffect[Figure, Effect]


class Situation(Struct, kw_only=True):
    scene: Scene
    actor: Figure

    @property
    def hero(self) -> Hero:
        assert isinstance(self.actor, Hero)
        return self.actor


class Armory(Situation, kw_only=True):
    weapons: dict[str, Weapon]


class Shot(Situation, kw_only=True):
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
    others: list[Figure] = []  # those that it attacks besides
    one_roll: bool = False  # for all of them
    squares: list[Square] = []  # what it covers, for the preview
    before: list[Callable[[Play], None]] = []
    on_hit: list[Callable[[Play, Figure], None]] = []
    afterwards: list[Callable[[Play, bool], None]] = []  # told whether it hit

    def add_dice(self, number: int) -> None:
        if self.dice.number:
            self.dice = self.dice._replace(number=self.dice.number + number)


class Charging(Situation, kw_only=True):
    run_up: int = 4  # squares
    off_guard: bool = True


class Happening(Situation, kw_only=True):
    play: Play


class TurnStart(Happening):
    pass


class TurnEnd(Happening):
    pass


class Rested(Happening):
    pass


class Dawn(Situation):
    pass


class Use(Situation, kw_only=True):
    """An action, with all that was picked for it."""

    target: Figure
    second: Figure | None = None
    picked: list[Figure] = []  # with no map, those that an area catches
    to: Square | None = None
    choice: str = ""
    under_way: bool = False  # it was legal when it began, and its dice may have been seen
    path: tuple[Square, ...] = ()
    shot: Shot | None = None

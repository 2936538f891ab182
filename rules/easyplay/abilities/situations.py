"""What abilities get to look at and change, one class for each moment of play."""

from collections.abc import Callable
from dataclasses import dataclass, field

from msgspec import Struct

from rules.core.dice import Throw
from rules.core.modifiers import Number
from rules.core.scene import Item
from rules.easyplay.heroes.gear import Weapon, weapon_of
from rules.easyplay.state import Attribute, Effect, Figure, Foe, Hero, Play, Scene, Zone
from rules.ground.grid import Square


class HeldEffect(Struct, frozen=True):
    """Whose standing effect is speaking."""

    name: str
    bearer: Figure
    effect: Effect | None = None


@dataclass(kw_only=True)
class Situation:
    scene: Scene
    used: list[HeldEffect] = field(default_factory=list)  # effects that this roll uses up


@dataclass(kw_only=True)
class Rolling(Situation):
    """A hero's d20."""

    hero: Hero
    throw: Throw


@dataclass(kw_only=True)
class Check(Rolling):
    attribute: Attribute


@dataclass(kw_only=True)
class Attack(Rolling):
    foe: Foe
    item: Item
    attribute: Attribute
    damage: Number
    ignores_cover: bool = False
    used_on_hit: list[HeldEffect] = field(default_factory=list)

    @property
    def weapon(self) -> Weapon:
        return weapon_of(self.hero, self.item)


@dataclass(kw_only=True)
class Hit(Situation):
    """An attack that has hit, before its damage lands."""

    play: Play
    hero: Hero
    foe: Foe
    weapon: Weapon
    damage: Number
    victim: Foe  # who takes the damage
    afterwards: list[Callable[[], None]] = field(default_factory=list)


@dataclass(kw_only=True)
class Evasion(Rolling):
    foe: Foe
    damage: Number
    caps: dict[str, int] = field(default_factory=dict)
    certain: HeldEffect | None = None  # succeeds with no dice


@dataclass(kw_only=True)
class Struck(Situation):
    """A foe's attack has hit."""

    play: Play
    hero: Hero
    foe: Foe


@dataclass(kw_only=True)
class Dropping(Situation):
    """A hero's HP is about to reach 0."""

    play: Play
    hero: Hero
    spared: bool = False


@dataclass(kw_only=True)
class Breather(Situation):
    """A Short Breather has given its gains."""

    play: Play
    hero: Hero
    resting: list[Hero]
    treated: list[str]


@dataclass(kw_only=True)
class FoeCheck(Situation):
    foe: Foe
    attribute: Attribute
    throw: Throw


@dataclass(kw_only=True)
class FoeDamage(Situation):
    foe: Foe
    damage: Number


@dataclass(kw_only=True)
class Speed(Situation):
    figure: Figure
    paces: Number
    halved: str = ""
    doubled: str = ""
    caps: dict[str, int] = field(default_factory=dict)


@dataclass(kw_only=True)
class Going(Situation):
    """What rough ground costs someone about to move."""

    obstacle: int = 1
    free_climb: int = 0


@dataclass(kw_only=True)
class Happening(Situation):
    play: Play
    figure: Figure


class SetOff(Happening):
    """Someone is about to move of their own will."""


class Arrived(Happening):
    """Someone's move has ended."""


class TurnStart(Happening):
    pass


class TurnEnd(Happening):
    pass


class FightEnd(Happening):
    pass


@dataclass(kw_only=True)
class InZone:
    play: Play
    figure: Figure
    zone: Zone


@dataclass(kw_only=True)
class Use:
    """An action as its user has declared it, with every id looked up."""

    scene: Scene
    actor: Figure
    target: Figure
    second: Foe | None = None
    to: Square | None = None
    picked: list[Figure] = field(default_factory=list)  # who an area or a charge catches
    choice: str = ""
    weapon: Item | None = None
    rolls: list[Rolling] = field(default_factory=list)  # the rolls that it will make, ready to throw
    edge: str = ""  # the Guide's say: "advantage" or "disadvantage" for the actor

    def grant(self, rolling: Rolling) -> None:
        if self.edge:
            helps = (self.edge == "advantage") == (rolling.hero is self.actor)
            (rolling.throw.edge.favour if helps else rolling.throw.edge.hinder)("The Guide")

    @property
    def hero(self) -> Hero:
        assert isinstance(self.actor, Hero)
        return self.actor

    @property
    def foe(self) -> Foe:
        assert isinstance(self.target, Foe)
        return self.target

    @property
    def friend(self) -> Hero:
        assert isinstance(self.target, Hero)
        return self.target

    @property
    def attacks(self) -> list[Attack]:
        return [roll for roll in self.rolls if isinstance(roll, Attack)]

    @property
    def check(self) -> Check:
        return next(roll for roll in self.rolls if isinstance(roll, Check))

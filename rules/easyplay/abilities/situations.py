"""What abilities get to look at and change, one class for each moment of play."""

from collections.abc import Callable

from msgspec import Struct

from rules.core.dice import Throw
from rules.core.modifiers import Number
from rules.core.scene import Item
from rules.easyplay.heroes.gear import Weapon, weapon_of
from rules.easyplay.state import Attribute, Effect, Figure, Foe, Hero, Play, Scene, Zone
from rules.fight import abilities
from rules.ground.grid import Route, Square

HeldEffect = abilities.HeldEffect[Figure, Effect]


class Situation(Struct, kw_only=True):
    scene: Scene
    used: list[HeldEffect] = []  # effects that this roll uses up


class Rolling(Situation, kw_only=True):
    """A hero's d20."""

    hero: Hero
    throw: Throw


class Check(Rolling, kw_only=True):
    attribute: Attribute


class Attack(Rolling, kw_only=True):
    foe: Foe
    item: Item
    attribute: Attribute
    damage: Number
    ignores_cover: bool = False
    used_on_hit: list[HeldEffect] = []

    @property
    def weapon(self) -> Weapon:
        return weapon_of(self.hero, self.item)


class Hit(Situation, kw_only=True):
    """An attack that has hit, before its damage lands."""

    play: Play
    hero: Hero
    foe: Foe
    weapon: Weapon
    damage: Number
    victim: Foe  # who takes the damage
    afterwards: list[Callable[[], None]] = []


class Evasion(Rolling, kw_only=True):
    foe: Foe
    damage: Number
    caps: dict[str, int] = {}
    certain: HeldEffect | None = None  # succeeds with no dice
    power: str = ""  # what is evaded, unless it is the foe's plain attack


class Struck(Situation, kw_only=True):
    """A foe's attack has hit."""

    play: Play
    hero: Hero
    foe: Foe


class Dropping(Situation, kw_only=True):
    """A hero's HP is about to reach 0."""

    play: Play
    hero: Hero
    spared: bool = False


class Breather(Situation, kw_only=True):
    """A Short Breather has given its gains."""

    play: Play
    hero: Hero
    resting: list[Hero]
    treated: list[str]


class FoeCheck(Situation, kw_only=True):
    foe: Foe
    attribute: Attribute
    throw: Throw


class FoeDamage(Situation, kw_only=True):
    foe: Foe
    damage: Number


class Speed(Situation, kw_only=True):
    figure: Figure
    paces: Number
    halved: str = ""
    doubled: str = ""
    caps: dict[str, int] = {}


class Going(Situation, kw_only=True):
    """What rough ground costs someone about to move."""

    obstacle: int = 1
    free_climb: int = 0


class Happening(Situation, kw_only=True):
    play: Play
    figure: Figure


class SetOff(Happening):
    """Someone is about to move of their own will."""


class Arrived(Happening):
    """Someone's move has ended."""


class Wounded(Happening):
    """A foe has lost HP, and still stands."""


class TurnStart(Happening):
    pass


class TurnEnd(Happening):
    pass


class FightEnd(Happening):
    pass


class InZone(Struct, kw_only=True):
    play: Play
    figure: Figure
    zone: Zone


class Use(Struct, kw_only=True):
    """An action as its user has declared it, with every id looked up."""

    scene: Scene
    actor: Figure
    target: Figure
    second: Foe | None = None
    to: Square | None = None
    route: Route | None = None  # to that square, if vetting has found one
    picked: list[Figure] = []  # who an area or a charge catches
    choice: str = ""
    weapon: Item | None = None
    rolls: list[Rolling] = []  # the rolls that it will make, ready to throw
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
    def attacker(self) -> Foe:
        assert isinstance(self.actor, Foe)
        return self.actor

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

"""The values that Quickstart keeps."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta, field

from rules.core import commands, play, scene
from rules.core.scene import NAME_LENGTH, Count, Name, Stored
from rules.fight import turns

Defense = Literal["fort", "reflex", "will"]
Posture = Literal["standing", "crouched", "prone"]
Concealment = Literal["", "partial", "full"]
Kind = Literal["melee", "ranged", "special"]
Trait = Literal["light", "swift", "unwieldy", "wounding", "secondary"]
Attribute = Literal["", "body", "agility", "mind"]
Pool = Literal["endurance", "fortune"]

DEFENSES: dict[Defense, str] = {"fort": "Fortitude", "reflex": "Reflex", "will": "Will"}
POSTURES: dict[Posture, str] = {"standing": "Standing", "crouched": "Crouched", "prone": "Prone"}
POOLS: dict[Pool, str] = {"endurance": "Endurance", "fortune": "Fortune"}
FEET = 5  # in a square
LAST_BREATH = -10  # the fewest HP that anyone can live on
MAX_WEAPONS = 12

Modifier = Annotated[int, Meta(ge=-20, le=40)]
Target = Annotated[int, Meta(ge=0, le=60)]
Points = Annotated[int, Meta(ge=0, le=20)]
MaxHp = Annotated[int, Meta(ge=1, le=999)]
Feet = Annotated[int, Meta(ge=0, le=100)]
Sides = Annotated[int, Meta(ge=0, le=100)]
Notation = Annotated[str, Meta(max_length=20)]


class Options(Stored, kw_only=True):
    will_defense: Annotated[
        Literal["mind", "agility"],
        Meta(
            title="Will Defense adds",
            description="The book says Mind in one place and Agility in another.",
            extra={"labels": {"mind": "Mind", "agility": "Agility"}},
        ),
    ] = "mind"
    secondary_penalty: Annotated[
        int,
        Meta(ge=0, le=10, title="Penalty on secondary attacks", description="A light weapon takes 2 less."),
    ] = 4
    expose_on: Annotated[
        Literal["total", "natural"],
        Meta(
            title="An Expose number is reached by",
            extra={"labels": {"total": "The attack’s total", "natural": "The die alone"}},
        ),
    ] = "total"
    standing_exposed: Annotated[
        bool,
        Meta(
            title="Standing targets are exposed to ranged attacks",
            description="As printed. It makes guns very strong.",
        ),
    ] = True


class Weapon(Stored, kw_only=True):
    """One way to attack. A weapon's Special is another of these, with `mode_of` naming the weapon."""

    key: Name
    name: Name
    kind: Kind = "melee"
    bonus: Modifier = 0
    attribute: Attribute = ""  # what a hero adds; empty goes by the kind
    damage: Notation = ""
    against: Defense = "reflex"
    exploit: Sides = 0
    expose: Target = 0  # 1 is any hit
    pen: Points = 0
    range: Annotated[int, Meta(ge=0, le=995)] = 0  # feet; 0 is no limit, or one square in melee
    traits: list[Trait] = []
    limit: str = ""
    inflicts: str = ""  # an effect that a hit leaves, or "prone"
    mode_of: str = ""

    @property
    def family(self) -> str:
        return self.mode_of or self.key


class Effect(Stored, kw_only=True):
    key: str
    amount: Count = 0
    whose: str | None = None  # it ends as this figure's turn starts; with None it lasts the fight
    turns: Count = 1  # how many of those starts are left


class Turn(Stored, kw_only=True, omit_defaults=True):
    """The actions left, and what has been done with the others."""

    standard: Count = 0
    secondary: Count = 0
    swift: Count = 0
    weapons: list[str] = []  # the keys of those that have attacked


class Hero(scene.Hero, kw_only=True):
    IN_FIGHT: ClassVar[tuple[str, ...]] = (
        *("at", "posture", "concealment", "rolled", "listed", "engaged", "last_used", "turn"),
    )

    status: Literal["up", "unconscious", "dead"] = "up"
    pregen: str
    max_hp: MaxHp
    max_endurance: Points
    max_fortune: Points
    body: Modifier
    agility: Modifier
    mind: Modifier
    awareness: Modifier
    wits: Modifier
    luck: Annotated[int, Meta(ge=2, le=100)]
    vigor: Notation
    precision: Points = 2
    speed: Feet = 30
    miscellaneous: dict[str, Modifier] = {}  # the Guide's additions to derived numbers
    weapons: Annotated[list[Weapon], Meta(max_length=MAX_WEAPONS)] = []
    endurance: Points = 0
    fortune: Points = 0
    used_today: dict[str, Count] = {}
    effects: list[Effect] = []
    mutations: list[str] = []
    enhanced: str = ""  # the weapon that has the Nano-Tech

    posture: Posture = "standing"
    concealment: Concealment = ""
    rolled: int = 0  # for initiative
    listed: int = 0  # breaks the last ties
    engaged: list[str] = []  # with no map, those that it has attacked in melee and still stands by
    last_used: dict[str, Count] = {}  # the round in which each limited thing was
    turn: Turn = field(default_factory=Turn)

    @property
    def in_play(self) -> bool:
        return self.status != "dead"


class Foe(scene.Foe, kw_only=True):
    status: Literal["up", "unconscious", "dead", "fled", "surrendered"] = "up"
    kind: Annotated[str, Meta(max_length=NAME_LENGTH)] = ""  # the stat block that it began as
    max_hp: MaxHp
    fort: Target = 10
    reflex: Target = 10
    will: Target = 10
    armor: Points = 0
    initiative: Modifier = 0
    perception: Modifier = 0
    agility: Modifier = 0
    precision: Points = 1
    speed: Feet = 30
    weapons: Annotated[list[Weapon], Meta(max_length=MAX_WEAPONS)] = []
    effects: list[Effect] = []

    posture: Posture = "standing"
    concealment: Concealment = ""
    rolled: int = 0
    listed: int = 0
    engaged: list[str] = []
    last_used: dict[str, Count] = {}
    turn: Turn = field(default_factory=Turn)

    @property
    def in_play(self) -> bool:
        return self.status in ("up", "unconscious")


Figure = Hero | Foe


class Fight(scene.Fight, kw_only=True):
    """Its `phase` is the id of whoever has the turn."""


class World(Stored, kw_only=True):
    pass


Scene = scene.Scene[Hero, Foe, Fight, World, Options]
Play = play.Play[Scene]
Command = commands.Command[Scene]
HeroCommand = commands.HeroCommand[Scene]
FigureCommand = commands.FigureCommand[Scene]
TurnCommand = turns.TurnCommand[Scene]

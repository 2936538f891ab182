"""The values that Quickstart keeps."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta, field

from rules.core import commands, play, scene
from rules.core.scene import FIGURE
from rules.core.stored import NAME_LENGTH, Count, Name, Stored

Defense = Literal["fort", "reflex", "will"]
Posture = Literal["standing", "crouched", "prone"]
Concealment = Literal["", "partial", "full"]
Kind = Literal["melee", "ranged", "special"]
Trait = Literal["light", "swift", "unwieldy", "wounding", "secondary"]
Attribute = Literal["", "body", "agility", "mind"]
FoeStatus = Literal["up", "unconscious", "dead", "fled", "surrendered"]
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
            title="Will defence adds",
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
    end_spent: Annotated[
        bool,
        Meta(title="Spent turns end by themselves", description="Once there is nothing left to do in them."),
    ] = True


class Weapon(Stored, kw_only=True):
    """One way to attack. A weapon's Special is another of these, with `mode_of` naming the weapon."""

    key: Name
    name: Annotated[Name, Meta(title="Name")]
    kind: Annotated[Kind, Meta(title="Kind")] = "melee"
    bonus: Annotated[Modifier, Meta(title="Hit bonus")] = 0
    attribute: Annotated[Attribute, Meta(title="A hero adds")] = ""  # empty goes by the kind
    damage: Annotated[Notation, Meta(title="Damage")] = ""
    against: Annotated[Defense, Meta(title="Against")] = "reflex"
    exploit: Annotated[Sides, Meta(title="Exploit die’s sides")] = 0
    expose: Annotated[Target, Meta(title="Expose", description="0: never. 1: on any hit.")] = 0
    pen: Annotated[Points, Meta(title="Armour pen")] = 0
    range: Annotated[int, Meta(ge=0, le=995, title="Range, in feet", description="0: the usual.")] = 0
    traits: Annotated[list[Trait], Meta(title="Traits")] = []
    limit: Annotated[str, Meta(title="Limit")] = ""
    inflicts: Annotated[str, Meta(title="On a hit")] = ""  # an effect that a hit leaves, or "prone"
    mode_of: Annotated[str, Meta(title="A Special of")] = ""

    @property
    def family(self) -> str:
        return self.mode_of or self.key


class Effect(Stored, kw_only=True):
    key: Annotated[str, Meta(title="Condition")]
    amount: Annotated[Count, Meta(title="Amount")] = 0
    whose: Annotated[str | None, Meta(title="Until the turn of", extra=FIGURE)] = None  # None: all the fight
    turns: Annotated[Count, Meta(title="Turns left")] = 1  # it ends as the last one starts


class Turn(Stored, kw_only=True, omit_defaults=True):
    """The actions left, and what has been done with the others."""

    standard: Count = 0
    secondary: Count = 0
    swift: Count = 0
    weapons: list[str] = []  # the keys of those that have attacked
    unspent: Count = 0  # the squares left of a move that was cut short


class Hero(scene.Hero, kw_only=True):
    IN_FIGHT: ClassVar[tuple[str, ...]] = (
        *("at", "posture", "concealment", "rolled", "listed", "engaged", "last_used", "turn"),
    )

    status: Annotated[Literal["up", "unconscious", "dead"], Meta(title="Status")] = "up"
    pregen: Annotated[str, Meta(title="Class")]
    max_hp: Annotated[MaxHp, Meta(title="Maximum HP")]
    max_endurance: Annotated[Points, Meta(title="Maximum Endurance")]
    max_fortune: Annotated[Points, Meta(title="Maximum Fortune")]
    body: Annotated[Modifier, Meta(title="Body")]
    agility: Annotated[Modifier, Meta(title="Agility")]
    mind: Annotated[Modifier, Meta(title="Mind")]
    awareness: Annotated[Modifier, Meta(title="Awareness")]
    wits: Annotated[Modifier, Meta(title="Wits")]
    luck: Annotated[int, Meta(ge=2, le=100, title="Luck die’s sides")]
    vigor: Annotated[Notation, Meta(title="Vigor")]
    precision: Annotated[Points, Meta(title="Precision")] = 2
    speed: Annotated[Feet, Meta(title="Speed, in feet")] = 30
    miscellaneous: Annotated[dict[str, Modifier], Meta(title="Added by the Guide")] = {}
    weapons: Annotated[list[Weapon], Meta(max_length=MAX_WEAPONS, title="Attacks")] = []
    endurance: Annotated[Points, Meta(title="Endurance")] = 0
    fortune: Annotated[Points, Meta(title="Fortune")] = 0
    used_today: dict[str, Count] = {}
    effects: Annotated[list[Effect], Meta(title="Conditions")] = []
    mutations: Annotated[list[str], Meta(title="Mutations")] = []
    enhanced: Annotated[str, Meta(title="Nano-Tech on")] = ""  # a weapon's key

    posture: Annotated[Posture, Meta(title="Posture")] = "standing"
    concealment: Annotated[Concealment, Meta(title="Concealment")] = ""
    rolled: Annotated[int, Meta(title="Initiative rolled")] = 0
    listed: int = 0  # breaks the last ties
    engaged: list[str] = []  # with no map, those that it has attacked in melee and still stands by
    last_used: dict[str, Count] = {}  # the round in which each limited thing was
    turn: Turn = field(default_factory=Turn)

    @property
    def in_play(self) -> bool:
        return self.status != "dead"

    @property
    def calling(self) -> str:
        return self.pregen


class Foe(scene.Foe, kw_only=True):
    status: Annotated[FoeStatus, Meta(title="Status")] = "up"
    kind: Annotated[str, Meta(max_length=NAME_LENGTH)] = ""  # the stat block that it began as
    max_hp: Annotated[MaxHp, Meta(title="Maximum HP")]
    fort: Annotated[Target, Meta(title="Fortitude")] = 10
    reflex: Annotated[Target, Meta(title="Reflex")] = 10
    will: Annotated[Target, Meta(title="Will")] = 10
    armor: Annotated[Points, Meta(title="Armour")] = 0
    initiative: Annotated[Modifier, Meta(title="Initiative")] = 0
    perception: Annotated[Modifier, Meta(title="Perception")] = 0
    agility: Annotated[Modifier, Meta(title="Agility, for ties")] = 0
    precision: Annotated[Points, Meta(title="Precision")] = 1
    speed: Annotated[Feet, Meta(title="Speed, in feet")] = 30
    weapons: Annotated[list[Weapon], Meta(max_length=MAX_WEAPONS, title="Attacks")] = []
    effects: Annotated[list[Effect], Meta(title="Conditions")] = []

    posture: Annotated[Posture, Meta(title="Posture")] = "standing"
    concealment: Annotated[Concealment, Meta(title="Concealment")] = ""
    rolled: Annotated[int, Meta(title="Initiative rolled")] = 0
    listed: int = 0
    engaged: list[str] = []
    last_used: dict[str, Count] = {}
    turn: Turn = field(default_factory=Turn)

    @property
    def in_play(self) -> bool:
        return self.status in ("up", "unconscious")

    @property
    def calling(self) -> str:
        return self.kind


Figure = Hero | Foe


class Fight(scene.Fight, kw_only=True):
    """Its `phase` is the id of whoever has the turn."""


class World(scene.World, kw_only=True):
    pass


Scene = scene.Scene[Hero, Foe, Fight, World, Options]
Play = play.Play[Scene]
Command = commands.Command[Scene]
HeroCommand = commands.HeroCommand[Scene]
FigureCommand = commands.FigureCommand[Scene]
TurnCommand = commands.TurnCommand[Scene]

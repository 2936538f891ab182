"""The values that Intrepid keeps."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta, field

from rules.core import commands, play, scene
from rules.core.stored import NOTE_LENGTH, Count, Name, Stored

HERO_HP = 25
MAX_HP = 9999
MAX_BONUS = 99
MOVE = 2
GEAR_DR = 2
LINE_LENGTH = 200

Mode = Literal["damage", "target", "manual"]
Outcome = Literal["victory", "defeat", "retreat", "progress"]
Gear = Literal["shield", "heavy-armor", "lightsaber"]
Bonus = Annotated[int, Meta(ge=-MAX_BONUS, le=MAX_BONUS)]
MaxHp = Annotated[int, Meta(ge=1, le=MAX_HP)]
Line = Annotated[str, Meta(max_length=LINE_LENGTH)]
Lines = Annotated[str, Meta(max_length=10 * NOTE_LENGTH)]

PHASES = {"heroes": "Heroes", "hostiles": "Hostiles"}
GEAR: dict[Gear, str] = {"shield": "Shield", "heavy-armor": "Heavy armour", "lightsaber": "Lightsaber"}


class Options(Stored, kw_only=True):
    """What could be an option is declared for each fight instead."""


class World(scene.World, kw_only=True):
    """The heroes share nothing but loot."""


class Terms(Stored, kw_only=True):
    """What the Guide declares before the first roll."""

    mode: Annotated[Mode, Meta(title="How rolls resolve")]
    number: Annotated[Count | None, Meta(title="Number to reach")] = None  # in target mode
    fixed_damage: Annotated[Count | None, Meta(title="Fixed damage")] = None
    scale: Annotated[Line, Meta(title="Map scale")] = ""
    objective: Annotated[Line, Meta(title="Objective")] = ""
    at_zero: Annotated[Line, Meta(title="What 0 HP means")] = ""  # for this scene, and for everyone
    lasting: Annotated[Line, Meta(title="Lasting consequence")] = ""  # only for those who consent


class Blow(Stored, kw_only=True):
    """Someone's latest attack, kept for its chat lines."""

    round: Count
    target: str
    target_name: Name
    face: Annotated[int, Meta(ge=1, le=20)]
    bonus: Bonus
    blaster: bool = False
    pending: bool = False  # the Guide has yet to enter its damage
    result: Line = ""  # as players may know it
    emote: Line = ""

    @property
    def total(self) -> int:
        return self.face + self.bonus

    @property
    def outcome(self) -> str:
        """The result without what followed from it: "5 damage", or "a miss"."""
        return self.result.partition(".")[0].lower()


class Turn(Stored, kw_only=True):
    """The latest round in which each was done. A new round thus rewrites no combatant's row."""

    moved: Count = 0
    attacked: Count = 0
    passed: Count = 0
    unspent: Count = 0  # the squares left of that move, if it was cut short


class Hero(scene.Hero, kw_only=True):
    IN_FIGHT: ClassVar[tuple[str, ...]] = ("at", "turn", "blow", "airborne", "accepts")

    max_hp: Annotated[MaxHp, Meta(title="Maximum HP")] = HERO_HP
    offense: Annotated[Name, Meta(title="Offensive mastery")]
    offense_bonus: Annotated[Bonus, Meta(title="Attack bonus")] = 0
    defense: Annotated[Name, Meta(title="Defensive mastery")]
    defense_bonus: Annotated[Bonus, Meta(title="Defence bonus")] = 0
    gear: Annotated[list[Gear], Meta(title="Gear")] = []
    pvp: Annotated[bool, Meta(title="Consents to attacks by other players")] = False
    consequences: Annotated[Lines, Meta(title="Lasting consequences", extra={"lines": 3})] = ""
    turn: Turn = field(default_factory=Turn)
    blow: Blow | None = None
    airborne: Annotated[bool, Meta(title="Airborne")] = False
    accepts: Annotated[bool, Meta(title="Accepts the lasting consequence")] = False

    @property
    def calling(self) -> str:
        return self.offense


class Foe(scene.Foe, kw_only=True):
    max_hp: Annotated[MaxHp, Meta(title="Maximum HP")]
    offense: Annotated[Name, Meta(title="Offensive mastery")]
    offense_bonus: Annotated[Bonus, Meta(title="Attack bonus")] = 0
    defense: Annotated[Name, Meta(title="Defensive mastery")]
    defense_bonus: Annotated[Bonus, Meta(title="Defence bonus")] = 0
    gear: Annotated[list[Gear], Meta(title="Gear")] = []
    blaster: Annotated[bool, Meta(title="Fires a blaster")] = False
    turn: Turn = field(default_factory=Turn)
    blow: Blow | None = None
    struck: dict[str, Count] = {}  # how often it has attacked each hero in this fight
    airborne: Annotated[bool, Meta(title="Airborne")] = False


class Departure(Stored, kw_only=True):
    """How someone stood as they left the fight, for its report."""

    name: Name
    foe: bool
    up: bool
    accepts: bool
    acted: Count  # the latest round in which they did


class Fight(scene.Fight, kw_only=True):
    terms: Annotated[Terms | None, Meta(title="Terms")] = None
    open: Annotated[bool, Meta(title="Heroes may walk in")] = False
    excused: list[str] = []  # but for these, whom the Guide has left out
    sent: Count = 0  # the latest round whose hostiles' phase was sent as a whole
    departed: dict[str, Departure] = {}
    report: list[str] = []
    reserves: list[Foe] = []  # see foes.reserves

    def keep_secrets(self) -> None:
        super().keep_secrets()
        self.reserves = []


Figure = Hero | Foe
Scene = scene.Scene[Hero, Foe, Fight, World, Options]
Play = play.Play[Scene]
Command = commands.Command[Scene]
HeroCommand = commands.HeroCommand[Scene]
FigureCommand = commands.FigureCommand[Scene]

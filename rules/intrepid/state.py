"""The values that Intrepid keeps."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta, field

from rules.core import commands, play, scene
from rules.core.scene import NOTE_LENGTH, Count, Name, Stored

HERO_HP = 25
MAX_HP = 9999
MAX_BONUS = 99
MOVE = 2
GEAR_DR = 2
LINE_LENGTH = 200

Mode = Literal["damage", "target", "manual"]
Gear = Literal["shield", "heavy-armor", "lightsaber"]
Bonus = Annotated[int, Meta(ge=-MAX_BONUS, le=MAX_BONUS)]
MaxHp = Annotated[int, Meta(ge=1, le=MAX_HP)]
Line = Annotated[str, Meta(max_length=LINE_LENGTH)]

PHASES = {"heroes": "Heroes", "hostiles": "Hostiles"}
GEAR: dict[Gear, str] = {"shield": "Shield", "heavy-armor": "Heavy armour", "lightsaber": "Lightsaber"}


class Options(Stored, kw_only=True):
    """What could be an option is declared for each fight instead."""


class World(Stored, kw_only=True):
    """The heroes share nothing but loot."""


class Terms(Stored, kw_only=True):
    """What the Guide declares before the first roll."""

    mode: Mode
    number: Count | None = None  # to reach, in target mode
    fixed_damage: Count | None = None
    scale: Line = ""
    objective: Line = ""
    at_zero: Line = ""  # for this scene, and for everyone
    lasting: Line = ""  # beyond it, and only for those who consent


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


class Hero(scene.Hero, kw_only=True):
    IN_FIGHT: ClassVar[tuple[str, ...]] = ("at", "turn", "blow", "airborne", "accepts")

    max_hp: MaxHp = HERO_HP
    offense: Name
    offense_bonus: Bonus = 0
    defense: Name
    defense_bonus: Bonus = 0
    gear: list[Gear] = []
    pvp: bool = False  # consents to attacks by other players
    consequences: Annotated[str, Meta(max_length=10 * NOTE_LENGTH)] = ""  # lasting ones, one to a line
    turn: Turn = field(default_factory=Turn)
    blow: Blow | None = None
    airborne: bool = False
    accepts: bool = False  # consents to this fight's lasting consequence


class Foe(scene.Foe, kw_only=True):
    max_hp: MaxHp
    offense: Name
    offense_bonus: Bonus = 0
    defense: Name
    defense_bonus: Bonus = 0
    gear: list[Gear] = []
    blaster: bool = False  # its attacks are blaster fire, unless the Guide says otherwise
    turn: Turn = field(default_factory=Turn)
    blow: Blow | None = None
    airborne: bool = False


class Fight(scene.Fight, kw_only=True):
    terms: Terms | None = None
    open: bool = False  # heroes come in without being added by the Guide
    excused: list[str] = []  # but for these, whom the Guide has left out
    sent: Count = 0  # the latest round whose hostiles' phase was sent as a whole
    report: list[str] = []


Figure = Hero | Foe
Scene = scene.Scene[Hero, Foe, Fight, World, Options]
Play = play.Play[Scene]
Command = commands.Command[Scene]
HeroCommand = commands.HeroCommand[Scene]
FigureCommand = commands.FigureCommand[Scene]

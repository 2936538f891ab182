"""The values that Easy Play keeps."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta, field

from rules.core import commands, play, scene
from rules.core.scene import FIGURE
from rules.core.stored import NAME_LENGTH, NOTE_LENGTH, Count, Name, Stored
from rules.easyplay.foes.recipes import Powers
from rules.ground.grid import Square

Attribute = Literal["might", "agility", "will"]
Pool = Literal["force", "reflex", "rp"]
Phase = Literal["fast", "enemy", "slow"]
TierKey = Literal["minion", "standard", "elite", "boss"]
Until = Literal["turn-start", "turn-end", "fight-end"]
Line = Annotated[str, Meta(max_length=NOTE_LENGTH, extra={"lines": 2})]
Score = Annotated[int, Meta(ge=1, le=4)]

ATTRIBUTES: dict[Attribute, str] = {"might": "Might", "agility": "Agility", "will": "Will"}
POOLS: dict[Pool, str] = {"force": "Force", "reflex": "Reflex", "rp": "RP"}
POOL_OF: dict[Attribute, Pool] = {"might": "force", "agility": "reflex", "will": "rp"}
PHASES: dict[Phase, str] = {"fast": "Fast Phase", "enemy": "Enemy Phase", "slow": "Slow Phase"}
MAX_SCORE = 4
MAX_LEVEL = 8
BASE_THRESHOLD = 14


class Options(Stored, kw_only=True):
    threshold: Annotated[
        Literal[12, 14, 16],
        Meta(
            title="Threshold",
            description="What the heroes’ rolls must reach.",
            extra={"labels": {12: "12: super-heroic", 14: "14: standard", 16: "16: survival horror"}},
        ),
    ] = 14
    morale: Annotated[
        bool, Meta(title="Foes check morale", description="At half strength, or leaderless.")
    ] = True
    players_rest: Annotated[
        bool, Meta(title="Players can call rests", description="Else only the Guide can.")
    ] = True
    healing_revives: Annotated[
        bool, Meta(title="Healing revives the dying", description="Else they must be stabilised first.")
    ] = False
    skip_idle: Annotated[
        bool,
        Meta(
            title="Idle phases pass by themselves",
            description="Those with only the dying or the Stunned in them. Else the Guide ends them.",
        ),
    ] = True
    end_spent: Annotated[
        bool,
        Meta(title="Spent turns end by themselves", description="Once there is nothing left to do in them."),
    ] = True


class Effect(Stored, kw_only=True):
    """A condition, or anything else that stays on someone for a while.

    Defaults are written out: msgspec omits them by identity, so equal effects could be stored unequally.
    """

    key: Annotated[str, Meta(title="Condition")]
    source: Annotated[str | None, Meta(title="Caused by", extra=FIGURE)] = None
    amount: Annotated[int, Meta(title="Amount")] = 0
    until: Annotated[Until, Meta(title="Until")] = "fight-end"
    whose: Annotated[str | None, Meta(title="Whose turn", extra=FIGURE)] = None  # that `until` speaks of
    armed: bool = False  # that turn has started, so its end will end this
    brought: bool = False  # gained outside the fight, so the fight's end does not clear a condition


class Turn(Stored, kw_only=True, omit_defaults=True):
    open: bool = False
    ended: bool = False
    actions: int = 0  # left to spend
    move_spent: bool = False
    walked: int = 0
    dashes: int = 0
    bursts: int = 0
    freebies: list[str] = []  # the once-a-turn free actions already taken
    bleeding: bool = False  # this phase began with the hero dying


class LevelPick(Stored, kw_only=True):
    level: int
    talent: str
    attribute: Attribute | None = None


class Hero(scene.Hero, kw_only=True):
    IN_FIGHT: ClassVar[tuple[str, ...]] = ("at", "cover", "phase", "turn")

    status: Annotated[Literal["up", "dying", "dead"], Meta(title="Status")] = "up"
    level: Annotated[int, Meta(ge=1, le=MAX_LEVEL, title="Level")] = 1
    xp: Annotated[Count, Meta(title="XP")] = 0
    might: Annotated[Score, Meta(title="Might")]
    agility: Annotated[Score, Meta(title="Agility")]
    will: Annotated[Score, Meta(title="Will")]
    force: Annotated[Count, Meta(title="Force")] = 0
    reflex: Annotated[Count, Meta(title="Reflex")] = 0
    rp: Annotated[Count, Meta(title="RP")] = 0
    bleed: Annotated[Count, Meta(title="Turns left to live")] = 0
    drive: Annotated[str, Meta(max_length=NOTE_LENGTH, title="Drive")] = ""
    background: Annotated[str, Meta(max_length=NOTE_LENGTH, title="Background")] = ""
    archetype: Annotated[str, Meta(title="Archetype")] = ""
    passive: Annotated[str, Meta(title="Passive")] = ""
    talents: Annotated[list[str], Meta(title="Talents")] = []
    picks: list[LevelPick] = []
    aliases: Annotated[dict[str, Name], Meta(title="Own names for talents")] = {}
    scars: Annotated[list[Annotated[str, Meta(max_length=NOTE_LENGTH)]], Meta(title="Scars")] = []
    corrections: Annotated[dict[str, int], Meta(title="Added by the Guide")] = {}  # to derived numbers
    effects: Annotated[list[Effect], Meta(title="Conditions")] = []
    wielding: str = ""  # an item's id or "unarmed"; empty is the first weapon in the Active Slots
    breathers: Annotated[Count, Meta(title="Breathers since sleep")] = 0

    cover: Annotated[bool, Meta(title="In cover")] = False
    phase: Annotated[Phase, Meta(title="Phase")] = "fast"
    turn: Turn = field(default_factory=Turn)

    @property
    def in_play(self) -> bool:
        return self.status != "dead"

    def score(self, attribute: Attribute) -> int:
        score: int = getattr(self, attribute)
        return score

    def points(self, pool: Pool) -> int:
        points: int = getattr(self, pool)
        return points

    @property
    def calling(self) -> str:
        return self.archetype


class OwnNumbers(Stored, kw_only=True):
    """What a bestiary entry has fixed. The rest follow its tier, its role and the party's level."""

    max_hp: Annotated[Annotated[int, Meta(ge=1, le=999)] | None, Meta(title="Maximum HP")] = None
    damage: Annotated[Annotated[int, Meta(ge=0, le=99)] | None, Meta(title="Damage")] = None
    speed: Annotated[Annotated[int, Meta(ge=0, le=20)] | None, Meta(title="Speed")] = None
    reach: Annotated[Annotated[int, Meta(ge=1, le=20)] | None, Meta(title="Reach")] = None


class Foe(scene.Foe, kw_only=True):
    status: Annotated[Literal["up", "down", "fled", "surrendered"], Meta(title="Status")] = "up"
    tier: Annotated[TierKey, Meta(title="Tier")]
    role: Annotated[str, Meta(title="Role")] = ""
    level: Annotated[int, Meta(ge=1, le=MAX_LEVEL, title="Party’s level")] = 1  # sets the bracket
    own: Annotated[OwnNumbers | None, Meta(title="In place of the book’s numbers")] = None
    corrections: Annotated[dict[str, int], Meta(title="Added by the Guide")] = {}
    effects: Annotated[list[Effect], Meta(title="Conditions")] = []
    starting: Annotated[bool, Meta(title="Counts toward morale")] = False
    escalated: Annotated[bool, Meta(title="Has escalated")] = False
    engaged: Annotated[str | None, Meta(title="In melee with", extra=FIGURE)] = None  # where there is no map
    description: Annotated[Line, Meta(title="Description")] = ""
    tactics: Annotated[Line, Meta(title="How it fights")] = ""
    powers: Powers = ()
    spent: dict[str, int] = {}  # by name, the round in which each power was last used

    cover: Annotated[bool, Meta(title="In cover")] = False
    turn: Turn = field(default_factory=Turn)

    @property
    def phase(self) -> Phase:
        return "enemy"

    @property
    def rank(self) -> str:
        return self.tier

    @property
    def briefing(self) -> list[str]:
        powers = (each.summary for each in self.powers)
        return [line for line in (self.description, self.tactics, *powers) if line]

    def power_renamed(self, old: str, new: str) -> None:
        """It stays as spent as it was. With no `new` name, it is gone."""
        spent = {new if name == old else name: used for name, used in self.spent.items()}
        self.spent = {name: used for name, used in spent.items() if name}

    def keep_secrets(self) -> None:
        super().keep_secrets()
        self.description, self.tactics, self.powers, self.spent = "", "", (), {}


Figure = Hero | Foe


class Zone(Stored, kw_only=True):
    """Something lying on the map. With no map it holds those that were picked."""

    key: str
    source: str
    centre: Square | None = None
    radius: int = 0
    caught: list[str] = []
    amount: int = 0


class Fight(scene.Fight, kw_only=True):
    template: str = ""
    sized_for: Count = 0  # the party size that the template was scaled to
    initiative: Annotated[int, Meta(title="Initiative to beat")] = 0
    zones: list[Zone] = []
    shaken: Annotated[bool, Meta(title="Half the foes have been down")] = False
    morale_checks: Count = 0


class Vehicle(Stored, kw_only=True):
    id: str
    name: Name
    wrecked: bool = False
    driver: str | None = None
    occupants: list[str] = []
    chase: Annotated[int, Meta(ge=1, le=5)] | None = None
    fleeing: bool = False  # in that chase, the party is the quarry
    quarry: Annotated[str, Meta(max_length=NAME_LENGTH)] = ""


class World(scene.World, kw_only=True):
    vehicles: list[Vehicle] = []


Scene = scene.Scene[Hero, Foe, Fight, World, Options]
Play = play.Play[Scene]
Command = commands.Command[Scene]
HeroCommand = commands.HeroCommand[Scene]
FigureCommand = commands.FigureCommand[Scene]
TurnCommand = commands.TurnCommand[Scene]

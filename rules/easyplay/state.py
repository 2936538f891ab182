"""The values that Easy Play keeps."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta, field

from rules.core import commands, play, scene
from rules.core.scene import NAME_LENGTH, NOTE_LENGTH, Count, Name, Stored
from rules.fight import turns
from rules.ground.grid import Square

Attribute = Literal["might", "agility", "will"]
Pool = Literal["force", "reflex", "rp"]
Phase = Literal["fast", "enemy", "slow"]
TierKey = Literal["minion", "standard", "elite", "boss"]
Until = Literal["turn-start", "turn-end", "fight-end"]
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


class Effect(Stored, kw_only=True):
    """A condition, or anything else that stays on someone for a while.

    Defaults are written out: msgspec omits them by identity, so equal effects could be stored unequally.
    """

    key: str
    source: str | None = None
    amount: int = 0
    until: Until = "fight-end"
    whose: str | None = None  # the turn that `until` speaks of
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

    status: Literal["up", "dying", "dead"] = "up"
    level: Annotated[int, Meta(ge=1, le=MAX_LEVEL)] = 1
    might: Score
    agility: Score
    will: Score
    force: Count = 0
    reflex: Count = 0
    rp: Count = 0
    bleed: Count = 0
    drive: Annotated[str, Meta(max_length=NOTE_LENGTH)] = ""
    background: Annotated[str, Meta(max_length=NOTE_LENGTH)] = ""
    archetype: str = ""
    passive: str = ""
    talents: list[str] = []
    picks: list[LevelPick] = []
    aliases: dict[str, Name] = {}  # the player's own names for talents
    scars: list[Annotated[str, Meta(max_length=NOTE_LENGTH)]] = []
    corrections: dict[str, int] = {}  # what the Guide added to a derived number
    effects: list[Effect] = []
    wielding: str = ""  # an item's id or "unarmed"; empty is the first weapon in the Active Slots
    breathers: Count = 0  # since the last sleep

    cover: bool = False
    phase: Phase = "fast"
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


class OwnNumbers(Stored, kw_only=True):
    """What a bestiary entry has fixed. The rest follow its tier, its role and the party's level."""

    max_hp: Annotated[int, Meta(ge=1, le=999)] | None = None
    damage: Annotated[int, Meta(ge=0, le=99)] | None = None
    speed: Annotated[int, Meta(ge=0, le=20)] | None = None
    reach: Annotated[int, Meta(ge=1, le=20)] | None = None


class Foe(scene.Foe, kw_only=True):
    status: Literal["up", "down", "fled", "surrendered"] = "up"
    tier: TierKey
    role: str = ""
    level: Annotated[int, Meta(ge=1, le=MAX_LEVEL)] = 1  # the party's, which sets the bracket
    own: OwnNumbers | None = None
    corrections: dict[str, int] = {}
    effects: list[Effect] = []
    starting: bool = False  # counts toward morale
    escalated: bool = False
    engaged: str | None = None  # with no map, the hero that it last attacked in melee

    cover: bool = False
    turn: Turn = field(default_factory=Turn)

    @property
    def phase(self) -> Phase:
        return "enemy"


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
    initiative: int = 0  # the target that the Guide rolled
    zones: list[Zone] = []
    shaken: bool = False  # half of the starting foes have been down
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


class World(Stored, kw_only=True):
    vehicles: list[Vehicle] = []


Scene = scene.Scene[Hero, Foe, Fight, World, Options]
Play = play.Play[Scene]
Command = commands.Command[Scene]
HeroCommand = commands.HeroCommand[Scene]
FigureCommand = commands.FigureCommand[Scene]
TurnCommand = turns.TurnCommand[Scene]

"""The plain values that a command works on. Each system extends these with its own fields."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, ClassVar, Generic, Literal, TypeVar

from msgspec import Meta, Struct, structs

from rules.core.emblems import Emblem
from rules.core.pack import Pack
from rules.core.refusal import Refusal, require
from rules.core.stored import (
    FOE_NOTES_LENGTH,
    NOTE_LENGTH,
    NOTES_LENGTH,
    Count,
    Name,
    OptionalName,
    PictureName,
    Stored,
)
from rules.ground.boards import Board
from rules.ground.grid import Square
from rules.ground.positions import Ground
from rules.homebrew.library import Library
from rules.places.state import Place

MAX_HEROES = 120
FIGURE = {"figure": True}  # marks a field that holds the id of a hero or a foe
STARTED = ("running", "paused")

Labels = Mapping[str, str]  # by stored value
Computer = Literal["", "foes", "guide"]  # the part that it has been handed
FightStatus = Literal["prepared", "running", "paused", "ended", "deleted"]


class Item(Stored, kw_only=True):
    id: str
    kind: Annotated[str, Meta(title="Kind")]
    name: Annotated[OptionalName, Meta(title="Name")] = ""  # empty takes the genre's name
    note: Annotated[str, Meta(max_length=NOTE_LENGTH, title="Note")] = ""
    ready: Annotated[bool, Meta(title="In an Active Slot")] = False  # else in the backpack
    order: Annotated[int, Meta(title="Order")] = 0


class Tag(Stored, kw_only=True):
    """One Loot Tag. A tag is in one place at a time, so no purse can go negative."""

    id: str
    kind: Annotated[Literal["minor", "major"], Meta(title="Kind")]
    name: Annotated[OptionalName, Meta(title="Name")] = ""
    holder: str | None = None  # a hero's id; None is the party's stash


class Purse(Struct, kw_only=True):
    """The tags that a former hero left in the stash."""

    minors: int = 0
    untouched: int = 0  # how many of those the party has not drawn on
    majors: list[str] = []  # the ids of those that still exist
    spent: list[str] = []  # the names of the others


class Figure(Stored, kw_only=True):
    id: str
    name: Annotated[Name, Meta(title="Name")]
    hp: Annotated[int, Meta(title="HP")]
    status: Annotated[str, Meta(title="Status")] = "up"
    at: Annotated[Square | None, Meta(title="Square")] = None
    overdrawn: dict[str, Count] = {}  # see maximums.follow

    @property
    def up(self) -> bool:
        return self.status == "up"

    @property
    def in_play(self) -> bool:
        """Standing, or fallen but still to be helped or hurt."""
        return self.up

    @property
    def secret(self) -> bool:
        return False

    @property
    def calling(self) -> str:
        """What it is, whatever it is called. The words suggest an emblem."""
        return ""


class Hero(Figure, kw_only=True):
    # The fields that belong to one fight, not to the sheet.
    IN_FIGHT: ClassVar[tuple[str, ...]] = ("at",)

    level: int = 1
    xp: Count = 0
    notes: Annotated[str, Meta(max_length=NOTES_LENGTH, title="Notes", extra={"lines": 4})] = ""
    items: list[Item] = []
    portrait: PictureName = ""
    away: Literal["", "waiting", "retired", "buried", "deleted"] = ""
    place: str = ""  # the id of the one that it is exploring
    spot: Square | None = None  # its square there, which is `at` in that place's scene
    follows: str = ""  # the hero whose walks it goes along with
    # Not stored: the scene's own, so that whatever has a hero can read its talents and gear.
    homebrew: dict[str, Any] = {}


class Foe(Figure, kw_only=True):
    order: Annotated[int, Meta(title="Order")] = 0
    hidden: Annotated[bool, Meta(title="Hidden")] = False
    # While it is disguised, `name` is the disguise, so no sentence for players can hold the true one.
    true_name: Annotated[OptionalName, Meta(title="True name, if disguised")] = ""
    unnumbered: str = ""  # the name that a foe which arrived hidden is numbered under once it shows
    notes: Annotated[str, Meta(max_length=FOE_NOTES_LENGTH, title="Guide’s notes", extra={"lines": 3})] = ""
    picture: PictureName = ""
    emblem: Emblem = ""
    unaware: Annotated[bool, Meta(title="Unaware of the party")] = False
    met: bool = False  # the party has had it in sight
    ambushing: bool = False  # it has just come in, out of sight
    passed_by: list[str] = []  # the heroes who have hidden from it
    # It is there only for a party of so many heroes. 0 sets no bound.
    least: Count = 0
    most: Count = 0

    @property
    def rank(self) -> str:
        return ""

    @property
    def secret(self) -> bool:
        return self.hidden

    @property
    def briefing(self) -> list[str]:
        """What its Guide should know of it before a fight, beside the notes."""
        return []

    def keep_secrets(self) -> None:
        """Empty what only the Guide may know of a foe in sight."""
        self.notes = ""
        if self.true_name:
            self.picture = self.emblem = ""


class Fight(Stored, kw_only=True):
    id: str
    name: Annotated[Name, Meta(title="Name")]
    status: Annotated[FightStatus, Meta(title="Status")] = "prepared"
    round: Annotated[Count, Meta(title="Round")] = 0
    phase: Annotated[str, Meta(title="Phase")] = ""
    place: str = ""  # the id of its map, if it has one
    notes: Annotated[str, Meta(max_length=NOTES_LENGTH, title="Guide’s notes", extra={"lines": 4})] = ""
    numbering: dict[str, int] = {}  # the last number given to each name

    @property
    def started(self) -> bool:
        return self.status in STARTED

    @property
    def stamp(self) -> str:
        """Names this phase, so that a command from an earlier one can be refused."""
        return f"{self.round}-{self.phase}"

    def keep_secrets(self) -> None:
        self.notes, self.numbering = "", {}


class World(Stored, kw_only=True):
    """What belongs to the whole campaign."""

    taken: dict[str, Count] = {}  # how often each treasure has been given, and each limited ware sold
    companions: list[str] = []  # the heroes that have been handed to the computer
    spenders: list[str] = []  # the companions that may use their consumables


H = TypeVar("H", bound=Hero)
F = TypeVar("F", bound=Foe)
T = TypeVar("T", bound=Fight)
W = TypeVar("W", bound=World)
P = TypeVar("P", bound=Stored)


@dataclass(kw_only=True)
class Scene(Generic[H, F, T, W, P]):
    """A campaign's heroes and loot, and the one fight or place that a command concerns.

    With a place and no fight, `party` and `foes` are all who are in that place.
    """

    options: P
    world: W
    system: Any = None  # see rules.system.system_of; its type rests on this module
    ground: Ground = field(default_factory=Ground)
    pack: Pack = field(default_factory=Pack)
    genre: str = "fantasy"
    foe_hp: str = "exact"  # what players see of it: "exact", "words" or "none"
    computer: Computer = ""
    unplayed: frozenset[str] = frozenset()  # the heroes that have no player
    heroes: dict[str, H] = field(default_factory=dict)
    away: dict[str, H] = field(default_factory=dict)  # former heroes, whom no rule sees
    stash: list[Item] = field(default_factory=list)
    tags: dict[str, Tag] = field(default_factory=dict)
    fight: T | None = None
    party: list[str] = field(default_factory=list)  # the heroes of that fight
    foes: dict[str, F] = field(default_factory=dict)
    place: Place | None = None
    residents: dict[str, F] = field(default_factory=dict)  # the place's foes that are not in that fight
    sight: frozenset[Square] | None = None  # in a players’ scene under fog, as it lacks the walls to tell
    elsewhere: dict[str, str] = field(default_factory=dict)  # hero id: name of another started fight
    fought_over: bool = False  # a started fight, which is not this scene's, is on its place
    left_behind: dict[str, Purse] = field(default_factory=dict)  # by the former hero whom a command is about
    reserved: dict[str, int] = field(default_factory=dict)  # held by commands that wait for an answer
    hp_so_far: dict[str, int] = field(default_factory=dict)  # where those commands have got to; for bars only
    open_questions: int = 0
    homebrew: dict[str, Any] = field(default_factory=dict)  # each HomebrewRule, by id
    library: Library = field(default_factory=Library)

    def hero(self, hero_id: str | None, field: str | None = None) -> H:
        if hero_id not in self.heroes:
            raise Refusal("That hero is not in this campaign.", field, code="not-found")
        return self.heroes[hero_id]

    def foe(self, foe_id: str | None, field: str | None = None) -> F:
        if foe_id not in self.foes:
            raise Refusal("That foe is not in this fight.", field, code="not-found")
        return self.foes[foe_id]

    def figure(self, figure_id: str | None, field: str | None = None) -> H | F:
        return self.heroes[figure_id] if figure_id in self.heroes else self.foe(figure_id, field)

    def is_companion(self, hero_id: str) -> bool:
        """With no Guide to play them, heroes that have no player are companions too."""
        return hero_id in self.world.companions or (self.computer == "guide" and hero_id in self.unplayed)

    def shown_hp(self, figure: Figure) -> int:
        return self.hp_so_far.get(figure.id, figure.hp)

    def the_fight(self) -> T:
        if self.fight is None:
            raise Refusal("That needs an encounter.")
        return self.fight

    def the_place(self) -> Place:
        if self.place is None:
            raise Refusal("This encounter has no map." if self.fight else "That needs a place.")
        return self.place

    def the_site(self) -> T | Place:
        """The fight, or else the place: whichever `foes` belong to."""
        return self.place if self.place and not self.fight else self.the_fight()

    @property
    def site_id(self) -> str | None:
        site = self.fight or self.place
        return site.id if site else None

    @property
    def exploring(self) -> bool:
        return self.fight is None and self.place is not None

    @property
    def board(self) -> Place | None:
        return self.place

    def give_map(self, board: Board) -> Place:
        """A place that is the fight's own."""
        fight = self.the_fight()
        fight.place = f"map{fight.id}"[:32]
        self.place = Place(id=fight.place, name=fight.name, lasting=False, **structs.asdict(board))
        return self.place

    def everyone(self) -> list[H]:
        """Former heroes too, since they may come back."""
        return [*self.heroes.values(), *self.away.values()]

    def fighters(self) -> list[H]:
        return list(map(self.heroes.__getitem__, self.party))

    def at_hand(self) -> list[H]:
        """The heroes of its fight or place. If it has none, all of them."""
        return self.fighters() or list(self.heroes.values())

    def combatants(self) -> list[H | F]:
        return [*map(self.heroes.__getitem__, self.party), *self.foes.values()]

    def in_fight(self, figure: Figure) -> bool:
        """Is this figure in the scene's fight, and has that started?"""
        started = self.fight is not None and self.fight.status in STARTED
        return started and (figure.id in self.foes or figure.id in self.party)

    def fighting(self, hero: Hero) -> bool:
        return hero.id in self.elsewhere or self.in_fight(hero)

    def must_have_room(self) -> None:
        """For one more hero."""
        full = f"A campaign holds at most {MAX_HEROES} heroes. Retire or delete one first."
        require(len(self.heroes) < MAX_HEROES, full, code="limit")

    def holder_name(self, holder: str | None) -> str:
        return self.hero(holder).name if holder else "the party’s stash"


AnyScene = Scene[Any, Any, Any, Any, Any]

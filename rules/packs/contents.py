"""What a pack holds, as its files have it. `docs/packs.md` describes each field."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from rules.core.scene import MAX_HEROES
from rules.core.stored import FOE_NOTES_LENGTH, NOTE_LENGTH, NOTES_LENGTH, Count, Name, OptionalName
from rules.fight.muster import MAX_FOES, HowMany
from rules.ground.boards import MAX_DOORS, Board, DoorKind, DoorState, Style
from rules.ground.grid import MAX_SIDE, Square
from rules.ground.regions import Region
from rules.places.state import MAX_AREAS, MAX_THINGS, AreaText, Light, Names, Rolled
from rules.talks.state import Goal as PlaceGoal
from rules.talks.state import Key, OptionalKey, Talks
from rules.text.words import count, listed

FIRST_SCHEMA = 3  # of stored values, when packs came
PAGE_KINDS = (
    *("note", "quest", "person", "place", "faction", "handout", "recap", "backpack", "armory", "build"),
    *("encounter", "world", "table", "shop", "treasure"),
)

Files = Mapping[str, bytes]  # by path, with / between folders
Entry = dict[str, Any]  # the fields of one of the game's designs
Spot = Square | str  # [2, 3], "C4", or a letter that marks one square of the plan
Notes = Annotated[str, Meta(max_length=NOTES_LENGTH)]
PartySize = Annotated[int, Meta(ge=0, le=MAX_HEROES)]  # 0 sets no bound
Level = Annotated[int, Meta(ge=1, le=99)]


class Part(Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Goal(Part, kw_only=True):
    """It is reached when that foe is beaten, or else when that area is entered."""

    text: Annotated[str, Meta(max_length=NOTE_LENGTH)] = ""
    place: OptionalKey = ""
    area: int | None = None
    foe: OptionalName = ""  # its name in that place


class Start(Part, kw_only=True):
    page: OptionalKey = ""
    place: OptionalKey = ""
    encounter: OptionalKey = ""
    levels: tuple[Level, Level] | None = None
    goal: Goal | None = None


class Manifest(Part, kw_only=True):
    id: Key
    name: Name
    system: str
    schema: Annotated[int, Meta(ge=FIRST_SCHEMA)] = FIRST_SCHEMA
    genre: str = ""
    blurb: Annotated[str, Meta(max_length=NOTE_LENGTH)] = ""
    author: OptionalName = ""
    starter: bool = False  # of those that ship: a new campaign's default
    start: Start | None = None

    @property
    def levels(self) -> str:
        if not (self.start and self.start.levels):
            return ""
        first, last = self.start.levels
        return f"Level {first}" if first == last else f"Levels {first} to {last}"


class Page(Part, kw_only=True):
    title: Annotated[str, Meta(min_length=1, max_length=100)]
    kind: str = "note"
    chapter: Annotated[str, Meta(max_length=100)] = ""
    text: Annotated[str, Meta(max_length=50_000)] = ""


class PackFoe(Part, kw_only=True):
    foe: str | Entry  # "KEY" in foes.json, "PACK/KEY" in one that ships, or an entry in full
    at: Spot | None = None
    number: HowMany = 1
    name: OptionalName = ""  # in place of the entry's
    notes: Annotated[str, Meta(max_length=FOE_NOTES_LENGTH)] = ""  # likewise
    disguise: OptionalName = ""
    hidden: bool = False
    unaware: bool = False
    least: PartySize = 0
    most: PartySize = 0


class PackDoor(Part, kw_only=True):
    at: Spot
    side: Literal["", "north", "east", "south", "west"] = ""
    kind: DoorKind = "door"
    state: DoorState = "shut"
    secret: bool = False
    key: OptionalName = ""
    simple: bool = True


class PackTrap(Part, kw_only=True):
    at: Spot
    hazard: str = "minor"
    hidden: bool = True


class PackArea(Part, kw_only=True):
    number: Count
    name: OptionalName = ""
    # One of these three says where it is.
    at: Spot | None = None
    squares: Annotated[str, Meta(max_length=2000)] = ""
    region: Region = ""
    read_aloud: AreaText = ""
    notes: AreaText = ""
    light: Light = ""
    safe: bool = False
    rolled: Rolled | None = None  # the generator's


class PackTreasure(Part, kw_only=True):
    at: Spot
    name: OptionalName = ""
    minor: Annotated[int, Meta(ge=0, le=99)] = 0
    major: Annotated[int, Meta(ge=0, le=20)] = 0
    names: Names = ""
    items: Names = ""
    hidden: bool = False


class PackExit(Part, kw_only=True):
    at: Spot
    kind: Literal["stairs", "exit"] = "exit"
    name: OptionalName = ""
    to: OptionalKey = ""


class Background(Part, kw_only=True):
    """Measured in squares."""

    name: str  # of a file in pictures/
    across: Annotated[float, Meta(ge=0, le=100 * MAX_SIDE)] = 0  # 0 is the map's width
    x: Annotated[float, Meta(ge=-100 * MAX_SIDE, le=100 * MAX_SIDE)] = 0
    y: Annotated[float, Meta(ge=-100 * MAX_SIDE, le=100 * MAX_SIDE)] = 0


class Site(Part, kw_only=True):
    """What a place and an encounter both have. Its ground is a `plan` or a `board`."""

    name: Name
    notes: Notes = ""
    plan: Annotated[list[Annotated[str, Meta(max_length=MAX_SIDE)]], Meta(max_length=MAX_SIDE)] = []
    board: Board | None = None
    style: Style = ""
    picture: Background | None = None
    doors: Annotated[list[PackDoor], Meta(max_length=MAX_DOORS)] = []
    traps: Annotated[list[PackTrap], Meta(max_length=MAX_THINGS)] = []
    start: Spot | None = None  # where the heroes come in
    foes: Annotated[list[PackFoe], Meta(max_length=3 * MAX_FOES)] = []


class PackPlace(Site, kw_only=True):
    fog: bool = True
    dark: bool = False
    areas: Annotated[list[PackArea], Meta(max_length=MAX_AREAS)] = []
    treasures: Annotated[list[PackTreasure], Meta(max_length=MAX_THINGS)] = []
    exits: Annotated[list[PackExit], Meta(max_length=MAX_THINGS)] = []
    talks: Talks = ()  # from talks/KEY.json
    goal: PlaceGoal | None = None  # else the manifest's, if that is for this place


class PackEncounter(Site, kw_only=True):
    fog: bool = False
    dark: bool = False
    fight: dict[str, Any] = {}  # those of the game's own fields that a saved encounter keeps


class Pack(Struct, kw_only=True):
    """Each thing is under its key, which stays the same from one edition to the next."""

    manifest: Manifest
    foes: dict[str, Entry] = {}
    homebrew: dict[str, Entry] = {}
    pages: dict[str, Page] = {}  # in the order of reading
    places: dict[str, PackPlace] = {}
    encounters: dict[str, PackEncounter] = {}
    pictures: dict[str, bytes] = {}  # by the file's name

    def summary(self) -> dict[str, str | int]:
        return {
            "id": self.manifest.id,
            "name": self.manifest.name,
            "system": self.manifest.system,
            "foes": len(self.foes),
            "encounters": len(self.encounters),
            "places": len(self.places),
            "areas": sum(len(place.areas) for place in self.places.values()),
            "pages": len(self.pages),
        }

    @property
    def holds(self) -> str:
        """Such as “2 foes, 1 place and 3 areas”."""
        numbers = self.summary()
        nouns = ("foe", "encounter", "place", "area", "page")
        counts = [count(int(numbers[f"{noun}s"]), noun) for noun in nouns if numbers[f"{noun}s"]]
        homebrew = [count(len(self.homebrew), "homebrew rule")] if self.homebrew else []
        return listed([*counts, *homebrew]) or "Nothing"

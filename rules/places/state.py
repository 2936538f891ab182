"""The values that a place keeps."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from rules.core.stored import NAME_LENGTH, NOTES_LENGTH, Count, Name, OptionalName, Stored
from rules.ground.boards import Board, Door, Segment, Tile
from rules.ground.grid import Square
from rules.ground.regions import Region, squares_of
from rules.talks.state import Goal, Story, Talks
from rules.text import hidden
from rules.text.links import unlinked

MAX_AREAS = 300
MAX_THINGS = 300  # treasures, and exits
AREA_TEXT_LENGTH = 4000
MOST_MAJORS = 20  # Major Tags in one treasure
MOST_HEROES = 12  # that an adventure is made for
DARK_SIGHT = 4  # paces

Light = Literal["", "lit", "dark"]  # empty is as the place
AreaText = Annotated[str, Meta(max_length=AREA_TEXT_LENGTH)]
Names = Annotated[str, Meta(max_length=20 * NAME_LENGTH)]  # with commas between


class Picture(Stored, kw_only=True):
    """The map's background, measured in squares."""

    name: Annotated[str, Meta(pattern="^[0-9a-f]{32}$")]
    ratio: float  # height over width
    across: float = 1
    x: float = 0
    y: float = 0

    @property
    def down(self) -> float:
        return round(self.across * self.ratio, 3)


Part = Literal["entrance", "quiet", "trap", "fight", "key", "hoard", "lair"]
Danger = Literal["gentle", "fair", "deadly"]


class Rolled(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What it takes to roll an area again, and keep it true to its adventure."""

    genre: Name
    site: Name
    story: Name
    twist: Count = 0
    danger: Danger = "fair"
    level: Annotated[int, Meta(ge=1, le=99)] = 1
    heroes: Annotated[int, Meta(ge=1, le=MOST_HEROES)] = 4
    part: Part = "quiet"
    room: OptionalName = ""
    points_to: tuple[Count, ...] = ()  # the areas that its clues are about
    guards: tuple[Count, ...] = ()  # those whose locked or secret door is here
    kept: tuple[
        Literal["name", "read_aloud", "ground", "foes", "treasure"], ...
    ] = ()  # as they were the Guide's
    notes: AreaText = ""  # the Guide's, from before


class Area(Stored, kw_only=True):
    """A numbered room. Its foes and treasure are those on its squares."""

    number: Count
    name: OptionalName = ""
    region: Region
    read_aloud: AreaText = ""
    notes: AreaText = ""
    light: Light = ""
    safe: bool = False  # no wandering foe disturbs a rest here
    seen: bool = False
    entered: bool = False
    told: bool = False  # the Guide has shown its name and its words to the players
    rolled: Rolled | None = None  # if the generator stocked it

    @property
    def squares(self) -> frozenset[Square]:
        return squares_of(self.region)

    @property
    def spoken(self) -> str:
        """Its words as players get them. People hide asides there as they do in the journal."""
        return unlinked(hidden.shown(self.read_aloud))


class Treasure(Stored, kw_only=True):
    at: Square
    name: OptionalName = ""  # such as "An iron chest"
    minor: Annotated[int, Meta(ge=0, le=99)] = 0
    major: Annotated[int, Meta(ge=0, le=MOST_MAJORS)] = 0
    names: Names = ""  # of the Major Tags
    items: Names = ""
    hidden: bool = False  # until a search finds it


class Exit(Stored, kw_only=True):
    at: Square
    kind: Literal["stairs", "exit"] = "exit"
    name: OptionalName = ""
    to: Annotated[str, Meta(max_length=32)] = ""  # a place's id; empty leads off the map


class Landmark(Struct, frozen=True, order=True):
    """All that can be seen of a treasure or an exit."""

    at: Square
    kind: Literal["treasure", "stairs", "exit"]
    name: OptionalName = ""


class Look(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Some of what there is to see in a place."""

    rock: tuple[Square, ...] = ()
    walls: tuple[Segment, ...] = ()
    doors: tuple[Door, ...] = ()
    tiles: tuple[tuple[Square, Tile], ...] = ()
    landmarks: tuple[Landmark, ...] = ()


class Place(Board, kw_only=True, omit_defaults=False, forbid_unknown_fields=True):
    """Its foes are records of their own, and each hero keeps where it is."""

    id: str
    name: Annotated[Name, Meta(title="Name")]
    status: Annotated[Literal["prepared", "visited", "deleted"], Meta(title="Status")] = "prepared"
    was_visited: bool = False  # while it is deleted
    lasting: bool = True  # else it is the map of one encounter, and has no foes of its own
    notes: Annotated[str, Meta(max_length=NOTES_LENGTH, title="Guide’s notes", extra={"lines": 4})] = ""
    picture: Picture | None = None
    start: Square | None = None  # where the party comes in
    areas: Annotated[list[Area], Meta(max_length=MAX_AREAS)] = []
    treasures: Annotated[list[Treasure], Meta(max_length=MAX_THINGS)] = []
    exits: Annotated[list[Exit], Meta(max_length=MAX_THINGS)] = []
    fog: Annotated[bool, Meta(title="Fog")] = False
    dark: Annotated[bool, Meta(title="Dark")] = False
    known: Region = ""  # what the party has seen
    # What has changed on known ground since they last saw it.
    gone_unseen: Look = Look()
    come_unseen: Look = Look()
    frozen: Annotated[bool, Meta(title="Everyone is frozen")] = False
    fight: str = ""  # the id of one that began here, until it ends
    searched: list[str] = []  # each "HERO/AREA"
    numbering: dict[str, int] = {}  # the last number given to each name
    reserves: Annotated[list[dict[str, Any]], Meta(max_length=MAX_THINGS)] = []  # see places.reserves
    talks: Talks = ()
    goal: Goal | None = None
    story: Story = field(default_factory=Story)

    def as_board(self) -> Board:
        return Board(self.size, dict(self.tiles), self.style, self.rock, self.walls, self.doors)

    def area_at(self, square: Square | None) -> Area | None:
        return next((area for area in self.areas if square in area.squares), None)

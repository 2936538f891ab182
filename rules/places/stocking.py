"""Making a place, and what the Guide puts in it besides its ground."""

from dataclasses import replace
from itertools import product
from typing import Annotated, Literal

from msgspec import Meta, structs

from rules.core.commands import Command, Given, Hint, Hints, Sender, as_stored
from rules.core.facts import DoorUsed, Explored
from rules.core.play import Play
from rules.core.refusal import Refusal, require
from rules.core.scene import AnyScene
from rules.core.stored import OptionalName
from rules.core.telling import all_named
from rules.fight import rewards
from rules.fight.encounters import must_be_new
from rules.fight.managing import FightName
from rules.ground.boards import Door, DoorKind, DoorState, Tile
from rules.ground.grid import Square, parse_square
from rules.ground.layout import layout_of
from rules.ground.regions import region_of
from rules.places.exploring import at_peace
from rules.places.state import MAX_THINGS, MOST_MAJORS, Area, AreaText, Exit, Light, Place, Treasure
from rules.talks.state import Passage
from rules.text.words import between_commas

NEW_SIZE = (40, 30)

Fog = Annotated[bool, Meta(title="Fog", description="Players see only what their heroes have seen.")]
Dark = Annotated[bool, Meta(title="Dark", description="Heroes see four paces, but for areas that are lit.")]


def _stocked(play: Play[AnyScene], what: str) -> None:
    play.tell(Explored("stocked", what, secret=True))


def _must_be_floor(scene: AnyScene, square: Square) -> None:
    require(layout_of(scene.the_place()).stands(square), "Nobody can stand on that square.")


class NewPlace(Command[AnyScene], frozen=True, kw_only=True):
    title = "New place"
    button = "Start drawing"

    name: Annotated[FightName, Meta(description="Players see it once they are there.")]
    ground: Annotated[
        Literal["rock", "open"],
        Meta(
            title="It starts as", extra={"labels": {"rock": "Rock, to dig rooms in", "open": "Open ground"}}
        ),
    ] = "rock"

    def check(self, scene: AnyScene) -> None:
        must_be_new(scene, ())

    def run(self, play: Play[AnyScene]) -> None:
        squares = product(range(NEW_SIZE[0]), range(NEW_SIZE[1]))
        rock = region_of(squares) if self.ground == "rock" else ""
        play.scene.place = Place(id=play.new_id(), name=self.name, size=NEW_SIZE, rock=rock, fog=True)
        _stocked(play, self.name)


class EditPlace(Command[AnyScene], frozen=True, kw_only=True):
    title = "Name, fog and light"
    button = "Save"
    edits = True

    name: FightName
    fog: Fog = False
    dark: Dark = False

    @classmethod
    def hints(cls, scene: AnyScene, sender: Sender, given: Given) -> Hints:
        return as_stored(scene.the_place(), "name", "fog", "dark")

    def run(self, play: Play[AnyScene]) -> None:
        place = play.scene.the_place()
        place.name, place.fog, place.dark = self.name, self.fog, self.dark
        _stocked(play, self.name)


def _area(scene: AnyScene, number: object) -> Area:
    for area in scene.the_place().areas:
        if str(area.number) == str(number):
            return area
    raise Refusal("There is no such area.", code="not-found")


class EditArea(Command[AnyScene], frozen=True, kw_only=True):
    title = "Describe the area"
    button = "Save"
    edits = True

    area: int
    name: Annotated[OptionalName, Meta(title="Name")] = ""
    read_aloud: Annotated[AreaText, Meta(title="Words to read aloud", extra={"lines": 4})] = ""
    notes: Annotated[AreaText, Meta(title="Your notes", extra={"lines": 4})] = ""
    light: Annotated[
        Light,
        Meta(
            title="Light",
            extra={"labels": {"": "As the place", "lit": "Lit", "dark": "Dark"}, "compact": True},
        ),
    ] = ""
    safe: Annotated[bool, Meta(title="Safe", description="No wandering foe disturbs a rest here.")] = False

    @classmethod
    def hints(cls, scene: AnyScene, sender: Sender, given: Given) -> Hints:
        return as_stored(_area(scene, given.get("area")), "name", "read_aloud", "notes", "light", "safe")

    def run(self, play: Play[AnyScene]) -> None:
        area = _area(play.scene, self.area)
        area.name, area.read_aloud, area.notes = self.name, self.read_aloud, self.notes
        area.light, area.safe = self.light, self.safe
        _stocked(play, f"Area {area.number}")


class TellArea(Command[AnyScene], frozen=True, kw_only=True):
    title = "Show the words to the players"

    area: int

    def check(self, scene: AnyScene) -> None:
        require(_area(scene, self.area).read_aloud, "That area has no words to read aloud.")

    def run(self, play: Play[AnyScene]) -> None:
        area = _area(play.scene, self.area)
        area.told = True
        play.scene.the_place().story.say(Passage(title=area.name, area=area.number))
        play.tell(Explored("told", area.spoken, title=area.name))


def _door(scene: AnyScene, door_id: object) -> Door:
    if (door := scene.the_place().door(str(door_id))) is None:
        raise Refusal("There is no such door.", code="not-found")
    return door


class SetDoor(Command[AnyScene], frozen=True, kw_only=True):
    """One tap of the Guide's. What it leaves out stays as it is."""

    title = "Change the door"

    door: str
    state: DoorState | None = None
    kind: DoorKind | None = None
    secrecy: Literal["secret", "found"] | None = None

    def run(self, play: Play[AnyScene]) -> None:
        old = _door(play.scene, self.door)
        secret = old.secret if self.secrecy is None else self.secrecy == "secret"
        kind, state = self.kind or old.kind, self.state or old.state
        # An open door is no secret, and a window does not open.
        secret = secret and kind == "door" and self.state != "open"
        state = "shut" if kind == "window" or (secret and state == "open") else state
        tried = old.tried and state == "locked"
        play.scene.the_place().set_door(
            structs.replace(old, kind=kind, state=state, secret=secret, tried=tried)
        )
        if self.state:
            play.tell(DoorUsed("opened" if self.state == "open" else self.state, kind, secret=True))
        else:
            _stocked(play, f"A {kind}")


class SetLock(Command[AnyScene], frozen=True, kw_only=True):
    title = "The lock"
    button = "Save"
    edits = True

    door: str
    key_name: Annotated[
        OptionalName, Meta(title="Its key", description="An item of this name opens it with no roll.")
    ] = ""
    simple: Annotated[bool, Meta(title="It can be picked or forced")] = False

    @classmethod
    def hints(cls, scene: AnyScene, sender: Sender, given: Given) -> Hints:
        door = _door(scene, given.get("door"))
        return {"key_name": Hint(initial=door.key), "simple": Hint(initial=door.simple)}

    def run(self, play: Play[AnyScene]) -> None:
        door = _door(play.scene, self.door)
        play.scene.the_place().set_door(structs.replace(door, key=self.key_name, simple=self.simple))
        _stocked(play, "A lock")


class SetTreasure(Command[AnyScene], frozen=True, kw_only=True):
    title = "Treasure"
    button = "Save"
    edits = True

    at: Square
    name: Annotated[
        OptionalName, Meta(title="What it looks like", description="Such as “an iron chest”.")
    ] = ""
    minor: rewards.MinorTags = 0
    major: rewards.MajorTags = 0
    names: rewards.TagNames = ""
    items: rewards.RewardItems = ""
    hidden: Annotated[bool, Meta(title="Hidden", description="Until a search finds it.")] = False

    @classmethod
    def hints(cls, scene: AnyScene, sender: Sender, given: Given) -> Hints:
        at = parse_square(given.get("at"))
        there = next((each for each in scene.the_place().treasures if each.at == at), Treasure(at=(0, 0)))
        advice = rewards.hints(scene)
        stored = as_stored(there, "name", "minor", "major", "names", "items", "hidden")
        return stored | {name: replace(hint, initial=stored[name].initial) for name, hint in advice.items()}

    @property
    def _majors(self) -> int:
        """To name one is to put it in."""
        return max(self.major, len(between_commas(self.names)))

    def check(self, scene: AnyScene) -> None:
        _must_be_floor(scene, self.at)
        require(self.minor or self._majors or self.items, "Put something in it.")
        require(self._majors <= MOST_MAJORS, f"A treasure holds at most {MOST_MAJORS} Major Tags.", "names")
        rewards.must_be_named_well(self._majors, self.names, self.items)

    def run(self, play: Play[AnyScene]) -> None:
        place = play.scene.the_place()
        others = [each for each in place.treasures if each.at != self.at]
        require(len(others) < MAX_THINGS, f"A place holds at most {MAX_THINGS} treasures.", code="limit")
        place.treasures = [*others, Treasure(**structs.asdict(self) | {"major": self._majors})]
        _stocked(play, "Treasure")


class SetExit(Command[AnyScene], frozen=True, kw_only=True):
    title = "Stairs or an exit"
    button = "Save"

    at: Square
    kind: Literal["stairs", "exit"] = "stairs"
    name: OptionalName = ""
    to: Annotated[str, Meta(pattern=r"^[0-9A-Za-z_]{0,32}\Z")] = ""

    def check(self, scene: AnyScene) -> None:
        _must_be_floor(scene, self.at)
        require(self.to != scene.the_place().id, "It must lead to another place.", "to")

    def run(self, play: Play[AnyScene]) -> None:
        place = play.scene.the_place()
        others = [each for each in place.exits if each.at != self.at]
        require(len(others) < MAX_THINGS, f"A place holds at most {MAX_THINGS} exits.", code="limit")
        place.exits = [*others, Exit(**structs.asdict(self))]
        _stocked(play, "A way out")


class ClearSquare(Command[AnyScene], frozen=True, kw_only=True):
    title = "Take it away"

    at: Square
    what: Literal["treasure", "exit", "hazard"]

    def run(self, play: Play[AnyScene]) -> None:
        place = play.scene.the_place()
        if self.what == "treasure":
            place.treasures = [each for each in place.treasures if each.at != self.at]
        elif self.what == "exit":
            place.exits = [each for each in place.exits if each.at != self.at]
        elif (tile := place.tile(self.at)).hazard:
            place.paint(self.at, Tile(tile.kind, tile.height))
        _stocked(play, {"treasure": "Treasure", "exit": "A way out", "hazard": "A hazard"}[self.what])


class SetStart(Command[AnyScene], frozen=True, kw_only=True):
    title = "Make it the way in"

    at: Square

    def check(self, scene: AnyScene) -> None:
        _must_be_floor(scene, self.at)

    def run(self, play: Play[AnyScene]) -> None:
        play.scene.the_place().start = self.at
        _stocked(play, "The way in")


class SetResident(Command[AnyScene], frozen=True, kw_only=True):
    title = "Change the foe"
    concerns = ("foe",)

    foe: str
    to: Literal["aware", "unaware", "wandering", "gone"]

    def check(self, scene: AnyScene) -> None:
        at_peace(scene)
        scene.foe(self.foe)

    def run(self, play: Play[AnyScene]) -> None:
        foe = play.scene.foe(self.foe)
        if self.to == "gone":
            del play.scene.foes[foe.id]
        elif self.to == "wandering":
            foe.at, foe.met = None, False
        else:
            foe.unaware, foe.passed_by = self.to == "unaware", []
        _stocked(play, foe.name)


class DismissFoes(Command[AnyScene], frozen=True, kw_only=True):
    """The party has talked, paid or tricked its way past them."""

    title = "The foes leave"

    foes: Annotated[tuple[str, ...], Meta(min_length=1, title="Foes")]

    def check(self, scene: AnyScene) -> None:
        at_peace(scene)
        for each in self.foes:
            scene.foe(each, "foes")

    def run(self, play: Play[AnyScene]) -> None:
        place = play.scene.the_place()
        foes = [play.scene.foes.pop(each) for each in dict.fromkeys(self.foes)]
        place.frozen = False
        play.tell(Explored("left", place.name, group=all_named(foes), secret=True))


COMMANDS = (
    *(NewPlace, EditPlace, EditArea, TellArea, SetDoor, SetLock),
    *(SetTreasure, SetExit, ClearSquare, SetStart, SetResident, DismissFoes),
)

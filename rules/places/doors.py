"""Opening and shutting doors, and getting past their locks."""

from typing import Any, Literal

from msgspec import structs

from rules.core.facts import DoorUsed
from rules.core.play import Play
from rules.core.refusal import Refusal, require
from rules.core.scene import AnyScene
from rules.ground.boards import Board, Door
from rules.ground.grid import Square
from rules.ground.layout import layout_of
from rules.places.exploring import Exploit, referee_of, square_of
from rules.places.meeting import wake_beyond
from rules.places.state import Place


def doors_at(place: Place, square: Square, *, secret: bool = False) -> list[Door]:
    """Those that a step from there would pass through, whether or not they are open."""
    doors = [door for door in place.doors if door.kind != "window" and (secret or not door.secret)]
    others = tuple(door.line for door in place.doors if door not in doors)
    shut = Board(
        place.size, rock=place.rock, walls=place.walls + others, doors=tuple(Door(d.line) for d in doors)
    )
    lines = {door.line for doors in layout_of(shut).ways(square).values() for door in doors}
    return [door for door in doors if door.line in lines]


def has_key(scene: AnyScene, hero: Any, door: Door) -> bool:
    """The party's stash is at hand too."""
    return bool(door.key and scene.pack.all_called(scene, [*hero.items, *scene.stash], door.key))


def try_door(play: Play[AnyScene], hero: Any, door: Door) -> bool:
    """Open it, with its key if need be. Else the hero learns that it is locked."""
    place = play.scene.the_place()
    if door.state == "locked" and not has_key(play.scene, hero, door):
        place.set_door(structs.replace(door, tried=True))
        play.tell(DoorUsed("tried", door.kind, at=hero.at), hero)
        return False
    place.set_door(structs.replace(door, state="open", tried=False))
    unlocked = door.state == "locked"
    play.tell(
        DoorUsed("unlocked" if unlocked else "opened", door.kind, door.key if unlocked else "", hero.at), hero
    )
    return True


class DoorCommand(Exploit, frozen=True, kw_only=True):
    door: str

    def the_door(self, scene: AnyScene) -> Door:
        near = doors_at(scene.the_place(), square_of(scene, scene.hero(self.hero)))
        if (door := next((each for each in near if each.id == self.door), None)) is None:
            raise Refusal("There is no such door within reach.", code="out-of-reach")
        return door


class OpenDoor(DoorCommand, frozen=True, kw_only=True):
    title = "Open the door"

    def check(self, scene: AnyScene) -> None:
        require(self.the_door(scene).state != "open", "It is open already.", code="stale")
        self.must_afford(scene, "open")

    def run(self, play: Play[AnyScene]) -> None:
        if try_door(play, play.scene.hero(self.hero), self.the_door(play.scene)):
            self.pay(play, "open")


class ShutDoor(DoorCommand, frozen=True, kw_only=True):
    title = "Shut the door"

    def check(self, scene: AnyScene) -> None:
        door = self.the_door(scene)
        require(door.state == "open", "It is shut already.", code="stale")
        doorway = layout_of(Board(doors=(Door(door.line),)))
        standing = [each.at for each in scene.combatants() if each.at and each.in_play and not each.secret]
        require(all(doorway.steps(at) for at in standing), "Someone is in the doorway.")
        self.must_afford(scene, "shut")

    def run(self, play: Play[AnyScene]) -> None:
        hero, door = play.scene.hero(self.hero), self.the_door(play.scene)
        self.pay(play, "shut")
        play.scene.the_place().set_door(structs.replace(door, state="shut"))
        play.tell(DoorUsed("shut", door.kind, at=hero.at), hero)


class BreakLock(DoorCommand, frozen=True, kw_only=True):
    """It fails forward: the lock opens either way."""

    title = "Get past the lock"

    how: Literal["pick", "force"]
    way: str = ""

    def check(self, scene: AnyScene) -> None:
        door = self.the_door(scene)
        require(
            door.state == "locked" and door.tried, "Try the door first: it may not be locked.", code="stale"
        )
        otherwise = "" if scene.computer == "guide" else ", or at the Guide’s word"
        require(door.simple, f"This is no simple lock. It opens to its key{otherwise}.")
        self.must_be_able(scene, self.how, self.way)

    def run(self, play: Play[AnyScene]) -> None:
        scene = play.scene
        hero, door = scene.hero(self.hero), self.the_door(scene)
        passed = self.attempt(play, self.how, self.way)
        scene.the_place().set_door(structs.replace(door, state="open", tried=False))
        play.tell(DoorUsed("picked" if self.how == "pick" else "forced", door.kind, at=hero.at), hero)
        if self.how == "force":
            wake_beyond(play, hero.at)
        if not passed:
            referee_of(scene).complicate(play, hero)


COMMANDS = (OpenDoor, ShutDoor, BreakLock)

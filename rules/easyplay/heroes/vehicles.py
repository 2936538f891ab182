"""Vehicles and mounts: who is aboard, chases and crashes. Repairs are bought in `spending`."""

from typing import Annotated

from msgspec import Meta

from rules.core.commands import (
    GUIDE,
    Choice,
    Given,
    Hint,
    Hints,
    Sender,
    choices_of,
    hero_choices,
    pick_heroes,
)
from rules.core.refusal import Refusal, require
from rules.core.stored import NAME_LENGTH
from rules.core.telling import all_named
from rules.easyplay.abilities.kinds import ACTION, action
from rules.easyplay.abilities.manoeuvres import attribute_of
from rules.easyplay.abilities.situations import Use
from rules.easyplay.facts import Driven
from rules.easyplay.fight.harm import flatten, hazard
from rules.easyplay.heroes.adjudication import Hazard, OwedByHero
from rules.easyplay.heroes.checks import ask_check, prepare_check, roll_check
from rules.easyplay.state import Command, Figure, Play, Scene, Vehicle

MAX_VEHICLES = 20
TRACK = 5
TRACK_START = 3


def vehicle_of(scene: Scene, vehicle_id: str | None) -> Vehicle:
    for vehicle in scene.world.vehicles:
        if vehicle.id == vehicle_id:
            return vehicle
    raise Refusal("That vehicle is gone.")


def chase_ends(vehicle: Vehicle) -> dict[int, str]:
    """What the track's first and last steps mean."""
    return {1: "Caught", TRACK: "Got away"} if vehicle.fleeing else {1: "Lost them", TRACK: "Caught them"}


class SetVehicle(Command, frozen=True, kw_only=True):
    title = "Vehicle or mount"
    button = "Save"

    vehicle: str = ""  # empty adds one
    name: Annotated[str, Meta(min_length=1, max_length=NAME_LENGTH, title="Name")]
    occupants: Annotated[tuple[str, ...], Meta(title="Aboard", description="They count as in cover.")] = ()
    driver: Annotated[str, Meta(title="Driver")] = ""

    @classmethod
    def is_an_edit(cls, given: Given) -> bool:
        return bool(given.get("vehicle"))

    @classmethod
    def must_be_possible(cls, scene: Scene, sender: Sender, given: Given) -> None:
        room = given.get("vehicle") or len(scene.world.vehicles) < MAX_VEHICLES
        require(room, f"A party has at most {MAX_VEHICLES} vehicles. Remove one first.", code="limit")

    @classmethod
    def hints(cls, scene: Scene, sender: Sender, given: Given) -> Hints:
        drivers = [Choice("", "Nobody"), *hero_choices(scene)]
        if not given.get("vehicle"):
            first = drivers[min(1, len(drivers) - 1)]
            return {"occupants": pick_heroes(scene), "driver": Hint(drivers, initial=first.value)}
        vehicle = vehicle_of(scene, given["vehicle"])
        return {
            "name": Hint(initial=vehicle.name),
            "occupants": Hint(hero_choices(scene), initial=vehicle.occupants),
            "driver": Hint(drivers, initial=vehicle.driver or ""),
        }

    def check(self, scene: Scene) -> None:
        self.must_be_possible(scene, GUIDE, {"vehicle": self.vehicle})
        require(not self.driver or self.driver in self.occupants, "The driver must be aboard.", "driver")
        if self.vehicle and self.occupants:
            vehicle = vehicle_of(scene, self.vehicle)
            require(not vehicle.wrecked, "It is wrecked. Repair it first.", "occupants")

    def run(self, play: Play) -> None:
        scene = play.scene
        if not self.vehicle:
            scene.world.vehicles.append(Vehicle(id=play.new_id(), name=self.name))
        vehicle = vehicle_of(scene, self.vehicle) if self.vehicle else scene.world.vehicles[-1]
        for other in scene.world.vehicles:
            other.occupants = [each for each in other.occupants if each not in self.occupants]
            other.driver = other.driver if other.driver in other.occupants else None
        vehicle.name, vehicle.driver = self.name, self.driver or None
        vehicle.occupants = list(dict.fromkeys(self.occupants))
        aboard = all_named(scene.hero(each, "occupants") for each in vehicle.occupants)
        play.tell(Driven("boarded", vehicle.name, group=aboard))


class RemoveVehicle(Command, frozen=True, kw_only=True):
    title = "Remove the vehicle"

    vehicle: str

    def run(self, play: Play) -> None:
        vehicle = vehicle_of(play.scene, self.vehicle)
        play.scene.world.vehicles.remove(vehicle)
        play.tell(Driven("left", vehicle.name))


class StartChase(Command, frozen=True, kw_only=True):
    title = "Start a chase"
    button = "Start it"

    vehicle: str
    quarry: Annotated[str, Meta(max_length=NAME_LENGTH, title="Against")] = ""
    fleeing: Annotated[bool, Meta(title="The party is fleeing", description="Else it is in pursuit.")] = False

    @classmethod
    def must_be_possible(cls, scene: Scene, sender: Sender, given: Given) -> None:
        cls(vehicle=given.get("vehicle", "")).check(scene)

    def check(self, scene: Scene) -> None:
        vehicle = vehicle_of(scene, self.vehicle)
        require(not vehicle.wrecked, f"{vehicle.name} is wrecked.")
        driven = vehicle.driver in scene.heroes  # a retired hero keeps its seat, but drives nothing
        require(driven, f"{vehicle.name} needs a driver. Pick one under “Who is aboard”.")

    def run(self, play: Play) -> None:
        vehicle = vehicle_of(play.scene, self.vehicle)
        vehicle.chase, vehicle.fleeing, vehicle.quarry = TRACK_START, self.fleeing, self.quarry
        play.tell(Driven("flees" if self.fleeing else "pursues", vehicle.name, self.quarry))


def _move_chase(play: Play, vehicle: Vehicle, step: int) -> None:
    end = chase_ends(vehicle).get(step, "")
    vehicle.chase = None if end else step
    play.tell(Driven("over" if end else "gained", vehicle.name, end.lower(), (step, TRACK)))


class SetChase(Command, frozen=True, kw_only=True):
    title = "Move the chase"

    vehicle: str
    step: Annotated[int, Meta(ge=1, le=TRACK)]

    def check(self, scene: Scene) -> None:
        require(vehicle_of(scene, self.vehicle).chase, "There is no chase.")

    def run(self, play: Play) -> None:
        _move_chase(play, vehicle_of(play.scene, self.vehicle), self.step)


def _driven(scene: Scene, driver: Figure) -> Vehicle | None:
    return next((each for each in scene.world.vehicles if each.driver == driver.id and each.chase), None)


@action(
    "Drive",
    when="any",
    cost=ACTION,
    shown=lambda scene, hero: bool(_driven(scene, hero)),
    ready=lambda use: require(_driven(use.scene, use.actor), f"{use.actor.name} is not driving in a chase."),
    choices=lambda use: choices_of({"agility": "Agility", "might": "Might"}),
    rolls=lambda use: prepare_check(use.scene, use.hero, attribute_of(use)),
)
def drive(play: Play, use: Use) -> None:
    """In a chase, the driver’s Agility or Might check moves the track a step, one way or the other."""
    gains = roll_check(play, use.check)
    if (vehicle := _driven(use.scene, use.actor)) and vehicle.chase:
        _move_chase(play, vehicle, vehicle.chase + (1 if gains else -1))


class Crash(Command, frozen=True, kw_only=True):
    title = "Crash"

    vehicle: str

    def check(self, scene: Scene) -> None:
        require(not vehicle_of(scene, self.vehicle).wrecked, "It is wrecked already.")

    def run(self, play: Play) -> None:
        vehicle = vehicle_of(play.scene, self.vehicle)
        play.tell(Driven("crashed", vehicle.name))
        for hero_id in vehicle.occupants:
            if hero_id in play.scene.heroes and play.scene.hero(hero_id).status == "dying":  # cannot jump
                play.follow(Hazard(level="major", targets=(hero_id,)))
            else:
                play.follow(JumpClear(hero=hero_id))
        vehicle.wrecked, vehicle.occupants, vehicle.driver, vehicle.chase = True, [], None, None


class JumpClear(OwedByHero, frozen=True, kw_only=True):
    def run(self, play: Play) -> None:
        hero = play.scene.hero(self.hero)
        check = prepare_check(play.scene, hero, "agility")
        if not ask_check(play, check, "Jump clear of the crash: 6 damage"):
            flatten(play, hero, hazard("major"))


COMMANDS = (SetVehicle, RemoveVehicle, StartChase, SetChase, Crash, JumpClear)

"""What the heroes share: their vehicles, and friends who lie dying."""

from rules.easyplay.heroes.vehicles import TRACK, chase_ends
from rules.easyplay.state import Scene, Vehicle
from rules.text.words import listed
from rules.views.things import Named, View


class VehicleView(View, frozen=True):
    vehicle: Vehicle
    aboard: str
    driver: Named | None
    drives_with: str
    track: list[tuple[int, str]]


class Party(View, frozen=True):
    vehicles: list[VehicleView]
    dying: list[Named]
    helpers: list[Named]


def _vehicle(scene: Scene, vehicle: Vehicle) -> VehicleView:
    ends = chase_ends(vehicle)
    driver = scene.heroes.get(vehicle.driver or "")
    return VehicleView(
        vehicle,
        listed(scene.heroes[each].name for each in vehicle.occupants if each in scene.heroes),
        Named(driver.id, driver.name) if driver else None,
        "might" if driver and driver.might > driver.agility else "agility",
        [(step, ends.get(step, str(step))) for step in range(1, TRACK + 1)],
    )


def shared(scene: Scene) -> Party:
    free = [hero for hero in scene.heroes.values() if not scene.fighting(hero)]
    return Party(
        [_vehicle(scene, vehicle) for vehicle in scene.world.vehicles],
        [Named(hero.id, hero.name) for hero in free if hero.status == "dying"],
        [Named(hero.id, hero.name) for hero in free if hero.up],
    )

"""Paces, cover and zones. With no map, distances are taken on trust."""

from collections.abc import Callable

from rules.easyplay.state import Figure, Foe, Hero, Scene, Zone
from rules.ground import grid
from rules.ground.boards import WALL
from rules.ground.grid import Square
from rules.ground.positions import mapped, present

DOOR, RUBBLE, WATER, COVER = "door", "rubble", "water", "cover"
TERRAIN = {WALL: "Wall", DOOR: "Door", RUBBLE: "Rubble", WATER: "Water", COVER: "Cover"}
HAZARDS = {"minor": 3, "major": 6, "lethal": 10}


def standing_foes(scene: Scene) -> list[Foe]:
    return [foe for foe in scene.foes.values() if foe.status == "up" and not foe.hidden]


def standing_heroes(scene: Scene) -> list[Hero]:
    return [hero for hero in scene.fighters() if hero.status == "up"]


def gap(scene: Scene, a: Figure, b: Figure) -> int | None:
    """Paces between two figures, or None where the map does not say."""
    if a.at is None or b.at is None:
        return None
    foes = isinstance(a, Foe) and isinstance(b, Foe)  # in their places even before the fight starts
    return grid.distance(a.at, b.at) if foes or (mapped(scene, a) and scene.in_fight(b)) else None


def near(scene: Scene, a: Figure, b: Figure, paces: int = 1) -> bool:
    return (gap(scene, a, b) or 0) <= paces


def heroes_beside(scene: Scene, figure: Figure) -> list[Hero]:
    return [hero for hero in standing_heroes(scene) if hero is not figure and near(scene, hero, figure)]


def in_cover(scene: Scene, figure: Figure) -> bool:
    for vehicle in scene.world.vehicles:
        if figure.id in vehicle.occupants and not vehicle.wrecked:
            return True
    board, at = scene.board, figure.at
    return figure.cover or (board is not None and at is not None and board.tile(at).kind == COVER)


def in_zone(zone: Zone, figure: Figure) -> bool:
    if zone.centre is None or figure.at is None:
        return figure.id in zone.caught
    return grid.distance(zone.centre, figure.at) <= zone.radius


def caught(scene: Scene, centre: Square, radius: int) -> list[Figure]:
    """Those within an area who can still be hurt, nearest to its centre first."""
    paces = {f.id: grid.distance(centre, f.at) for f in scene.combatants() if f.at is not None and f.in_play}
    inside = [f for f in scene.combatants() if f.id in paces and paces[f.id] <= radius]
    return sorted(inside, key=lambda figure: paces[figure.id])


def crowding(scene: Scene, hero: Hero, attacker: Foe, alike: Callable[[Foe], bool]) -> int:
    """How many such foes are on top of a hero. With no map, those whose last attack was on that hero."""
    foes = [foe for foe in scene.foes.values() if alike(foe) and (present(foe) or foe is attacker)]
    if mapped(scene, hero):
        return sum(gap(scene, foe, hero) in (0, 1) for foe in foes)
    return sum(foe is attacker or foe.engaged == hero.id for foe in foes)

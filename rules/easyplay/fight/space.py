"""Paces, cover and zones. With no map, distances are taken on trust."""

from collections.abc import Callable, Iterable

from rules.easyplay.state import Figure, Foe, Hero, Scene, Zone
from rules.fight import sightlines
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
    """Within one pace is adjacent. Within more, no wall may be between."""
    if (apart := gap(scene, a, b)) is None or not (a.at and b.at):
        return True
    return apart <= paces and (sightlines.beside if paces == 1 else sightlines.unwalled)(
        scene.board, a.at, b.at
    )


def in_reach(scene: Scene, actor: Figure, target: Figure, reach: int) -> bool:
    """Can the one aim at the other? Whatever reaches one pace is melee."""
    if (apart := gap(scene, actor, target)) is None:
        return True
    return apart <= reach and not sightlines.between(scene, actor, target, melee=reach == 1)


def vantages(
    scene: Scene, actor: Figure, stops: Iterable[Square], target: Square, reach: int
) -> list[Square]:
    """Those of `stops` from which `actor` would have that square `in_reach`."""
    left, top, right, bottom = target[0] - reach, target[1] - reach, target[0] + reach, target[1] + reach
    found = [stop for stop in stops if left <= stop[0] <= right and top <= stop[1] <= bottom]
    if not found or sightlines.is_plain(board := scene.place):
        return found
    melee, foe = reach == 1, isinstance(actor, Foe)
    return [stop for stop in found if sightlines.is_clear(board, stop, target, melee=melee, foe=foe)]


def heroes_beside(scene: Scene, figure: Figure) -> list[Hero]:
    return [hero for hero in standing_heroes(scene) if hero is not figure and near(scene, hero, figure)]


def in_cover(scene: Scene, figure: Figure) -> bool:
    for vehicle in scene.world.vehicles:
        if figure.id in vehicle.occupants and not vehicle.wrecked:
            return True
    board, at = scene.board, figure.at
    return figure.cover or (board is not None and at is not None and board.tile(at).kind == COVER)


def covers(scene: Scene, centre: Square, radius: int, square: Square) -> bool:
    """An area reaches only what is in sight of its centre."""
    apart = grid.distance(centre, square)
    return apart == 0 or (apart <= radius and sightlines.unwalled(scene.board, centre, square))


def in_zone(scene: Scene, zone: Zone, figure: Figure) -> bool:
    if zone.centre is None or figure.at is None:
        return figure.id in zone.caught
    return covers(scene, zone.centre, zone.radius, figure.at)


def caught(scene: Scene, centre: Square, radius: int) -> list[Figure]:
    """Those within an area who can still be hurt, nearest to its centre first."""
    inside = [f for f in scene.combatants() if f.at and f.in_play and covers(scene, centre, radius, f.at)]
    return sorted(inside, key=lambda figure: grid.distance(centre, figure.at or centre))


def crowding(scene: Scene, hero: Hero, attacker: Foe, alike: Callable[[Foe], bool]) -> int:
    """How many such foes are on top of a hero. With no map, those whose last attack was on that hero."""
    foes = [foe for foe in scene.foes.values() if alike(foe) and (present(foe) or foe is attacker)]
    if mapped(scene, hero):
        return sum(foe.at is not None and near(scene, foe, hero) for foe in foes)
    return sum(foe is attacker or foe.engaged == hero.id for foe in foes)

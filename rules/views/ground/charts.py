"""A place on paper: the part of its map that has floor, and the Guide's key to it."""

from collections.abc import Collection, Iterable
from itertools import product

from msgspec import structs

from rules.core.scene import AnyScene
from rules.ground.boards import Door
from rules.ground.cutting import gap
from rules.ground.grid import Square, square_name
from rules.ground.regions import squares_of
from rules.views.ground.floor import Floor, door_view, floor_of, residents_of
from rules.views.keys import AreaView, area_view, foes_in_words, hazard_in_words, treasure_in_words
from rules.views.things import View

MARGIN = 1  # squares of rock round the floor
BESIDE = 0.6  # from a square's middle to a door of its own


class Chart(View, frozen=True):
    floor: Floor
    window: tuple[int, int, int, int]  # left, top, right and bottom

    @property
    def view_box(self) -> str:
        left, top, right, bottom = self.window
        return f"{left - 1} {top - 1} {right - left + 1.5} {bottom - top + 1.5}"

    @property
    def far(self) -> int:
        """How much larger than life its numbers are drawn."""
        left, top, right, bottom = self.window
        return min(3, 1 + max(right - left, bottom - top) // 40)


class Entry(View, frozen=True):
    area: AreaView
    dark: bool
    features: list[str]


def _floor_squares(scene: AnyScene) -> frozenset[Square]:
    place = scene.the_place()
    width, height = place.size or (0, 0)
    everywhere = frozenset(product(range(width), range(height)))
    return (everywhere if scene.sight is None else squares_of(place.known)) - place.solid


def chart_of(scene: AnyScene) -> Chart | None:
    """None if there is no floor to show."""
    floor, squares = floor_of(scene), _floor_squares(scene)
    if not (floor and squares):
        return None
    across, down = zip(*squares, strict=True)
    left, top = max(0, min(across) - MARGIN), max(0, min(down) - MARGIN)
    right, bottom = min(floor.width, max(across) + 1 + MARGIN), min(floor.height, max(down) + 1 + MARGIN)
    key = structs.replace(floor.key, residents=residents_of(scene.foes.values()))
    return Chart(structs.replace(floor, key=key, unknown={}), (left, top, right, bottom))


def _square_beside(door: Door, squares: Collection[Square]) -> Square | None:
    view = door_view(door)
    around = ((int(view.x + dx), int(view.y + dy)) for dx in (-0.5, 0.5) for dy in (-0.5, 0.5))
    near = (at for at in around if at in squares and gap(door.line, (at[0] + 0.5, at[1] + 0.5)) < BESIDE)
    return next(near, None)


def _features(scene: AnyScene, doors: Iterable[Door], squares: Collection[Square]) -> list[str]:
    """What the Guide must not overlook there."""
    place, found = scene.the_place(), []
    for door in doors:
        if (door.secret or door.state == "locked") and (at := _square_beside(door, squares)):
            notes = [
                square_name(at),
                door.key and f"opens to {door.key}",
                "" if door.simple else "no simple lock",
            ]
            found.append(f"{door_view(door).words} ({', '.join(filter(None, notes))})")
    for at, tile in sorted(place.painted(), key=lambda pair: pair[0]):
        if tile.hazard and (tile.trap or tile.hidden) and at in squares:
            found.append(hazard_in_words(scene, at))
    ways = [each for each in place.exits if each.at in squares]
    return found + [f"{each.name or each.kind.capitalize()} ({square_name(each.at)})" for each in ways]


def entries(scene: AnyScene) -> list[Entry]:
    """One for each area, and then one with no number for what lies outside them all."""
    place = scene.the_place()
    found = [
        Entry(area_view(scene, area), area.light == "dark", _features(scene, place.doors, area.squares))
        for area in sorted(place.areas, key=lambda area: area.number)
    ]
    inside = {at for area in place.areas for at in area.squares}
    rest, doors = _floor_squares(scene) - inside, [d for d in place.doors if not _square_beside(d, inside)]
    foes = foes_in_words([foe for foe in scene.foes.values() if foe.up and foe.at in rest])
    treasure = [treasure_in_words(each) for each in place.treasures if each.at in rest]
    if (features := _features(scene, doors, rest)) or foes or treasure:
        found.append(Entry(AreaView(0, "Elsewhere", "", "", False, False, foes, treasure), False, features))
    return found


def wanderers(scene: AnyScene) -> str:
    return foes_in_words([foe for foe in scene.foes.values() if foe.up and foe.at is None])

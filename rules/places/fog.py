"""What the party sees of a place, and what it knows."""

from functools import lru_cache

from msgspec import structs

from rules.core.scene import AnyScene
from rules.ground.grid import Square, distance, square_text, within
from rules.ground.layout import Layout, layout_of
from rules.ground.regions import region_of, squares_of, widened
from rules.places.state import DARK_SIGHT, Area, Exit, Place, Treasure
from rules.sight import looks
from rules.sight.joining import joined

Squares = frozenset[Square]

NO_SECRET = ("id", "name", "status", "lasting", "size", "style", "fog", "dark", "frozen", "fight")


@lru_cache(maxsize=32)
def _lit_otherwise(lights: tuple[tuple[str, bool], ...], dark: bool) -> Squares:
    squares = frozenset[Square]()
    for region, is_dark in reversed(lights):
        squares = squares - squares_of(region) if is_dark == dark else squares | squares_of(region)
    return squares


def _exceptions(place: Place) -> Squares:
    """The dark squares of a lit place, or the lit squares of a dark one."""
    lights = tuple((area.region, area.light == "dark") for area in place.areas if area.light)
    return _lit_otherwise(lights, place.dark)


def is_lit(place: Place, square: Square) -> bool:
    return place.dark == (square in _exceptions(place)) if place.areas else not place.dark


def sees(place: Place, start: Square, end: Square) -> bool:
    apart, layout = distance(start, end), layout_of(place)
    if apart > DARK_SIGHT and not is_lit(place, end):
        return False
    return layout.sees(start, end) or apart == 0 or (apart == 1 and end in layout.squeezes(start))


@lru_cache(maxsize=128)
def _seen_from(layout: Layout, start: Square, dark: bool, exceptions: Squares) -> Squares:
    sight = layout.sight(start)
    lit = sight & exceptions if dark else sight - exceptions
    return lit.union(sight.intersection(within(start, DARK_SIGHT)), layout.squeezes(start), [start])


def seen_from(place: Place, start: Square) -> Squares:
    """All that a hero there `sees`."""
    return _seen_from(layout_of(place), start, place.dark, _exceptions(place))


def in_sight(scene: AnyScene) -> Squares:
    """The party shares its sight. It is the same whether the fog is on or off."""
    if scene.sight is not None:
        return scene.sight
    place = scene.the_place()
    eyes = {hero.at for hero in scene.fighters() if hero.at and hero.in_play}
    return frozenset[Square]().union(*(seen_from(place, at) for at in eyes))


def learn(place: Place, squares: Squares) -> None:
    """The party has these in sight."""
    if place.fog:
        if new := squares - squares_of(place.known):
            place.known = widened(place.known, new)
        looks.notice(place, squares)


def _rounded_off(rock: Squares, floor: Squares) -> Squares:
    """With the corners of rooms, which nobody sees, and so are rock whatever is really there."""
    corners = (
        (x, y + dy)
        for x, y in rock
        for dx in (-1, 1)
        for dy in (-1, 1)
        if (x + dx, y + dy) in rock and (x + dx, y) in floor and (x, y + dy) not in floor
    )
    return rock.union(corners)


def _areas(place: Place, floor: Squares | None) -> list[Area]:
    """Those that have been told. The light of all is in one with no number, which gives none away."""

    def region(squares: Squares) -> str:
        return region_of(squares if floor is None else squares & floor)

    told = [
        Area(
            number=each.number,
            name=each.name,
            region=region(each.squares),
            read_aloud=each.spoken,
            safe=each.safe,
            entered=each.entered,
            told=True,
        )
        for each in place.areas
        if each.told
    ]
    if other := region(_exceptions(place)):
        return [*told, Area(number=0, region=other, light="lit" if place.dark else "dark")]
    return told


def as_known(place: Place) -> Place:
    """A copy, as players know it: a secret door is wall, and a hidden trap is floor."""
    sights = looks.as_remembered(place) if place.fog else looks.everything(place)
    rock, known = sights["rock"], place.known if place.fog else ""
    if not rock.isdisjoint(floor := squares_of(known)):
        known = region_of(floor := floor - rock)
    landmarks = sorted(sights["landmarks"])
    return Place(
        **{name: getattr(place, name) for name in NO_SECRET},
        known=known,
        rock=region_of(_rounded_off(rock, floor)) if place.fog else place.rock,
        walls=joined(sights["walls"]),
        doors=tuple(sorted(sights["doors"], key=lambda door: door.line)),
        tiles={square_text(at): tile for at, tile in sorted(sights["tiles"], key=lambda each: each[0])},
        treasures=[Treasure(at=each.at, name=each.name) for each in landmarks if each.kind == "treasure"],
        exits=[
            Exit(at=each.at, kind=each.kind, name=each.name) for each in landmarks if each.kind != "treasure"
        ],
        areas=_areas(place, floor if place.fog else None),
        picture=place.picture and structs.replace(place.picture),
    )

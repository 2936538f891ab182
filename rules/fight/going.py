"""How a figure gets across the map in any game: what it knows of the way, and what it meets there."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial
from operator import attrgetter
from typing import Any

from msgspec import structs

from rules.core.facts import DoorUsed
from rules.core.play import Play
from rules.core.scene import AnyScene, Figure
from rules.fight.sightlines import covered
from rules.ground import grid
from rules.ground.boards import Door
from rules.ground.grid import Square
from rules.ground.layout import layout_of
from rules.ground.positions import is_open, present
from rules.ground.regions import squares_of
from rules.ground.routes import Floor, Price, floor_of
from rules.places import fog
from rules.places.state import Place

NEAR = 8  # paces; a search for the way to a goal starts with this many, and doubles them
FARTHEST = 2048
FARTHEST_WITH_NO_EDGES = 64
NONE = frozenset[Square]()

_TRAP = attrgetter("trap")


def as_known_to(scene: AnyScene, figure: Figure) -> Place:
    """A hero plans on the players' map, so that a route is the same on their page as at the table."""
    place = scene.the_place()
    return fog.as_known(place) if place.fog and scene.sight is None and figure.id in scene.heroes else place


def floor_for(scene: AnyScene, figure: Figure, known_map: Place | None = None) -> Floor:
    """Heroes keep to what they know. Foes know the place, with its locks and its traps."""
    place = known_map or as_known_to(scene, figure)
    if figure.id in scene.heroes:
        known = squares_of(place.known) if place.fog else None
        return floor_of(layout_of(place), bool(place.doors), known, NONE)
    return floor_of(layout_of(place), False, None, _traps(place))


def _traps(place: Place) -> frozenset[Square]:
    trapped = any(map(_TRAP, place.tiles.values()))
    return frozenset(at for at, tile in place.painted() if tile.trap) if trapped else NONE


def heeded(scene: AnyScene, figure: Figure) -> list[Any]:
    """Those whom its routes take into account: for a hero, no foe that the players cannot see."""
    if figure.id not in scene.heroes:
        return [*scene.combatants(), *scene.residents.values()]
    if not (scene.place and scene.place.fog):
        return scene.combatants()
    sight = fog.in_sight(scene)
    return [each for each in scene.combatants() if each.id in scene.heroes or each.at in sight]


def held_against(scene: AnyScene, figure: Figure) -> set[Square]:
    """The squares of its opponents, seen or not."""
    heroic = figure.id in scene.heroes
    opponents = [*scene.foes.values(), *scene.residents.values()] if heroic else scene.fighters()
    return {each.at for each in opponents if each.at and present(each)}


def is_at_a_door(scene: AnyScene, figure: Figure) -> bool:
    """A hero whose move ends at a shut door keeps the rest of it, to open that with."""
    if not (scene.place and scene.place.doors and figure.at and figure.id in scene.heroes):
        return False
    ways = layout_of(scene.place).ways(figure.at).values()
    return any(not door.secret and door.state != "open" for doors in ways for door in doors)


def closest(
    scene: AnyScene,
    figure: Figure,
    stops: Iterable[Square],
    goals: Sequence[Square],
    vantages: Callable[[Square], Iterable[Square]] = lambda goal: (),
) -> Square:
    """The first of its own square and `stops` that leaves the shortest walk to any of `goals`.

    Where no walk leads to one, it makes for their `vantages`: the squares from which it would have a shot.
    """
    assert figure.at
    place, squares = scene.the_place(), [figure.at, *stops]
    if not is_open(place) or _traps(place):
        floor = floor_for(scene, figure, _shut_up(as_known_to(scene, figure)))
        farthest = FARTHEST if place.size else FARTHEST_WITH_NO_EDGES
        paces = _paces(floor, figure.at, frozenset(goals), farthest)
        paces = paces or _paces(floor, figure.at, NONE.union(*map(vantages, goals)), farthest)
        if paces:
            return min((each for each in squares if each in paces), key=paces.__getitem__)
    gaps = [map(_distance_to(goal), squares) for goal in goals]
    shortest = list(map(min, zip(*gaps, strict=True)))
    return squares[shortest.index(min(shortest))]


@lru_cache(maxsize=128)
def _distance_to(goal: Square) -> Callable[[Square], int]:
    return cache(partial(grid.distance, goal))


def _shut_up(place: Place) -> Place:
    """With its open doors shut, so that the long ways across it need not be found anew as each one opens."""
    doors = (structs.replace(d, state="shut", secret=False) if d.is_open else d for d in place.doors)
    return structs.replace(place, doors=tuple(doors)) if place.doors else place


def overlooking(scene: AnyScene, square: Square) -> Collection[Square]:
    """Where a shot of any length at that square could come from."""
    place = scene.the_place()
    return layout_of(place).sight(square) if place.size else covered(place, square, 2 * NEAR)


def _paces(floor: Floor, start: Square, goals: frozenset[Square], farthest: int) -> Mapping[Square, int]:
    """To the nearest of `goals`, from `start` and from all that is nearer. Empty if there is no way."""
    most = NEAR
    while goals and most <= farthest:
        if start in (found := floor.paces_to(goals, most)):
            return found
        if max(found.values()) < most // 2:  # it has run out of floor
            break
        most *= 2
    return {}


@dataclass
class Walk:
    """What will come of following a route."""

    start: Square
    squares: list[Square]  # those that it gets to
    # By the number of steps taken before them. Of those that are locked, it only learns that they are.
    doors: dict[int, tuple[Door, ...]] = field(default_factory=dict)
    cut: bool = False  # it ends before the route does

    @property
    def end(self) -> Square:
        return self.squares[-1] if self.squares else self.start

    @property
    def ends_at_a_door(self) -> bool:
        return len(self.squares) in self.doors

    def cost(self, price: Price, door: int = 1) -> int:
        """`door` is the price of opening one and going no further."""
        steps = enumerate(zip([self.start, *self.squares], self.squares, strict=False))
        walked = sum(price(a, b, len(self.doors.get(n, ()))) or 0 for n, (a, b) in steps)
        return walked + door * sum(each.state != "locked" for each in self.doors.get(len(self.squares), ()))

    def open_doors(self, place: Place) -> None:
        """On a draft of the place, so that a plan can go on from there."""
        for doors in self.doors.values():
            _use(place, doors)

    def steps(self, play: Play[Any], figure: Figure) -> Iterator[Square]:
        """Each square to enter, once the doors before it are open. The party learns what it sees."""
        place = play.scene.the_place()
        looks = place.fog and figure.id in play.scene.heroes
        for taken, here in enumerate([self.start, *self.squares]):
            for door in _use(place, self.doors[taken]) if taken in self.doors else ():
                play.tell(DoorUsed("opened" if door.state == "open" else "tried", door.kind, at=here), figure)
            if looks:
                fog.learn(place, fog.seen_from(place, here))
            if taken < len(self.squares):
                yield self.squares[taken]


def _use(place: Place, doors: tuple[Door, ...]) -> list[Door]:
    """Open the doors of one step, or else try those that are locked. Returns them as they are afterwards."""
    tried = [structs.replace(door, tried=True) for door in doors if door.state == "locked"]
    used = tried or [structs.replace(door, state="open") for door in doors]
    for door in used:
        place.set_door(door)
    return used


def _news(scene: AnyScene, place: Place) -> frozenset[Square]:
    """The squares whose coming into sight stops a walk: of unseen foes, and of unseen areas with text."""
    foes = {foe.at for foe in (*scene.foes.values(), *scene.residents.values()) if foe.at and present(foe)}
    known = squares_of(place.known)
    areas = [area.squares for area in place.areas if area.read_aloud and not area.seen]
    return NONE.union(foes - fog.in_sight(scene), *filter(known.isdisjoint, areas))


def foresee(
    scene: AnyScene,
    figure: Figure,
    route: Sequence[Square],
    held: Collection[Square] = (),
    *,
    stops_to_look: bool = True,
) -> Walk:
    """It stops at a lock, on a trap, before a `held` square, and under fog where it sees something new."""
    assert figure.at
    place, walk = scene.the_place(), Walk(figure.at, [])
    place = structs.replace(place) if place.doors else place  # to open them on
    news = _news(scene, place) if stops_to_look and place.fog and figure.id in scene.heroes else NONE
    walled, traps = not is_open(place), _traps(place)

    def startled() -> bool:
        return bool(news) and not news.isdisjoint(fog.seen_from(place, walk.end))

    for square in route:
        doors = layout_of(place).in_the_way(walk.end, square) if walled else ()
        if doors:
            walk.doors[len(walk.squares)] = doors = tuple(d for d in doors if d.state == "locked") or doors
            if _use(place, doors)[0].state == "locked" or startled():
                break
        if doors is None or square in held:
            break
        walk.squares.append(square)
        if square in traps or (news and startled()):
            break
    walk.cut = len(walk.squares) < len(route)
    return walk

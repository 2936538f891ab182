"""Which area plays which part: where the Boss is, what is locked, and where its key and the clues lie."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from msgspec import structs

from rules.core.refusal import require
from rules.ground.boards import MAX_DOORS, Door, Segment
from rules.ground.grid import Square, beside
from rules.ground.regions import region_of
from rules.places.state import MAX_AREAS, Area, Part, Place
from rules.sites.building import edge
from rules.sites.chance import Chance
from rules.sites.survey import Survey, nearest

ROOMY = 40  # squares, which are enough for any fight
MOST_TRIED = 20  # of the doors nearest to the Boss, for a lock
WIDEST_GATE = 2


@dataclass
class Plot:
    areas: list[Area]  # those that can be reached, nearest first
    parts: dict[int, Part] = field(default_factory=dict)  # by number, like the next two
    points_to: dict[int, list[int]] = field(default_factory=dict)
    guards: dict[int, list[int]] = field(default_factory=dict)


def _in_order(areas: Collection[Area], reach: dict[Square, int]) -> list[Area]:
    found = [area for area in areas if not area.squares.isdisjoint(reach)]
    return sorted(found, key=lambda area: min(reach[at] for at in area.squares if at in reach))


def mark_rooms(place: Place) -> None:
    """Makes an area of each room that is none yet."""
    survey = Survey(place)
    place.start, taken = survey.start, {area.number for area in place.areas}
    found = _in_order([Area(number=0, region=region_of(room)) for room in survey.rooms()], survey.floor)
    numbers = [number for number in range(1, MAX_AREAS + 1) if number not in taken]
    for area, number in zip(found[: MAX_AREAS - len(taken)], numbers, strict=False):
        place.areas.append(structs.replace(area, number=number))


class _Plotter:
    def __init__(self, chance: Chance, place: Place, held: Collection[Square]) -> None:
        self.chance, self.place, self.survey = chance, place, Survey(place)
        self.plot = Plot(_in_order(place.areas, self.survey.floor))
        self.held = {area.number for area in place.areas if not area.squares.isdisjoint(held)}

    def reach(self, *more: Segment, locks: bool = True) -> dict[Square, int]:
        """With no secret door, and with no lock, or else with those that can be picked."""
        doors = self.place.doors
        shut = (d.line for d in doors if d.secret or (d.state == "locked" and (locks or not d.simple)))
        barred = {*shut, *more}
        return self.survey.reach(barred) if barred else self.survey.floor

    def spare(self, reach: dict[Square, int]) -> list[Area]:
        return [area for area in _in_order(self.plot.areas, reach) if area.number not in self.plot.parts]

    def lair(self) -> Area:
        """Far in, and with room to fight."""
        reach = self.reach(locks=False)
        areas = _in_order(self.plot.areas, reach)
        require(areas, "No room can be reached from where the party comes in. Move that square, or draw one.")

        def merit(pair: tuple[int, Area]) -> float:
            order, area = pair
            room = min(ROOMY, len(area.squares & reach.keys())) / ROOMY
            return order / len(areas) + 1.5 * room - 2 * (not order) - 2 * (area.number in self.held)

        return max(enumerate(areas), key=merit)[1]

    def _locks(self, lair: Area) -> Iterator[list[Segment]]:
        free = {
            d.line for d in self.place.doors if d.kind != "window" and not (d.secret or d.key) and d.simple
        }
        if own := sorted(free.intersection(self.survey.doors_of(lair.squares))):
            yield own
        outwards = nearest([lair.squares & self.survey.floor.keys()], self.survey.layout.ways)
        for line in [each for each in self.survey.doors_of(outwards) if each in free][:MOST_TRIED]:
            yield [line]
        # A map with no doors gets one, unless a picture would give it the lie.
        steps = [(at, to) for at in sorted(lair.squares) if at in self.survey.floor for to in beside(at)]
        gate = [
            edge(at, to)
            for at, to in steps
            if to not in lair.squares and self.survey.layout.ways(at).get(to) == ()
        ]
        if 0 < len(gate) <= WIDEST_GATE and not self.place.picture and len(self.place.doors) < MAX_DOORS - 2:
            self.place.doors += tuple(Door(line) for line in gate)
            self.survey = Survey(self.place)
            yield sorted({*gate, *own})

    def change(self, line: Segment, **values: object) -> None:
        door = next(door for door in self.place.doors if door.line == line)
        self.place.set_door(structs.replace(door, **values))

    def guard(self, behind: Area, reach: dict[Square, int]) -> None:
        """The area that its door is told of in: the nearest one on this side."""
        outside = {at: area for area in self.plot.areas if area is not behind for at in area.squares}
        outwards = nearest([behind.squares & self.survey.floor.keys()], self.survey.layout.ways)
        if host := next((outside[at] for at in outwards if at in outside and at in reach), None):
            self.plot.guards.setdefault(host.number, []).append(behind.number)

    def lock(self, lair: Area, key: str) -> None:
        for lines in self._locks(lair):
            if not lair.squares.isdisjoint(self.reach(*lines, locks=False)):
                continue
            if len(self.spare(reach := self.reach(*lines))) < 2:  # a lock that can be picked always opens
                reach = self.reach(*lines, locks=False)
            if areas := self.spare(reach):
                for line in lines:
                    self.change(line, state="locked", key=key, simple=False, tried=False)
                self.guard(lair, reach)
                far = [area for area in areas[1:] if area.number not in self.plot.guards] or areas
                self.plot.parts[max(reversed(far), key=_roominess).number] = "key"
                return

    def hide(self) -> None:
        """A room behind a secret door. With none, a dead end becomes one."""
        reach, areas = self.reach(locks=False), self.plot.areas
        if not (any(door.secret for door in self.place.doors) or self.place.picture) and len(areas) > 4:
            plain = {door.line for door in self.place.doors if door == Door(door.line)}
            for area in sorted(self.spare(reach)[1:], key=_roominess)[:MOST_TRIED]:
                lines = self.survey.doors_of(area.squares)
                if len(lines) == 1 and lines[0] in plain and area.number not in self.held:
                    lost = reach.keys() - self.reach(*lines, locks=False).keys()
                    if lost and lost <= area.squares and area.number not in self.plot.guards:
                        self.change(*lines, secret=True)
                        break
        seen = self.survey.reach({door.line for door in self.place.doors if door.secret})
        if hidden := [area for area in areas if area.squares.isdisjoint(seen)]:
            self.plot.parts[hidden[0].number] = "hoard"
            self.guard(hidden[0], seen)

    def fill(self) -> None:
        parts, (first, *others) = self.plot.parts, self.plot.areas
        parts.setdefault(first.number, "entrance")
        spare = [area for area in others if area.number not in parts and area.number not in self.held]
        size = len(self.plot.areas)
        fights = min(3, max(1, (size - 3) // 3)) + ("key" not in parts.values())
        for area in sorted(self.chance.shuffled(spare), key=lambda area: -_roominess(area))[:fights]:
            parts[area.number] = "fight"
        for area in self.chance.shuffled(area for area in spare if area.number not in parts)[
            : 1 + size // 11
        ]:
            parts[area.number] = "trap"
        for area in others:
            parts.setdefault(area.number, "quiet")

    def point(self) -> None:
        """Each clue lies in the first area that has none yet, so it tends to be found in time."""
        parts, told = self.plot.parts, self.plot.points_to
        hosts = [
            area.number for area in _in_order(self.plot.areas, self.reach()) if parts[area.number] != "lair"
        ]
        for part in [*self.chance.shuffled(("trap", "key", "lair")), "hoard"]:
            target = next((area.number for area in self.plot.areas if parts[area.number] == part), None)
            others = [each for each in hosts if target not in (each, *self.plot.guards.get(each, ()))]
            if part == "trap" and target in hosts:
                others = hosts[: hosts.index(target)] or others
            if target is not None and others:
                told.setdefault(min(others, key=lambda number: len(told.get(number, ()))), []).append(target)


def _roominess(area: Area) -> int:
    return min(len(area.squares), ROOMY // 2 + 5)


def plot(chance: Chance, place: Place, key: str, held: Collection[Square], lair: Area | None = None) -> Plot:
    """It locks and hides doors as it needs to. `held` are the squares of the foes that are there already."""
    plotter = _Plotter(chance, place, held)
    lair = lair or plotter.lair()
    plotter.plot.parts[lair.number] = "lair"
    plotter.lock(lair, key)
    plotter.hide()
    plotter.fill()
    plotter.point()
    return plotter.plot

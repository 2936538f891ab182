"""Where one can step and what one can see, on one map. It rests on values alone, so it is worked out once."""

from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache

from rules.ground.boards import Board, Door, Segment
from rules.ground.geometry import (
    Cell,
    Line,
    between,
    by_cell,
    cells_on,
    cells_round,
    centre,
    is_near,
    line_of,
    middle,
    sweep,
    touch,
)
from rules.ground.grid import DIRECTIONS, MAX_SIDE, Square, distance
from rules.ground.masonry import ALL_SQUARES, ELBOW_ROOM, Masonry, masonry_of, round_door

Doors = tuple[Door, ...]


def _can_open(door: Door) -> bool:
    return door.kind != "window" and not door.is_wall


def _trouble(doors: Doors) -> tuple[int, int]:
    return sum(door.state == "locked" for door in doors), len(doors)


class _Frames:
    """Where the doors are, however they stand. Each is known by its position."""

    def __init__(self, segments: tuple[Segment, ...]) -> None:
        self.lines = list(map(line_of, segments))
        self.in_cell = by_cell(self.lines)
        self.beside: dict[Square, list[int]] = {}
        for position, line in enumerate(self.lines):
            for square in round_door(line):
                self.beside.setdefault(square, []).append(position)

    def within(self, cells: Iterable[Cell]) -> list[int]:
        return sorted({each for cell in cells for each in self.in_cell.get(cell, ())})


_frames = lru_cache(maxsize=16)(_Frames)


class Layout:
    """The rock and the walls, with the doors as they stand."""

    def __init__(self, masonry: Masonry, doors: Doors, *, bare: bool) -> None:
        self.size, self.rock, self.doors = masonry.size, masonry.rock, doors
        self.bare = bare  # nothing on it is in anyone's way
        self.masonry = masonry
        self._frames = _frames(tuple(door.line for door in doors))
        self._opaque = [door.is_wall or (door.kind == "door" and not door.is_open) for door in doors]
        self._direct = lru_cache(ALL_SQUARES)(self._find_direct)
        self._ways = lru_cache(ALL_SQUARES)(self._find_ways)
        self._steps = lru_cache(ALL_SQUARES)(self._find_steps)
        self._clear = lru_cache(ALL_SQUARES)(self._is_clear)

    def stands(self, square: Square) -> bool:
        """Can anyone be there?"""
        if not self.doors:
            return self.masonry.stands(square)
        return self._has_room(square) or bool(self._bends(square))

    def in_the_way(self, a: Square, b: Square) -> Doors | None:
        """The doors to open for a step to a neighbour: none if it is open, and None if no door would help."""
        return self._ways(a).get(b)

    def adjacent(self, a: Square, b: Square) -> bool:
        """The same square, or one that an open step leads to."""
        return -2 < a[0] - b[0] < 2 and -2 < a[1] - b[1] < 2 and (a == b or b in self._steps(a))

    def steps(self, start: Square) -> tuple[Square, ...]:
        """The neighbours that are open, as the doors stand."""
        return self._steps(start)

    def ways(self, start: Square) -> Mapping[Square, Doors]:
        """Those too that doors bar, each with what is `in_the_way`."""
        return self._ways(start)

    def squeezes(self, start: Square) -> list[Square]:
        """The open steps that bend through a doorway, and so may end out of sight."""
        return [end for end in self._bends(start) if end in self._steps(start)]

    def sees(self, a: Square, b: Square) -> bool:
        """By walls alone: the dark is a place's affair."""
        return self.bare or (self._clear(a, b) if a < b else self._clear(b, a))

    def sight(self, start: Square) -> frozenset[Square]:
        """All that `sees` allows from there, on a map with edges."""
        return _sight(self, start)

    def _has_room(self, square: Square) -> bool:
        frames = self._frames
        walls = (each for each in frames.within(cells_round(square)) if self.doors[each].is_wall)
        cramped = any(is_near(frames.lines[each], centre(square), ELBOW_ROOM) for each in walls)
        return not cramped and self.masonry.stands(square)

    def _barring(self, lines: list[Line], near: Iterable[int]) -> Doors | None:
        touched = (
            self.doors[each] for each in near if any(touch(self._frames.lines[each], a) for a in lines)
        )
        doors = tuple(door for door in touched if not door.is_open)
        return doors if all(map(_can_open, doors)) else None

    def _bends(self, start: Square) -> dict[Square, Doors]:
        found = {}
        for position in self._frames.beside.get(start, ()):
            door, line = self.doors[position], self._frames.lines[position]
            for step in self.masonry.doorway(line) if _can_open(door) else ():
                if start in step:
                    halves = [(*centre(each), *middle(line)) for each in step]
                    near = self._frames.within(cell for half in halves for cell in cells_on(half))
                    others = self._barring(halves, (each for each in near if each != position))
                    if others is not None:
                        found[step[step[0] == start]] = others if door.is_open else (door, *others)
        return found

    def _find_direct(self, start: Square) -> dict[Square, Doors]:
        """The steps that do not go round a corner."""
        ends = self.masonry.steps(start)
        if not self.doors:
            return dict.fromkeys(ends, ())
        near = self._frames.within(cells_round(start))
        found = {}
        for end in ends:
            doors = self._barring([between(start, end)], near) if near else ()
            if doors is not None and (end not in self._by_secret_doors or self._has_room(end)):
                found[end] = doors
        return found | self._bends(start)

    @cached_property
    def _by_secret_doors(self) -> set[Square]:
        lines = (line for line, door in zip(self._frames.lines, self.doors, strict=True) if door.is_wall)
        cells = {cell for line in lines for cell in cells_on(line)}
        return {(x + dx, y + dy) for x, y in cells for dx in (0, 1) for dy in (0, 1)}

    def _find_ways(self, start: Square) -> dict[Square, Doors]:
        direct, (x, y) = self._direct(start), start
        found = {}
        for dx, dy in DIRECTIONS:
            end = x + dx, y + dy
            way = direct.get(end)
            if dx and dy and way != ():
                for corner in ((x, y + dy), (x + dx, y)):
                    if corner in direct and (onward := self._direct(corner).get(end)) is not None:
                        doors = tuple(dict.fromkeys(direct[corner] + onward))
                        way = doors if way is None else min(way, doors, key=_trouble)
            if way is not None:
                found[end] = way
        return found

    def _find_steps(self, start: Square) -> tuple[Square, ...]:
        return tuple(end for end, doors in self._ways(start).items() if not doors)

    def screens(self, cell: Cell) -> tuple[Line, ...]:
        """All that blocks sight there."""
        lines = self.masonry.lines_in(cell)
        if cell in self._frames.in_cell:
            lines += tuple(self._frames.lines[n] for n in self._frames.in_cell[cell] if self._opaque[n])
        return lines

    def _is_clear(self, a: Square, b: Square) -> bool:
        if a in self.rock or b in self.rock:
            return False
        line = between(a, b)
        far = distance(a, b) > MAX_SIDE  # with no edges, there may be too many cells to visit
        cells = self._all_cells() if far else cells_on(line)
        return not any(touch(line, wall) for cell in cells for wall in self.screens(cell))

    def _all_cells(self) -> set[Cell]:
        """Those that hold anything."""
        rock = (cell for square in self.rock for cell in cells_round(square))
        return {*rock, *self.masonry.index, *self._frames.in_cell}


@lru_cache(maxsize=128)
def _sight(layout: Layout, start: Square) -> frozenset[Square]:
    assert layout.size
    if not (layout.sees(start, start) and Board(layout.size).holds(start)):
        return frozenset()
    return frozenset((start, *sweep(start, layout.size, layout.screens)))


@lru_cache(maxsize=32)
def _layout(size: Square | None, rock: str, walls: tuple[Segment, ...], doors: Doors) -> Layout:
    return Layout(masonry_of(size, rock, walls), doors, bare=not (rock or walls or doors))


# Thousands of walls take longer to hash than most questions take to answer, so the latest are kept at hand.
_latest: list[tuple[tuple[Square | None, str, tuple[Segment, ...], Doors], Layout]] = []


def layout_of(board: Board) -> Layout:
    values = board.size, board.rock, board.walls, board.doors
    if not (board.walls or board.doors):
        return _layout(*values)
    for known, layout in _latest:
        if known[2] is board.walls and known == values:
            return layout
    layout = _layout(*values)
    _latest[:] = [(values, layout), *_latest[:3]]
    return layout

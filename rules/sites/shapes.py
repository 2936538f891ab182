"""The outline of one room, and what stands on its floor."""

from collections.abc import Collection
from itertools import product
from math import atan2, hypot, sin
from typing import Literal

from rules.ground.boards import Tile
from rules.ground.grid import Square, beside, distance, flood
from rules.sites.chance import Chance

Shape = Literal["plain", "long", "hall", "round", "cross", "ell", "apse", "bays", "cave"]
Size = Literal["small", "medium", "large"]
Feature = Literal["pool", "channel", "dais", "ledge", "rubble", "rows", "clutter", "centre"]

SIDES: dict[Size, tuple[int, int]] = {"small": (4, 5), "medium": (5, 7), "large": (8, 10)}
WATER, COVER, RUBBLE, RAISED = Tile("water"), Tile("cover"), Tile("rubble"), Tile(height=1)


def bounds(squares: Collection[Square]) -> tuple[int, int, int, int]:
    """Left, top, right and bottom, all inside."""
    xs, ys = [x for x, _ in squares], [y for _, y in squares]
    return min(xs), min(ys), max(xs), max(ys)


def _box(width: int, depth: int, left: int = 0, top: int = 0) -> set[Square]:
    return set(product(range(left, left + width), range(top, top + depth)))


def _disc(across: int) -> set[Square]:
    half = across // 2
    return {(x, y) for x, y in _box(across, across) if hypot(x - half, y - half) <= half + 0.45}


def _cave(chance: Chance, width: int, depth: int) -> set[Square]:
    turns = [chance.die(628) / 100 for _ in range(3)]

    def is_inside(x: int, y: int) -> bool:
        lobes = sum(sin(number * atan2(y, x) + turn) for number, turn in zip((2, 3, 5), turns, strict=True))
        return hypot(2 * x / width, 2 * y / depth) <= 1 + 0.13 * lobes

    rough = {at for at in _box(2 * width, 2 * depth, -width, -depth) if is_inside(*at)}
    smooth = {at for at in rough if len(rough.intersection(beside(at))) > 1}
    return set(flood((0, 0), lambda at: smooth.intersection(beside(at))))


def outline(chance: Chance, shape: Shape, size: Size) -> set[Square]:
    """It is entered from the top, and its far end is at the bottom."""
    width, depth = chance.between(*SIDES[size]), chance.between(*SIDES[size])
    odd = max(5, width | 1)
    match shape:
        case "long":
            return _box(max(3, width // 2), depth + 4)
        case "hall":
            odd, depth = max(7, min(9, odd)), (depth + 2) | 1
            return _box(odd, depth) - set(product((1, odd - 2), range(2, depth - 1, 2)))
        case "round":
            return _disc(odd if size == "small" else max(7, odd))
        case "cross":
            arm, odd = 5 if size == "large" else 3, max(7, odd)
            return _box(arm, odd + 2, (odd - arm) // 2) | _box(odd, arm, 0, (odd - arm) // 2 + 2)
        case "ell":
            notch = _box(width // 2, depth // 2, chance.pick((0, width + 1 - width // 2)))
            return _box(width + 1, depth + 1) - notch
        case "apse":
            return _box(odd, depth - 2) | {(x + 1, y + depth - odd // 2 - 1) for x, y in _disc(odd - 2)}
        case "bays":
            depth = (depth + 1) | 1
            return _box(odd - 2, depth) | set(product((-1, odd - 2), range(1, depth, 2)))
        case "cave":
            return _cave(chance, width + 2, depth + 1)
    return _box(width, depth)


def furnish(
    chance: Chance, floor: Collection[Square], doorways: Collection[Square], features: Collection[Feature]
) -> dict[Square, Tile]:
    """The doorways stay clear. The far end is the one that is furthest from the first of them."""
    left, top, right, bottom = bounds(floor)
    squares, centre = sorted(floor), ((left + right) / 2, (top + bottom) / 2)
    way_in = next(iter(doorways), squares[0])
    axis = int(
        abs(way_in[1] - centre[1]) / (bottom - top + 1) > abs(way_in[0] - centre[0]) / (right - left + 1)
    )
    sign = 1 if way_in[axis] < centre[axis] else -1
    along = {at: sign * (at[axis] - centre[axis]) for at in squares}
    aside = {at: at[1 - axis] - centre[1 - axis] for at in squares}
    depth, width = max(along.values()), max(aside.values())
    rim = [at for at in squares if not all(each in floor for each in beside(at))]

    def heap(number: int) -> list[Square]:
        x, y = chance.pick(rim)
        return sorted(squares, key=lambda at: hypot(at[0] - x, at[1] - y) + chance.die(10) / 8)[:number]

    def where(feature: Feature) -> tuple[list[Square], Tile]:
        match feature:
            case "pool":
                reach = max(0.8, min(depth, width) * 0.6)
                return [at for at in squares if hypot(along[at], aside[at]) <= reach], WATER
            case "channel":  # with a bridge, if it is long enough to need one
                across = (at for at in squares if abs(along[at]) < 1)
                return [at for at in across if width < 2 or not 0 <= aside[at] < 1], WATER
            case "dais":
                end = (at for at in squares if along[at] > depth - (2 if depth < 4 else 3))
                return [at for at in end if abs(aside[at]) <= max(1, width - 1.5)], RAISED
            case "ledge":
                side = chance.pick((-1, 1))
                return [at for at in squares if side * aside[at] > width - (1 if width < 3 else 2)], RAISED
            case "rubble":
                return heap(len(floor) // 8 + 1) + heap(2), RUBBLE
            case "rows":
                ranks = (at for at in squares if int(depth - along[at]) % 2 and along[at] > -depth)
                return [at for at in ranks if max(1, width - 2) <= abs(aside[at]) <= max(1, width - 1)], COVER
            case "clutter":
                return heap(2) + heap(len(floor) // 20 + 1) + [chance.pick(squares)], COVER
        return [at for at in squares if abs(along[at]) <= 1 and abs(aside[at]) < 1], COVER

    tiles: dict[Square, Tile] = {}
    for feature in features:
        found, tile = where(feature)
        clear = 0 if tile is WATER else 1
        tiles |= {at: tile for at in found if all(distance(at, door) > clear for door in doorways)}
    return tiles

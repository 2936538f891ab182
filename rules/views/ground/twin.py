"""The map in words. Of a long list it gives those nearest to the party, and counts the rest."""

from collections import defaultdict
from collections.abc import Callable
from itertools import chain
from typing import TypeVar

from rules.core.scene import AnyScene
from rules.ground.grid import Square, distance, square_name
from rules.ground.regions import size_of
from rules.text.words import count
from rules.views.ground.floor import DoorView, Floor
from rules.views.tokens import Token

MOST_SQUARES = 24
MOST_THINGS = 6
T = TypeVar("T")


def _nearest(scene: AnyScene, things: list[T], square: Callable[[T], Square], most: int) -> list[T]:
    if len(things) <= most:
        return things
    here = next((hero.at for hero in scene.fighters() if hero.at), scene.the_place().start or (0, 0))
    return sorted(things, key=lambda each: distance(here, square(each)))[:most]


def _told(scene: AnyScene, things: list[tuple[Square, str]], noun: str) -> list[str]:
    told = _nearest(scene, things, lambda each: each[0], MOST_THINGS)
    lines = [f"{words} at {square_name(at)}." for at, words in told]
    if rest := len(things) - len(told):
        lines.append(f"{count(rest, noun)} further off.")
    return lines


def tokens_in_words(scene: AnyScene, tokens: list[Token]) -> list[str]:
    """A fight names everyone."""
    there = [(each.at, each) for each in tokens if each.at and each.standing]
    named = [f"{each.name} at {square_name(at)}." for at, each in there if each.is_hero or scene.fight]
    others = [(at, each.name) for at, each in there if not (each.is_hero or scene.fight)]
    return named + _told(scene, others, "foe")


def _door(door: DoorView, floor: Floor) -> tuple[Square, str]:
    square = min(max(0, int(door.x)), floor.width - 1), min(max(0, int(door.y)), floor.height - 1)
    return square, door.words


def ground_in_words(scene: AnyScene, floor: Floor) -> list[str]:
    place, lines = scene.the_place(), []
    squares: defaultdict[str, list[Square]] = defaultdict(list)
    if 0 < size_of(place.rock) <= MOST_SQUARES:
        squares["Wall"] = sorted(place.solid)
    elif place.rock:
        lines.append(f"Rock: {size_of(place.rock)} squares.")
    for each in chain(*floor.tiles.values()):
        for word in each.words:
            squares[word].append((each.x, each.y))
    for word, found in squares.items():
        told = _nearest(scene, found, lambda at: at, MOST_SQUARES)
        more = f" and {len(found) - len(told)} more" if len(told) < len(found) else ""
        lines.append(f"{word}: {', '.join(map(square_name, told))}{more}.")
    fixtures = list(chain(*floor.fixtures.values()))
    lines += _told(scene, [_door(each, floor) for each in chain(*floor.doors.values())], "door")
    lines += _told(scene, [((f.x, f.y), f.words) for f in fixtures if f.kind != "chest"], "exit")
    lines += _told(scene, [((f.x, f.y), f.words) for f in fixtures if f.kind == "chest"], "treasure")
    lines += [f"{z.name} around {square_name((z.x + z.side // 2, z.y + z.side // 2))}." for z in floor.zones]
    return lines

"""What a map file turns out to hold, whichever its format."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from msgspec import Struct

from rules.core.refusal import Refusal, require
from rules.core.stored import NAME_LENGTH
from rules.ground.boards import MAX_DOORS
from rules.ground.grid import MAX_SIDE, Square
from rules.places.state import Place
from rules.text.words import count

DAMAGED = "That map file is damaged. "
FARTHEST = 1_000_000  # squares from a file's own origin
FORMATS = {"uvtt": "Universal VTT", "one-page-dungeon": "One Page Dungeon"}


class Point(Struct, frozen=True):
    x: float
    y: float

    def __post_init__(self) -> None:
        for each in (self.x, self.y):
            if not abs(each) <= FARTHEST:  # nor is NaN
                raise ValueError(
                    f"{each:g} is not a number of squares between -{FARTHEST:,} and {FARTHEST:,}"
                )


class Note(Struct, frozen=True):
    text: str
    at: Square | None = None
    area: int | None = None


@dataclass
class MapFile:
    format: str
    place: Place  # with no id and no picture yet
    origin: tuple[float, float]  # the file's own coordinates of square 0,0
    notes: list[Note] = field(default_factory=list)
    picture: bytes = b""
    across: float = 0  # the squares that the picture spans
    remarks: list[str] = field(default_factory=list)  # what was left out, or guessed


def must_fit(width: int, height: int, doors: int) -> None:
    require(
        max(width, height) <= MAX_SIDE,
        f"That map is {width:,} by {height:,} squares; the limit is {MAX_SIDE} by {MAX_SIDE}. "
        "Export a part of it.",
        code="limit",
    )
    too_many = f"That map has {doors:,} doors; the limit is {MAX_DOORS:,}. Export a part of it."
    require(doors <= MAX_DOORS, too_many, code="limit")


def printable(text: str | None) -> str:
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f]", "", text or "").strip()


def as_name(text: str | None) -> str:
    return " ".join(printable(text).split(maxsplit=NAME_LENGTH))[:NAME_LENGTH].strip()


@contextmanager
def about_its_picture() -> Iterator[None]:
    """Or a refusal would seem to be about the file that the picture came in."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"The picture inside that map cannot be used. {refusal.reason}") from refusal


def counts(place: Place) -> list[str]:
    assert place.size
    kinds = Counter("secret door" if door.secret else door.kind for door in place.doors)
    numbers = {"wall segment": len(place.walls), **kinds, "area": len(place.areas), "exit": len(place.exits)}
    things = (
        count(number, noun).replace("portculliss", "portcullises")
        for noun, number in numbers.items()
        if number
    )
    return [f"{place.size[0]} by {place.size[1]} squares", *things]

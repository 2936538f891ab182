"""Under fog, players get a place's picture in patches, each cut to the squares that they know.

A patch's code says all that is in it, so a browser keeps it for good, and a step fetches only a few.
"""

import re
import zlib
from functools import lru_cache
from itertools import product

from msgspec import Struct

from rules.ground.grid import Square
from rules.ground.regions import squares_of
from rules.places.state import Picture, Place

SIDE = 8  # squares
# It reaches under those to the right and below, as a browser leaves a seam between pictures that only meet.
LAP = 0.25
SPAN = SIDE + 1
OWN = sum((2**SIDE - 1) << SPAN * row for row in range(SIDE))
CODE = re.compile(r"([0-9]{1,3})-([0-9]{1,3})-([0-9a-f]{1,21})-[0-9a-f]{1,8}")

Box = tuple[float, float, float, float]  # left, top, right and bottom


class Patch(Struct, frozen=True):
    x: int
    y: int
    mask: str  # in hexadecimal, with a bit for each square that shows, row by row
    picture: Box  # where the whole of it lies

    @property
    def code(self) -> str:
        return f"{self.x}-{self.y}-{self.mask}-{zlib.crc32(repr(self.picture).encode()):x}"

    @property
    def squares(self) -> list[Square]:
        bits = int(self.mask, 16)
        return [(self.x + n % SPAN, self.y + n // SPAN) for n in range(SPAN**2) if bits >> n & 1]

    @property
    def box(self) -> Box:
        left, top, right, bottom = self.picture
        return (
            max(left, self.x),
            max(top, self.y),
            min(right, self.x + SIDE + LAP),
            min(bottom, self.y + SIDE + LAP),
        )

    @property
    def size(self) -> tuple[float, float]:
        left, top, right, bottom = self.box
        return round(right - left, 3), round(bottom - top, 3)

    @property
    def is_blank(self) -> bool:
        return not int(self.mask, 16) & OWN or min(self.size) <= 0


def _box(picture: Picture) -> Box:
    return (
        float(picture.x),
        float(picture.y),
        float(picture.x + picture.across),
        float(picture.y + picture.down),
    )


@lru_cache(maxsize=16)
def _patches(size: Square, known: str, picture: Box) -> tuple[Patch, ...]:
    rows: dict[int, int] = {}
    for run in known.split():
        x, y, length = map(int, run.split(","))
        rows[y] = rows.get(y, 0) | (2**length - 1) << x

    def mask(x: int, y: int) -> int:
        return sum((rows.get(y + n, 0) >> x) % 2**SPAN << SPAN * n for n in range(SPAN))

    corners = product(range(0, size[1], SIDE), range(0, size[0], SIDE))
    return tuple(Patch(x, y, f"{mask(x, y):x}", picture) for y, x in corners)


def patches_of(place: Place) -> tuple[Patch, ...]:
    """The blank ones too, so that each has its slot on a page before it is needed."""
    return _patches(place.size, place.known, _box(place.picture)) if place.size and place.picture else ()


def patch_at(place: Place, code: str) -> Patch | None:
    """None unless all its squares are known. A page that is a step behind asks for fewer than are."""
    if not (place.picture and (parts := CODE.fullmatch(code))):
        return None
    patch = Patch(int(parts[1]), int(parts[2]), parts[3], _box(place.picture))
    known = not place.fog or squares_of(place.known).issuperset(patch.squares)
    return patch if known and patch.code == code and not patch.is_blank else None

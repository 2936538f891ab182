"""A set of squares as it is stored: runs along the rows, each written "x,y,length"."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain, groupby
from operator import itemgetter
from typing import Annotated

from msgspec import Meta

from rules.ground.grid import MAX_SIDE, Square

RUN = r"-?[0-9]{1,9},-?[0-9]{1,9},[1-9][0-9]{0,2}"
Region = Annotated[str, Meta(pattern=rf"^({RUN}( {RUN})*)?\Z", max_length=10 * MAX_SIDE**2)]


def _runs(region: str) -> list[tuple[int, ...]]:
    return [tuple(map(int, run.split(","))) for run in region.split()]


def size_of(region: str) -> int:
    """Without listing its squares, of which a damaged file could name millions."""
    return sum(length for _, _, length in _runs(region))


def fits(region: str, size: Square | None) -> bool:
    """Is it on a map of that size, or with no edges, and no larger than a map? It lists no squares either."""
    width, height = size or (MAX_SIDE, MAX_SIDE)
    inside = all(0 <= x <= width - length and 0 <= y < height for x, y, length in _runs(region))
    return (inside or size is None) and size_of(region) <= width * height


@lru_cache(maxsize=4096)
def _squares_in(run: str) -> frozenset[Square]:
    x, y, length = map(int, run.split(","))
    return frozenset((x + step, y) for step in range(length))


@lru_cache(maxsize=256)
def squares_of(region: str) -> frozenset[Square]:
    return frozenset[Square]().union(*map(_squares_in, region.split()))


def widened(region: str, squares: Iterable[Square]) -> str:
    """With those squares too. Only their rows are written anew."""
    rows: dict[int, list[str]] = {}
    for run in region.split():
        rows.setdefault(int(run.split(",")[1]), []).append(run)
    for y, row in groupby(sorted(squares, key=itemgetter(1)), itemgetter(1)):
        rows[y] = [region_of(chain(row, *map(_squares_in, rows.get(y, ()))))]
    return " ".join(run for y in sorted(rows) for run in rows[y])


def region_of(squares: Iterable[Square]) -> str:
    """Equal sets give equal text."""
    runs: list[list[int]] = []
    for y, x in sorted({(y, x) for x, y in squares}):
        if runs and runs[-1][1] == y and runs[-1][0] + runs[-1][2] == x and runs[-1][2] < MAX_SIDE:
            runs[-1][2] += 1
        else:
            runs.append([x, y, 1])
    return " ".join(f"{x},{y},{length}" for x, y, length in runs)

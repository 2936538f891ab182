"""Lining a map's picture up with its squares, from one drag over a few of the picture's own."""

from typing import Annotated

from msgspec import Meta, structs

from rules.core.commands import Command
from rules.core.facts import MapChanged
from rules.core.play import Play
from rules.core.refusal import require
from rules.core.scene import AnyScene
from rules.ground.grid import MAX_SIDE, Square
from rules.ground.maps import MIN_SIDE, cut_off, resize, the_board
from rules.places.drawing import Position
from rules.places.state import Picture

SLIP = 0.12  # of a square: how far a hand misses a corner


def _whole_squares(picture: Picture, across: float, corner: tuple[float, float], count: int) -> int | None:
    """Most pictures are a whole number of squares each way, which makes up for a hand's slip.

    `corner` is that of the drag, in widths of the picture.
    """
    doubt = 2 * SLIP / count * across
    near = sorted(
        range(max(1, round(across - doubt)), round(across + doubt) + 1), key=lambda n: abs(n - across)
    )

    def fits(squares: int) -> bool:
        misses = [abs(each * squares - round(each * squares)) for each in (picture.ratio, *corner)]
        return misses[0] < 0.03 and max(misses) <= 1.5 * SLIP

    return next(filter(fits, near), None)


class FitPicture(Command[AnyScene], frozen=True, kw_only=True):
    title = "Fit the background"

    count: Annotated[int, Meta(ge=1, le=MAX_SIDE)] = 3  # the squares along each side of the drag
    x: Position
    y: Position
    to_x: Position
    to_y: Position

    def _fitted(self, scene: AnyScene) -> tuple[Picture, Square]:
        picture = the_board(scene).picture
        require(picture, "This map has no picture.")
        assert picture
        width, height = abs(self.to_x - self.x), abs(self.to_y - self.y)
        square = f"Drag from corner to corner of {self.count} by {self.count} of the picture’s squares."
        require(min(width, height) > max(0.1, 0.7 * max(width, height)), square)
        across = picture.across * 2 * self.count / (width + height)
        left, top = min(self.x, self.to_x) - picture.x, min(self.y, self.to_y) - picture.y
        corner = left / picture.across, top / picture.across
        require(across < 2 * MAX_SIDE, f"That makes the picture over {MAX_SIDE} squares wide. {square}")
        if whole := _whole_squares(picture, across, corner, self.count):
            picture = structs.replace(picture, across=whole, x=0, y=0)
        else:
            x, y = (round(round(each * across) - each * across, 3) for each in corner)
            picture = structs.replace(picture, across=round(across, 3), x=x, y=y)
        size = round(picture.x + picture.across), round(picture.y + picture.down)
        limit = f"That makes the map {size[0]} by {size[1]} squares, and a side is {MIN_SIDE} to {MAX_SIDE}."
        require(min(size) >= MIN_SIDE and max(size) <= MAX_SIDE, f"{limit} {square}")
        return picture, size

    def check(self, scene: AnyScene) -> None:
        self._fitted(scene)

    def run(self, play: Play[AnyScene]) -> None:
        scene, place = play.scene, the_board(play.scene)
        place.picture, size = self._fitted(scene)
        if place.size and cut_off(scene, size):
            size = max(size[0], place.size[0]), max(size[1], place.size[1])
        resize(scene, size)
        play.tell(MapChanged("aligned", secret=True))


COMMANDS = (FitPicture,)

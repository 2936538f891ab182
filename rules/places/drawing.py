"""The Guide draws on a map. Each stroke is one command, and so one Undo."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.core.commands import Command
from rules.core.facts import MapChanged
from rules.core.play import Play
from rules.core.refusal import require
from rules.core.scene import AnyScene
from rules.ground.boards import MAX_DOORS, MAX_WALLS, Door
from rules.ground.grid import MAX_SIDE, square_name
from rules.ground.maps import fixed_things, the_board
from rules.places import sheet
from rules.places.state import MAX_AREAS, Place

Tool = Literal["room", "corridor", "door", "wall", "rock", "erase", "area"]
Position = Annotated[float, Meta(ge=0, le=MAX_SIDE)]  # in squares
DID = {
    "room": "A room is drawn",
    "corridor": "A corridor is dug",
    "wall": "A wall is drawn",
    "rock": "Rock is filled in",
    "erase": "The map is erased",
    "area": "An area is marked",
}


def _door_in_words(door: Door) -> str:
    adjective = "secret " if door.secret else "locked " if door.state == "locked" else ""
    return f"There is a {adjective}{door.kind}"


class Draw(Command[AnyScene], frozen=True, kw_only=True):
    """From one point to another, which for a tap is the same."""

    title = "Draw on the map"

    tool: Tool
    x: Position
    y: Position
    to_x: Position
    to_y: Position

    def check(self, scene: AnyScene) -> None:
        place = the_board(scene)
        require(place.size, "Give this encounter a map first.")
        ends = sheet.square_at((self.x, self.y)), sheet.square_at((self.to_x, self.to_y))
        require(all(map(place.holds, ends)), "That square is off the map.")

    def _draw(self, scene: AnyScene, place: Place) -> str:
        """Says what it did."""
        first, last = (self.x, self.y), (self.to_x, self.to_y)
        start, end = sheet.square_at(first), sheet.square_at(last)
        ax, ay, bx, by = (int(each + 0.5) for each in (*first, *last))
        match self.tool:
            case "room":
                sheet.room(place, start, end)
            case "corridor":
                sheet.corridor(place, start, end)
            case "wall":
                sheet.wall(place, first, last, fixed_things(scene))
            case "rock":
                sheet.fill(place, sheet.box_of(start, end), fixed_things(scene))
            case "area":
                sheet.area(place, start, end)
            case "erase":
                if not (first == last and sheet.rub_out(place, first)):
                    sheet.erase(place, sheet.box_of(start, end))
                    scene.ground.erased(scene, sheet.squares_in(sheet.box_of(start, end)))
            case "door":
                is_tap = (ax, ay) == (bx, by) or max(abs(self.x - self.to_x), abs(self.y - self.to_y)) < 0.6
                return _door_in_words(
                    sheet.door(place, first) if is_tap else sheet.hang(place, (ax, ay, bx, by))
                )
        return DID[self.tool]

    def run(self, play: Play[AnyScene]) -> None:
        place = the_board(play.scene)
        did = self._draw(play.scene, place)
        for things, most, noun in (
            (place.walls, MAX_WALLS, "walls"),
            (place.doors, MAX_DOORS, "doors"),
            (place.areas, MAX_AREAS, "areas"),
        ):
            require(len(things) <= most, f"A map holds at most {most:,} {noun}.", code="limit")
        where = square_name(sheet.square_at((self.x, self.y)))
        play.tell(MapChanged("drawn", brush=f"{did} at {where}", secret=True))


COMMANDS = (Draw,)

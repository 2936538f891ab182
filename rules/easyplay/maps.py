"""The Guide's work on the map: its size, what is painted on it, and where the tokens stand."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, structs

from rules.commands import Given, Hint, Hints, Sender
from rules.easyplay import space
from rules.easyplay.muster import place
from rules.easyplay.state import Command, Play, Scene
from rules.fights import must_be_open
from rules.grid import MAX_SIDE, Board, Square, Tile, square_name
from rules.refusal import Refusal, require
from rules.words import count

DEFAULT_SIZE = (12, 10)
MIN_SIDE = 4
MAX_HEIGHT = 9
BRUSHES = {
    **space.TERRAIN,
    "raise": "Raise",
    "lower": "Lower",
    **{level: f"Hazard {damage}" for level, damage in space.HAZARDS.items()},
    "conceal": "Hide hazard",
    "erase": "Erase",
}


def new_board(size: Square = DEFAULT_SIZE) -> Board:
    """Open ground, with a little cover on each side and rubble between."""
    board, (width, height) = Board(size), size
    if min(size) >= 8:
        for square in ((2, height - 4), (width - 3, height - 4), (2, 3), (width - 3, 3)):
            board.paint(square, Tile(space.COVER))
        for square in ((1, height // 2 - 1), (width - 2, height // 2)):
            board.paint(square, Tile(space.RUBBLE))
    return board


def the_board(scene: Scene) -> Board:
    must_be_open(scene)
    if scene.board is None:
        raise Refusal("This encounter has no map.")
    return scene.board


class SetMap(Command, frozen=True, kw_only=True):
    title = "Map size"
    button = "Set the map"

    width: Annotated[int, Meta(ge=MIN_SIDE, le=MAX_SIDE, title="Squares across")] = DEFAULT_SIZE[0]
    height: Annotated[int, Meta(ge=MIN_SIDE, le=MAX_SIDE, title="Squares down")] = DEFAULT_SIZE[1]

    @classmethod
    def hints(cls, scene: Scene, sender: Sender, given: Given) -> Hints:
        width, height = (scene.board and scene.board.size) or DEFAULT_SIZE
        return {"width": Hint(initial=width), "height": Hint(initial=height)}

    def check(self, scene: Scene) -> None:
        must_be_open(scene)
        lost = (
            [at for at, _ in scene.board.painted() if not Board((self.width, self.height)).holds(at)]
            if scene.board
            else []
        )
        if lost:
            squares, where = count(len(lost), "painted square"), square_name(max(lost))
            raise Refusal(f"That would cut off {squares}, such as {where}. Erase those first.")

    def run(self, play: Play) -> None:
        scene, fight = play.scene, play.scene.the_fight()
        fight.board = board = fight.board or new_board((self.width, self.height))
        board.size = (self.width, self.height)
        for figure in scene.combatants():
            if figure.at is None or not board.holds(figure.at):
                place(scene, figure)
        play.tell("map", f"The map is {self.width} by {self.height} squares.")


class DropMap(Command, frozen=True, kw_only=True):
    title = "Play without a map"
    button = "Remove the map and all that is painted on it"

    def check(self, scene: Scene) -> None:
        the_board(scene)

    def run(self, play: Play) -> None:
        fight = play.scene.the_fight()
        for zone in fight.zones:
            zone.caught = [figure.id for figure in play.scene.combatants() if space.in_zone(zone, figure)]
            zone.centre = None
        for figure in play.scene.combatants():
            figure.cover, figure.at = space.in_cover(play.scene, figure), None
        fight.board = None
        play.tell("map", "The fight goes on without a map.")


def _brushed(tile: Tile, brush: str) -> Tile:
    if brush == "erase":
        return Tile()
    if brush in ("raise", "lower"):
        return structs.replace(
            tile, height=min(MAX_HEIGHT, max(0, tile.height + (1 if brush == "raise" else -1)))
        )
    if brush == "conceal":
        return structs.replace(tile, hidden=bool(tile.hazard) and not tile.hidden)
    if brush in space.HAZARDS:
        return structs.replace(tile, hazard=brush)
    return structs.replace(tile, kind=brush)


class Paint(Command, frozen=True, kw_only=True):
    title = "Paint the map"

    brush: str
    squares: Annotated[tuple[Square, ...], Meta(min_length=1, max_length=MAX_SIDE**2)]
    hidden: bool = False  # a hazard that players never glimpse

    def check(self, scene: Scene) -> None:
        board = the_board(scene)
        require(self.brush in BRUSHES, "There is no such brush.")
        require(all(map(board.holds, self.squares)), "That square is off the map.")

    def run(self, play: Play) -> None:
        scene, board = play.scene, the_board(play.scene)
        squares = set(self.squares)
        if self.brush == space.WALL:
            squares -= {figure.at for figure in scene.combatants() if figure.status in ("up", "dying")}
            require(squares, "A wall cannot go where someone is.")
        for square in sorted(squares):
            tile = _brushed(board.tile(square), self.brush)
            board.paint(
                square, structs.replace(tile, hidden=self.hidden) if self.brush in space.HAZARDS else tile
            )
        if self.brush == "erase":
            scene.the_fight().zones = [zone for zone in scene.the_fight().zones if zone.centre not in squares]
        play.tell("map", f"{BRUSHES[self.brush]}: {count(len(squares), 'square')}.", secret=True)


class Place(Command, frozen=True, kw_only=True):
    title = "Place a token"

    target: str
    to: Square

    def figures(self) -> Sequence[str | None]:
        return (self.target,)

    def check(self, scene: Scene) -> None:
        the_board(scene)
        require(scene.figure(self.target) in scene.combatants(), "They are not in this fight.")
        require(not space.walled(scene, self.to), "That square is a wall, or off the map.")
        other = space.occupant(scene, self.to)
        require(other is None or other.id == self.target, f"{other and other.name} stands there.")

    def run(self, play: Play) -> None:
        figure = play.scene.figure(self.target)
        figure.at = self.to
        play.tell("move", f"The Guide puts {figure.name} at {square_name(self.to)}.", whom=figure)


COMMANDS = (SetMap, DropMap, Paint, Place)

"""The Guide's work on the map: its size, what is painted on it, and where the tokens stand."""

from typing import Annotated

from msgspec import Meta, structs

from rules.core.commands import Command, Given, Hint, Hints, Sender
from rules.core.facts import MapChanged, Moved
from rules.core.play import Play
from rules.core.refusal import Refusal, require
from rules.core.scene import AnyScene
from rules.fight.encounters import must_be_in_it
from rules.fight.managing import must_be_open
from rules.ground.boards import WALL, Board, Style, Tile
from rules.ground.grid import MAX_SIDE, Square, square_name
from rules.ground.positions import DEFAULT_SIZE, occupant, place, walled
from rules.places.state import Place
from rules.text.words import count

MIN_SIDE = 4
MAX_HEIGHT = 9
STYLES = {"": "As the genre suggests", "stone": "Stone", "wild": "Wilderness", "deck": "A ship’s deck"}


def the_board(scene: AnyScene) -> Place:
    must_be_open(scene)
    return scene.the_place()


class SetMap(Command[AnyScene], frozen=True, kw_only=True):
    title = "Map size"
    button = "Set the map"
    edits = True

    width: Annotated[int, Meta(ge=MIN_SIDE, le=MAX_SIDE, title="Squares across")] = DEFAULT_SIZE[0]
    height: Annotated[int, Meta(ge=MIN_SIDE, le=MAX_SIDE, title="Squares down")] = DEFAULT_SIZE[1]
    drawn_as: Annotated[Style, Meta(title="Drawn as", extra={"labels": STYLES, "compact": True})] = ""

    @classmethod
    def hints(cls, scene: AnyScene, sender: Sender, given: Given) -> Hints:
        width, height = (scene.board and scene.board.size) or scene.ground.size
        style = scene.board.style if scene.board else ""
        return {"width": Hint(initial=width), "height": Hint(initial=height), "drawn_as": Hint(initial=style)}

    def check(self, scene: AnyScene) -> None:
        must_be_open(scene)
        painted = [*dict(scene.board.painted()), *scene.board.solid] if scene.board else ()
        if lost := [at for at in painted if not Board((self.width, self.height)).holds(at)]:
            squares, where = count(len(lost), "painted square"), square_name(max(lost))
            raise Refusal(f"That would cut off {squares}, such as {where}. Erase those first.")

    def run(self, play: Play[AnyScene]) -> None:
        scene = play.scene
        board = scene.place or scene.give_map(scene.ground.new_board((self.width, self.height)))
        board.size, board.style = (self.width, self.height), self.drawn_as
        for figure in scene.combatants():
            if figure.at is None or not board.holds(figure.at):
                place(scene, figure)
        play.tell(MapChanged("sized", (self.width, self.height)))


class DropMap(Command[AnyScene], frozen=True, kw_only=True):
    title = "Play without a map"
    button = "Remove the map and all that is painted on it"

    def check(self, scene: AnyScene) -> None:
        require(scene.fight and not the_board(scene).lasting, "A fight in a place is played on its map.")

    def run(self, play: Play[AnyScene]) -> None:
        play.scene.ground.losing_map(play.scene)
        for figure in play.scene.combatants():
            figure.at = None
        play.scene.place, play.scene.the_fight().place = None, ""
        play.tell(MapChanged("removed"))


def _brushed(tile: Tile, brush: str, hazard: bool) -> Tile:
    if brush == "erase":
        return Tile()
    if brush in ("raise", "lower"):
        height = tile.height + (1 if brush == "raise" else -1)
        return structs.replace(tile, height=min(MAX_HEIGHT, max(0, height)))
    if brush == "conceal":
        return structs.replace(tile, hidden=bool(tile.hazard) and not tile.hidden)
    if hazard:
        return structs.replace(tile, hazard=brush)
    return structs.replace(tile, kind=brush)


class Paint(Command[AnyScene], frozen=True, kw_only=True):
    title = "Paint the map"

    brush: str
    squares: Annotated[tuple[Square, ...], Meta(min_length=1, max_length=MAX_SIDE**2)]
    hidden: bool = False  # a hazard that players never glimpse

    def check(self, scene: AnyScene) -> None:
        board = the_board(scene)
        require(self.brush in scene.ground.brushes, "There is no such brush.", code="not-found")
        require(all(map(board.holds, self.squares)), "That square is off the map.")

    def run(self, play: Play[AnyScene]) -> None:
        scene, board = play.scene, the_board(play.scene)
        squares, hazard = set(self.squares), self.brush in scene.ground.hazards
        if self.brush == WALL:
            squares -= {figure.at for figure in scene.combatants() if figure.in_play}
            require(squares, "A wall cannot go where someone is.")
        tiles = {square: _brushed(board.tile(square), self.brush, hazard) for square in sorted(squares)}
        board.paint_all(
            {at: structs.replace(tile, hidden=self.hidden) for at, tile in tiles.items()} if hazard else tiles
        )
        if self.brush == "erase":
            scene.ground.erased(scene, squares)
        play.tell(
            MapChanged("painted", brush=scene.ground.brushes[self.brush], squares=len(squares), secret=True)
        )


class PlaceToken(Command[AnyScene], frozen=True, kw_only=True, tag="place"):
    title = "Place a token"
    concerns = ("target",)

    target: str
    to: Square

    def check(self, scene: AnyScene) -> None:
        the_board(scene)
        must_be_in_it(scene, self.target)
        require(not walled(scene, self.to), "That square is a wall, or off the map.")
        other = None if scene.ground.shared_squares else occupant(scene, self.to)
        require(other is None or other.id == self.target, f"{other and other.name} stands there.")

    def run(self, play: Play[AnyScene]) -> None:
        figure = play.scene.figure(self.target)
        figure.at = self.to
        play.tell(Moved("placed", self.to), whom=figure)


COMMANDS = (SetMap, DropMap, Paint, PlaceToken)

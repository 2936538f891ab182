"""The Guide's work on the map: its size, what is painted on it, and where the tokens stand."""

from itertools import product
from typing import Annotated

from msgspec import Meta, structs

from rules.core.commands import GUIDE, Command, Given, Hint, Hints, Sender
from rules.core.facts import MapChanged, Moved
from rules.core.play import Play
from rules.core.refusal import Refusal, require
from rules.core.scene import AnyScene
from rules.fight.encounters import must_be_in_it
from rules.fight.managing import must_be_open
from rules.ground.boards import WALL, Board, Style, Tile
from rules.ground.grid import MAX_SIDE, Square, square_name
from rules.ground.positions import DEFAULT_SIZE, occupant, place, walled
from rules.ground.regions import region_of, squares_of
from rules.places.state import Place
from rules.text.words import count

MIN_SIDE = 4
MAX_HEIGHT = 9
STYLES = {"": "As the genre suggests", "stone": "Stone", "wild": "Wilderness", "deck": "A ship’s deck"}


def the_board(scene: AnyScene) -> Place:
    must_be_open(scene)
    return scene.the_place()


def fixed_things(scene: AnyScene) -> dict[Square, str]:
    """Who and what stands on the floor, by name."""
    board = scene.the_place()
    figures = [each for each in (*scene.combatants(), *scene.residents.values()) if each.in_play]
    absent = [hero for hero in scene.heroes.values() if hero.id in scene.elsewhere]  # until their fight ends
    return {
        **({board.start: "the start"} if board.start else {}),
        **{each.at: each.name or "an exit" for each in board.exits},
        **{each.at: each.name or "a treasure" for each in board.treasures},
        **{each.spot: each.name for each in absent if each.place == board.id and each.spot},
        **{each.at: each.name for each in figures if each.at},
    }


def _squares(size: Square) -> set[Square]:
    return set(product(range(size[0]), range(size[1])))


def _is_dug(board: Place) -> bool:
    """Is rock the blank page here, and floor what has been drawn?"""
    if not (board.lasting and board.size):
        return False
    width, height = board.size
    rim = [(x, y) for x, y in _squares(board.size) if x in (0, width - 1) or y in (0, height - 1)]
    return 2 * len(board.solid.intersection(rim)) > len(rim)


def cut_off(scene: AnyScene, size: Square) -> str:
    """What that size would lose, and what to do about it. An encounter's tokens just move in."""
    board = scene.the_place()
    holds = Board(size).holds
    things = fixed_things(scene) if board.lasting else {}
    things |= {
        at: f"part of area {area.number}" for area in board.areas for at in area.squares - things.keys()
    }
    if lost := [at for at in things if not holds(at)]:
        return f"{things[max(lost)]}, at {square_name(max(lost))}."
    for noun, lines in (("wall", board.walls), ("door", [door.line for door in board.doors])):
        # A map file's walls may overhang the edge already.
        if out := [
            w for w in lines if any(size[i] < min(max(w[i::2]), (board.size or size)[i]) for i in (0, 1))
        ]:
            where = square_name((max(0, int(min(out[0][::2]))), max(0, int(min(out[0][1::2])))))
            return f"{count(len(out), noun)}, such as one at {where}. Erase those first."
    if board.size and _is_dug(board):
        drawn, noun, advice = (
            _squares(board.size) - board.solid,
            "floor square",
            "Fill those with rock first.",
        )
    else:
        drawn, noun, advice = {*dict(board.painted()), *board.solid}, "painted square", "Erase those first."
    lost = [at for at in drawn if not holds(at)]
    return f"{count(len(lost), noun)}, such as {square_name(max(lost))}. {advice}" if lost else ""


def resize(scene: AnyScene, size: Square) -> None:
    board, squares = scene.the_place(), _squares(size)
    added = squares - _squares(board.size) if board.size and _is_dug(board) else set()
    board.size, board.rock = size, region_of(squares & board.solid | added)
    board.known = region_of(squares & squares_of(board.known))
    for figure in () if board.lasting else scene.combatants():
        if figure.at is None or not board.holds(figure.at):
            place(scene, figure)


class SetMap(Command[AnyScene], frozen=True, kw_only=True):
    title = "Map size"
    button = "Set the map"
    edits = True

    width: Annotated[int, Meta(ge=MIN_SIDE, le=MAX_SIDE, title="Squares across")] = DEFAULT_SIZE[0]
    height: Annotated[int, Meta(ge=MIN_SIDE, le=MAX_SIDE, title="Squares down")] = DEFAULT_SIZE[1]
    drawn_as: Annotated[Style, Meta(title="Drawn as", extra={"labels": STYLES, "compact": True})] = ""

    @classmethod
    def must_be_possible(cls, scene: AnyScene, sender: Sender, given: Given) -> None:
        if scene.exploring:  # where that encounter's tokens could not move in
            free = scene.the_place().lasting and not scene.fought_over
            require(free, "An encounter is on this map. Change its size on that encounter’s page.")

    @classmethod
    def hints(cls, scene: AnyScene, sender: Sender, given: Given) -> Hints:
        width, height = (scene.board and scene.board.size) or scene.ground.size
        style = scene.board.style if scene.board else ""
        return {"width": Hint(initial=width), "height": Hint(initial=height), "drawn_as": Hint(initial=style)}

    def check(self, scene: AnyScene) -> None:
        must_be_open(scene)
        self.must_be_possible(scene, GUIDE, {})
        if scene.place and (lost := cut_off(scene, (self.width, self.height))):
            raise Refusal(f"That would cut off {lost}")

    def run(self, play: Play[AnyScene]) -> None:
        scene = play.scene
        board = scene.place or scene.give_map(scene.ground.new_board((self.width, self.height)))
        board.style = self.drawn_as
        resize(scene, (self.width, self.height))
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
    trap: bool = False  # one that springs once

    def check(self, scene: AnyScene) -> None:
        board = the_board(scene)
        require(self.brush in scene.ground.brushes, "There is no such brush.", code="not-found")
        require(all(map(board.holds, self.squares)), "That square is off the map.")

    def run(self, play: Play[AnyScene]) -> None:
        scene, board = play.scene, the_board(play.scene)
        squares, hazard = set(self.squares), self.brush in scene.ground.hazards
        if self.brush == WALL:
            squares -= fixed_things(scene).keys()
            require(squares, "A wall cannot go where someone is.")
        tiles = {square: _brushed(board.tile(square), self.brush, hazard) for square in sorted(squares)}
        if hazard:
            tiles = {at: structs.replace(t, hidden=self.hidden, trap=self.trap) for at, t in tiles.items()}
        board.paint_all(tiles)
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

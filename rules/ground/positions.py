"""Who stands where, in any system. With no map, distances are taken on trust."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, ClassVar

from rules.core.refusal import require
from rules.ground import grid
from rules.ground.boards import WALL, Board
from rules.ground.grid import Square

if TYPE_CHECKING:
    from rules.core.scene import AnyScene, F, Figure, H, Scene

DEFAULT_SIZE = (12, 10)


class Ground:
    """What a system's maps are made of. A system with more than walls extends it."""

    terrain: ClassVar[Mapping[str, str]] = {WALL: "Wall"}
    hazards: ClassVar[Mapping[str, int]] = {}  # each with its damage
    heights = False
    shared_squares = False
    size = DEFAULT_SIZE
    advice = ""  # for whoever paints

    @property
    def brushes(self) -> dict[str, str]:
        return {
            **self.terrain,
            **({"raise": "Raise", "lower": "Lower"} if self.heights else {}),
            **{level: f"Hazard {damage}" for level, damage in self.hazards.items()},
            **({"conceal": "Hide hazard"} if self.hazards else {}),
            "erase": "Erase",
        }

    def new_board(self, size: Square) -> Board:
        return Board(size)

    def hangs_back(self, foe: Any) -> bool:
        """Does this foe line up behind the others?"""
        return False

    def losing_map(self, scene: "AnyScene") -> None:
        """Keep by other means what the map has told so far."""

    def erased(self, scene: "AnyScene", squares: set[Square]) -> None:
        """Take away whatever else lies on those squares."""


def mapped(scene: "AnyScene", figure: "Figure") -> bool:
    return figure.at is not None and scene.in_fight(figure) and scene.board is not None


def present(figure: "Figure") -> bool:
    """Standing, and known to be there. A hidden foe is in nobody's way until it shows itself."""
    return figure.up and not figure.secret


def occupant(scene: "Scene[H, F, Any, Any, Any]", square: Square) -> "H | F | None":
    return next((figure for figure in scene.combatants() if figure.at == square and present(figure)), None)


def walled(scene: "AnyScene", square: Square) -> bool:
    board = scene.board
    return board is not None and (not board.holds(square) or square in board.solid)


def barred(scene: "AnyScene", start: Square, end: Square) -> bool:
    """Is this one step into a wall, or diagonally between two?"""
    if walled(scene, end):
        return True
    slant = start[0] != end[0] and start[1] != end[1]
    return slant and walled(scene, (start[0], end[1])) and walled(scene, (end[0], start[1]))


def free_squares(scene: "AnyScene", around: Square, radius: int = 40) -> Iterator[Square]:
    """Squares that a token can have to itself, nearest first."""
    taken = {figure.at for figure in scene.combatants() if figure.in_play}
    return (each for each in grid.within(around, radius) if each not in taken and not walled(scene, each))


def make_room(scene: "AnyScene", figure: "Figure") -> None:
    """Shift someone who has got up, or been revealed, where a wall or another already stands."""
    if figure.at is None or scene.board is None:
        return
    crowded = any(o is not figure and o.at == figure.at and present(o) for o in scene.combatants())
    if (crowded and not scene.ground.shared_squares) or walled(scene, figure.at):
        figure.at = next(free_squares(scene, figure.at), figure.at)


def place(scene: "AnyScene", figure: "Figure", around: Square | None = None) -> None:
    """Heroes line up along the bottom of the map, and foes along the top."""
    figure.at = None
    if (board := scene.board) is None:
        return
    if around:
        figure.at = next(free_squares(scene, around), None)
    else:
        width, height = board.size or (12, 12)
        front = height * 3 // 4 if figure.id in scene.heroes else height // 4
        row = front - 2 if figure.id not in scene.heroes and scene.ground.hangs_back(figure) else front
        free = free_squares(scene, (width // 2, max(0, row)), max(width, height))
        figure.at = min(free, key=lambda at: abs(at[1] - row) * 4 + abs(at[0] - width // 2), default=None)
    require(figure.at is not None, "There is no free square left on the map.")


def validate(scene: "AnyScene") -> None:
    if board := scene.board:
        for _, tile in board.painted():
            require(tile.kind in ("", *scene.ground.terrain), f"There is no terrain “{tile.kind}”.")
            require(tile.hazard in ("", *scene.ground.hazards), f"There is no hazard “{tile.hazard}”.")
        for figure in scene.combatants():
            require(figure.at is None or board.holds(figure.at), f"{figure.name} is off the map.")

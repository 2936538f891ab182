"""Who stands where, in any system. With no map, distances are taken on trust."""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from itertools import filterfalse, product
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from rules.core.refusal import require
from rules.ground.boards import WALL, Board
from rules.ground.grid import MAX_SIDE, Square
from rules.ground.layout import layout_of

if TYPE_CHECKING:
    from rules.core.scene import AnyScene, F, Figure, H, Scene

DEFAULT_SIZE = (12, 10)
EDGELESS = (12, 12)  # the part of a map with no edges on which people line up


class Scale(NamedTuple):
    """How a game words a distance."""

    per_square: int = 1
    unit: str = "square"
    units: str = "squares"


class Ground:
    """What a system's maps are made of. A system with more than walls extends it."""

    terrain: ClassVar[Mapping[str, str]] = {WALL: "Wall"}
    hazards: ClassVar[Mapping[str, int]] = {}  # each with its damage
    heights = False
    shared_squares = False
    size = DEFAULT_SIZE
    advice = ""  # for whoever paints
    scale = Scale()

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


def is_open(board: Board) -> bool:
    """With nothing on it that stops a step or the eye."""
    return not (board.rock or board.walls or board.doors)


def walled(scene: "AnyScene", square: Square) -> bool:
    """Can nobody stand there?"""
    return scene.place is not None and not layout_of(scene.place).stands(square)


def barred(scene: "AnyScene", start: Square, end: Square) -> bool:
    """Is this one step closed, as the doors stand?"""
    return scene.place is not None and not layout_of(scene.place).adjacent(start, end)


def _taken(scene: "AnyScene") -> set[Square | None]:
    return {figure.at for figure in (*scene.combatants(), *scene.residents.values()) if figure.in_play}


def _nearness(around: Square) -> Callable[[Square], tuple[int, int, int]]:
    return lambda at: ((at[0] - around[0]) ** 2 + (at[1] - around[1]) ** 2, at[1], at[0])


def _footholds(board: Board, around: Square, radius: int) -> Iterator[list[Square]]:
    """Ring after ring of the floor about a square where nobody can stand, its own side of any wall first."""
    layout, (x, y) = layout_of(board), around
    hollow = layout_of(Board(board.size, walls=board.walls, doors=board.doors))
    yield list(filter(layout.stands, hollow.steps(around)))
    for far in range(1, radius + 1):
        sides = (
            at for n in range(-far, far + 1) for d in (-far, far) for at in ((x + n, y + d), (x + d, y + n))
        )
        yield list(filter(layout.stands, set(sides)))


def free_squares(scene: "AnyScene", around: Square, radius: int = MAX_SIDE) -> Iterator[Square]:
    """Squares that a token can have to itself, by the fewest open steps from `around`."""
    board = scene.the_place()
    layout, taken, seen = layout_of(board), _taken(scene), set[Square]()
    for seeds in [[around]] if layout.stands(around) else _footholds(board, around, radius):
        ring = set(seeds) - seen
        for _ in range(radius + 1):
            if not ring:
                break
            seen |= ring
            yield from sorted(ring - taken, key=_nearness(around))
            ring = {onward for square in ring for onward in layout.steps(square)} - seen


def make_room(scene: "AnyScene", figure: "Figure") -> None:
    """Shift someone who has got up, or been revealed, where a wall or another already stands."""
    if figure.at is None or scene.board is None:
        return
    others = (*scene.combatants(), *scene.residents.values())
    crowded = any(o is not figure and o.at == figure.at and present(o) for o in others)
    if (crowded and not scene.ground.shared_squares) or walled(scene, figure.at):
        figure.at = next(free_squares(scene, figure.at), figure.at)


@lru_cache(maxsize=6)
def _line_up(size: Square, row: int) -> list[Square]:
    """Every square, along that row from its middle and then along those beside it."""
    middle = size[0] // 2
    squares = sorted(product(range(size[0]), range(size[1])), key=_nearness((middle, max(0, row))))
    return sorted(squares, key=lambda at: abs(at[1] - row) * 4 + abs(at[0] - middle))


def rallying_point(scene: "AnyScene", figure: "Figure") -> Square | None:
    """In a lasting place a foe arrives beside the others. So does a hero, or else at the way in."""
    if not (scene.place and scene.place.lasting):
        return None
    if figure.id not in scene.heroes:
        others = scene.foes.values() if scene.fight and scene.fight.id == scene.place.fight else ()
        return next((foe.at for foe in others if foe.at and foe is not figure), None)
    return next((hero.at for hero in scene.fighters() if hero.at and hero is not figure), scene.place.start)


def place(scene: "AnyScene", figure: "Figure", around: Square | None = None) -> None:
    """Heroes line up along the bottom of the map, and foes along the top."""
    figure.at = None
    if (board := scene.board) is None:
        return
    if around := around or rallying_point(scene, figure):
        figure.at = next(free_squares(scene, around), None)
    else:
        size, layout, taken = board.size or EDGELESS, layout_of(board), _taken(scene)
        front = size[1] * 3 // 4 if figure.id in scene.heroes else size[1] // 4
        row = front - 2 if figure.id not in scene.heroes and scene.ground.hangs_back(figure) else front
        floor = filterfalse(board.solid.__contains__, _line_up(size, row))
        figure.at = next((at for at in floor if at not in taken and layout.stands(at)), None)
    require(figure.at is not None, "There is no free square left on the map.")


def validate(scene: "AnyScene") -> None:
    if board := scene.board:
        for _, tile in board.painted():
            require(tile.kind in ("", *scene.ground.terrain), f"There is no terrain “{tile.kind}”.")
            require(tile.hazard in ("", *scene.ground.hazards), f"There is no hazard “{tile.hazard}”.")
        # A lasting place can shrink before a fight or after it. Those who explore it are judged with it.
        for figure in (
            scene.combatants() if scene.fight and (scene.fight.started or not board.lasting) else ()
        ):
            require(figure.at is None or board.holds(figure.at), f"{figure.name} is off the map.")

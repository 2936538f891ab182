"""The map, on which any number of tokens can share a square."""

from collections import defaultdict

from msgspec import Struct, structs

from rules.ground.grid import Square, square_name
from rules.intrepid.state import Scene
from rules.views.board import BoardView
from rules.views.ground.floor import floor_of
from rules.views.ground.twin import ground_in_words
from rules.views.things import View
from rules.views.tokens import Token

# The middle of each mark of a square, and its size, by how many there are.
LAYOUTS: dict[int, list[tuple[float, float, float]]] = {
    1: [(0.5, 0.5, 1)],
    2: [(0.72, 0.28, 0.6), (0.28, 0.72, 0.6)],
    3: [(0.5, 0.27, 0.54), (0.25, 0.73, 0.54), (0.75, 0.73, 0.54)],
    4: [(0.26, 0.26, 0.52), (0.74, 0.26, 0.52), (0.26, 0.74, 0.52), (0.74, 0.74, 0.52)],
}
MOST_MARKS = max(LAYOUTS)


class Mark(Struct):
    """One token, or a side's whole crowd as a count."""

    token: Token
    crowd: bool = False
    place: tuple[float, float, float] = LAYOUTS[1][0]


class Stack(View, frozen=True):
    at: Square
    marks: list[Mark]
    names: str
    top: str  # the id of the token that a drag takes


def _marks(tokens: list[Token], room: int) -> list[Mark]:
    if len(tokens) <= room:
        # Their other chips are consents, which are no conditions.
        return [Mark(structs.replace(t, chips=[c for c in t.chips if c.key == "airborne"])) for t in tokens]
    top, hidden = tokens[-1], all(token.hidden for token in tokens)
    face = structs.replace(top.face, number=f"×{len(tokens)}")
    return [Mark(structs.replace(top, face=face, hidden=hidden, health=None, chips=[], turn=""), crowd=True)]


def stack(at: Square, tokens: list[Token]) -> Stack:
    foes, heroes = [t for t in tokens if not t.is_hero], [t for t in tokens if t.is_hero]
    marks = _marks(foes, MOST_MARKS - bool(heroes))
    marks += _marks(heroes, MOST_MARKS - len(marks))
    for mark, place in zip(marks, LAYOUTS[len(marks)], strict=True):
        mark.place = place
    return Stack(at, marks, ", ".join(token.name for token in tokens), tokens[-1].id)


def board_of(scene: Scene, tokens: list[Token]) -> BoardView | None:
    """Those who are out have left the scene, and so the map."""
    if (floor := floor_of(scene)) is None:
        return None
    squares: defaultdict[Square, list[Token]] = defaultdict(list)
    for token in tokens:
        if token.at and token.standing:
            squares[token.at].append(token)
    stacks = [stack(at, there) for at, there in sorted(squares.items())]
    lines = [f"{square_name(each.at)}: {each.names}." for each in stacks]
    return BoardView(floor, stacks, "\n".join(lines + ground_in_words(scene, floor)))

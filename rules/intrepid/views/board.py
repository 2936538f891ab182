"""The map, on which any number of tokens can share a square."""

from collections import defaultdict

from msgspec import Struct

from rules.ground.grid import Square, square_name
from rules.intrepid.state import Scene
from rules.views.board import BoardView, floor_of
from rules.views.things import View
from rules.views.tokens import Token

# Where each mark of a square goes, and its size, by how many there are.
LAYOUTS: dict[int, list[tuple[float, float, float]]] = {
    1: [(0, 0, 1)],
    2: [(-0.03, 0, 0.64), (0.39, 0.38, 0.64)],
    3: [(0.22, 0, 0.56), (-0.03, 0.47, 0.56), (0.47, 0.47, 0.56)],
    4: [(-0.03, 0, 0.56), (0.47, 0, 0.56), (-0.03, 0.47, 0.56), (0.47, 0.47, 0.56)],
}
MOST_MARKS = max(LAYOUTS)


class Mark(Struct):
    """One token, or a side's whole crowd as a count."""

    label: str
    is_hero: bool
    health: int | None = None
    crowd: bool = False
    hidden: bool = False
    airborne: bool = False
    picture: str = ""
    look: str = ""
    place: tuple[float, float, float] = (0, 0, 1)


class Stack(View, frozen=True):
    at: Square
    marks: list[Mark]
    names: str
    top: str  # the id of the token that a drag takes


def _marks(tokens: list[Token], room: int) -> list[Mark]:
    if len(tokens) > room:
        return [Mark(f"×{len(tokens)}", tokens[0].is_hero, crowd=True, hidden=all(t.hidden for t in tokens))]
    return [
        Mark(
            t.initials,
            t.is_hero,
            t.health,
            hidden=t.hidden,
            picture=t.picture,
            look=t.look,
            airborne=any(c.key == "airborne" for c in t.chips),
        )
        for t in tokens
    ]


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
    if floor.tiles:
        lines.append(f"Walls: {', '.join(square_name((each.x, each.y)) for each in floor.tiles)}.")
    return BoardView(floor, stacks, "\n".join(lines))

"""Event squares, each of which holds any number of characters."""

from collections import Counter
from collections.abc import Iterable
from functools import cache

from msgspec import Struct

from rules.core.facts import Moved
from rules.core.refusal import Missing, Refusal, require
from rules.fight import going
from rules.fight.encounters import must_be_in_it
from rules.fight.managing import must_be_open
from rules.ground import grid, maps
from rules.ground.grid import Route, Square
from rules.ground.layout import layout_of
from rules.ground.positions import Ground, present, rallying_point, walled
from rules.ground.regions import squares_of
from rules.intrepid.fight.turns import TurnCommand
from rules.intrepid.state import MOVE, Figure, FigureCommand, Hero, Play, Scene


class EventSquares(Ground):
    shared_squares = True
    size = (8, 6)


@cache
def _line_up(size: Square, row: int) -> list[list[Square]]:
    """The map's rows, nearest to `row` first, each from its middle outwards."""
    columns = sorted(range(size[0]), key=lambda x: abs(2 * x + 1 - size[0]))
    return [[(x, y) for x in columns] for y in sorted(range(size[1]), key=lambda y: abs(y - row))]


def deploy(scene: Scene, figures: Iterable[Figure]) -> None:
    """Heroes line up near the bottom and hostiles near the top, sharing squares once the row is full."""
    if (board := scene.board) is None:
        return
    size = board.size or scene.ground.size
    crowd = Counter(figure.at for figure in scene.combatants() if present(figure))
    layout = layout_of(board)
    for figure in figures:
        if (party := rallying_point(scene, figure)) and layout.stands(party):
            figure.at = party
            continue
        rows = _line_up(size, size[1] * 3 // 4 if isinstance(figure, Hero) else size[1] // 4)
        free = next(filter(None, ([at for at in row if layout.stands(at)] for row in rows)), None)
        require(free, "Every square of the map is a wall.")
        figure.at = min(free or (), key=crowd.__getitem__)
        crowd[figure.at] += 1


def blocked(scene: Scene, figure: Figure) -> frozenset[Square]:
    """The squares that `figure` cannot pass through."""
    opponents = (other for other in going.heeded(scene, figure) if type(other) is not type(figure))
    return frozenset(other.at for other in opponents if other.at and present(other) and not other.airborne)


def squares_left(scene: Scene, figure: Figure) -> int:
    return figure.turn.unspent if figure.turn.moved == scene.the_fight().round else MOVE


class Passage(Struct, frozen=True):
    """A `routes.Price`. A shut door takes one more square."""

    closed: frozenset[Square] = frozenset()  # can be entered, but not left

    def __call__(self, here: Square, there: Square, doors: int) -> int | None:
        return None if here in self.closed else 1 + doors


def routes(scene: Scene, figure: Figure) -> dict[Square, Route]:
    if scene.board is None or figure.at is None:
        return {}
    price = Passage(blocked(scene, figure) - {figure.at})
    return going.floor_for(scene, figure).routes(figure.at, squares_left(scene, figure), frozenset(), price)


class Move(TurnCommand, frozen=True, kw_only=True):
    title = "Move"

    to: Square | None = None

    def check(self, scene: Scene) -> None:
        super().check(scene)
        figure = scene.figure(self.by)
        require(left := squares_left(scene, figure), f"{figure.name} has moved this round.")
        if scene.board is None:
            return
        if self.to is None:
            raise Missing("Pick a square.", "to")
        if isinstance(figure, Hero) and scene.board.fog:
            require(self.to in squares_of(scene.board.known), "The party has seen no floor there.")
        require(not walled(scene, self.to), "That square is a wall, or off the map.")
        if figure.at not in (None, self.to) and self.to not in routes(scene, figure):
            far = grid.distance(figure.at or self.to, self.to) > left
            most = (
                f"A move is at most {MOVE} squares." if left == MOVE else f"Only {left} is left of this move."
            )
            require(not far, most, code="out-of-reach")
            raise Refusal("Every way there passes through opponents or a wall.", code="out-of-reach")

    def run(self, play: Play) -> None:
        scene, figure = play.scene, play.scene.figure(self.by)
        route, left = routes(scene, figure).get(self.to) if self.to else None, squares_left(scene, figure)
        figure.turn.moved, figure.turn.unspent = scene.the_fight().round, 0
        if route is None:
            figure.at = self.to if scene.board else None
            play.tell(Moved(to=figure.at), figure)
            return
        walk = going.foresee(scene, figure, route.squares)
        if walk.squares:
            play.tell(Moved(to=walk.end, via=tuple(walk.squares[:-1])), figure)
        for square in walk.steps(play, figure):
            figure.at = square
        if walk.cut or going.is_at_a_door(scene, figure):
            figure.turn.unspent = left - walk.cost(Passage())
        if walk.cut and not walk.ends_at_a_door:
            play.tell(Moved("stopped"), figure)


class SetAirborne(FigureCommand, frozen=True, kw_only=True):
    title = "Take off or land"

    on: bool = False

    def check(self, scene: Scene) -> None:
        must_be_open(scene)
        must_be_in_it(scene, self.target)
        figure = scene.figure(self.target)
        require(figure.airborne != self.on, f"{figure.name} is {'airborne' if self.on else 'on the ground'}.")

    def run(self, play: Play) -> None:
        figure = play.scene.figure(self.target)
        figure.airborne = self.on
        play.tell(Moved("took-off" if self.on else "landed"), figure)


class SetMap(maps.SetMap, frozen=True, kw_only=True):
    def run(self, play: Play) -> None:
        scene = play.scene
        board = scene.place or scene.give_map(scene.ground.new_board((self.width, self.height)))
        board.size = (self.width, self.height)
        deploy(scene, [each for each in scene.combatants() if not (each.at and board.holds(each.at))])
        super().run(play)


COMMANDS = (Move, SetAirborne, SetMap)

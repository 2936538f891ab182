"""The map, with those who stand on it and what one viewer is aiming at."""

from collections.abc import Sequence

from rules.core.scene import AnyScene
from rules.ground.grid import Square
from rules.ground.outlines import outline
from rules.views.faces import Face
from rules.views.ground.floor import Floor, ZoneView, floor_of
from rules.views.ground.twin import ground_in_words, tokens_in_words
from rules.views.picks import Candidate
from rules.views.things import View
from rules.views.tokens import Token

Arrow = tuple[Square, Square, str]  # "move" or "attack"


class BoardView(View, frozen=True):
    floor: Floor
    tokens: Sequence[object]  # in the order drawn
    twin: str


class Overlay(View, frozen=True, kw_only=True):
    """What one viewer is aiming at."""

    squares: Sequence[Square] = ()  # those that can be tapped
    area: Sequence[Square] = ()  # those shaded as dangerous
    trail: Sequence[Square] = ()
    ringed: Sequence[Square] = ()
    targets: Sequence[Candidate] = ()
    arrows: Sequence[Arrow] = ()
    ghosts: Sequence[tuple[Square, Face]] = ()  # where a proposal leaves each foe
    watched: Sequence[Square] = ()  # unmarked, but to be kept in the window

    @property
    def squares_shape(self) -> str:
        return outline(self.squares)

    @property
    def squares_edge(self) -> str:
        return outline(self.squares, holes=False)

    @property
    def area_edge(self) -> str:
        return outline(self.area)

    @property
    def focus(self) -> list[Square]:
        """What the map's window is to show, the most wanted first."""
        aimed_at = [each.figure.at for each in self.targets if each.on and each.figure.at]
        others = [] if aimed_at else [each.figure.at for each in self.targets if each.figure.at]
        return [*self.watched, *aimed_at, *reversed(self.ringed), *self.area, *others]


def arrows(start: Square | None, to: Square | None, targets: Sequence[Square | None]) -> list[Arrow]:
    """One figure's move, then its attacks."""
    if start is None:
        return []
    end = to or start
    move = [(start, end, "move")] if end != start else []
    return move + [(end, at, "attack") for at in targets if at]


def board_of(scene: AnyScene, tokens: list[Token], zones: Sequence[ZoneView] = ()) -> BoardView | None:
    """Those who are out lie underneath, and the fallen on top, in plain sight."""
    if (floor := floor_of(scene, zones)) is None:
        return None
    placed = [token for token in tokens if token.at and token.status != "fled"]
    placed.sort(key=lambda token: (token.standing, token.standing and token.status != "up"))
    return BoardView(floor, placed, "\n".join(tokens_in_words(scene, tokens) + ground_in_words(scene, floor)))

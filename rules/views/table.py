"""A fight, as a whole audience sees it."""

from collections.abc import Sequence

from rules.core.scene import AnyScene
from rules.views.board import BoardView
from rules.views.things import View
from rules.views.tokens import Token


class FightView(View, frozen=True):
    id: str
    name: str
    status: str
    started: bool
    round: int
    phase: str
    stamp: str


class Phase(View, frozen=True, kw_only=True):
    """Whose turn it is. A game adds what else heads its table."""

    steps: Sequence[tuple[str, bool]] = ()  # the round's phases, and whether each is the current one
    won: bool
    fogged: bool  # the viewer cannot know of a win, and may have a turn to take
    waiting_for: str


class Side(View, frozen=True):
    name: str
    tokens: list[Token]
    to_act: int = 0
    notes: Sequence[str] = ()


class TableView(View, frozen=True):
    fight: FightView
    phase: Phase
    foes: Side
    heroes: Side
    board: BoardView | None


def is_won(scene: AnyScene) -> bool:
    return scene.the_fight().started and not any(foe.up for foe in scene.foes.values())


def is_fogged(scene: AnyScene, *, guide: bool) -> bool:
    return not guide and bool(scene.place and scene.place.fog)


def is_lost(scene: AnyScene) -> bool:
    return scene.the_fight().started and not any(hero.up for hero in scene.fighters())


def standing_first(tokens: list[Token]) -> list[Token]:
    return sorted(tokens, key=lambda token: not token.standing)

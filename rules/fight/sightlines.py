"""Who can aim at whom, and what an area covers, among walls and in the dark."""

from collections.abc import Iterable
from itertools import pairwise

from rules.core.commands import Sender
from rules.core.refusal import require
from rules.core.scene import AnyScene, Figure
from rules.ground import grid
from rules.ground.grid import Square
from rules.ground.layout import layout_of
from rules.ground.positions import is_open
from rules.places import fog
from rules.places.state import Place

# Each follows the name of what is aimed at.
WALLED = "is out of sight."
DARK = "is in the dark, too far away to see."
UNLIT = "cannot see the attacker in the dark, and so cannot be attacked from there."
GRATED = "is behind a window or a portcullis, which only a shot can pass."


def is_plain(board: Place | None) -> bool:
    """Everyone sees everyone on it, as on most maps, so nothing need be worked out."""
    return board is None or not (board.rock or board.walls or board.doors or board.dark or board.areas)


def beside(board: Place | None, a: Square, b: Square) -> bool:
    """Adjacent: a step between the two would be open."""
    return grid.distance(a, b) <= 1 and (board is None or is_open(board) or layout_of(board).adjacent(a, b))


def unwalled(board: Place | None, a: Square, b: Square) -> bool:
    """In sight, were there light."""
    return board is None or is_open(board) or layout_of(board).sees(a, b)


def covered(board: Place | None, centre: Square, radius: int) -> list[Square]:
    """The squares of an area of effect, nearest first."""
    squares = grid.within(centre, radius)
    return squares if is_plain(board) else [each for each in squares if unwalled(board, centre, each)]


def is_clear(board: Place | None, start: Square, end: Square, *, melee: bool, foe: bool = False) -> bool:
    """Can someone on `start` aim at `end`? Distance is the caller's affair.

    The dark is judged by the hero's eyes, so a `foe` aims only at a hero who could see it.
    """
    if board is None or is_plain(board):
        return True
    if not (fog.sees(board, end, start) if foe else fog.sees(board, start, end)):
        return False
    if melee and grid.distance(start, end) > 1:
        return all(beside(board, a, b) for a, b in pairwise([start, *grid.line(start, end)]))
    # Between neighbours who see each other, only a window or a portcullis can be in the way.
    return not (melee and board.doors) or beside(board, start, end)


def obstacle(board: Place | None, start: Square, end: Square, *, melee: bool, foe: bool = False) -> str:
    """What keeps the aim from being clear, or ""."""
    if is_clear(board, start, end, melee=melee, foe=foe):
        return ""
    if is_clear(board, start, end, melee=False, foe=foe):
        return GRATED
    return WALLED if not unwalled(board, start, end) else UNLIT if foe else DARK


def between(scene: AnyScene, actor: Figure, target: Figure, *, melee: bool) -> str:
    """The `obstacle`, for two figures. With no map there is none."""
    if actor.at is None or target.at is None or is_plain(scene.place):
        return ""
    return obstacle(scene.place, actor.at, target.at, melee=melee, foe=actor.id in scene.foes)


def unseen(scene: AnyScene, figure: Figure) -> bool:
    """Is it a foe that the fog keeps from the players?"""
    fogged = scene.place is not None and scene.place.fog
    return fogged and figure.id not in scene.heroes and figure.at not in fog.in_sight(scene)


def must_know_of(scene: AnyScene, sender: Sender, ids: Iterable[str | None]) -> None:
    """Under fog, a player is refused alike for a foe that is unseen, hidden or made up."""
    if scene.place and scene.place.fog and not sender.guide:
        for key in filter(None, ids):
            foe = scene.foes.get(key)
            known = key in scene.heroes or (foe and not foe.secret and not unseen(scene, foe))
            require(known, "That foe is not in this fight.", code="not-found")

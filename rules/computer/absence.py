"""One turn, played for someone whose time is up. The hero stays theirs."""

from collections.abc import Iterable

from rules.computer.beats import play_first
from rules.computer.companions import PlayForAbsent
from rules.computer.standin import Beat
from rules.core.commands import GUIDE
from rules.core.play import derived_id
from rules.core.scene import AnyScene
from rules.core.table import Table
from rules.system import system_of

MOST_BEATS = 150


def _rest_of(turn: PlayForAbsent, scene: AnyScene) -> Iterable[Beat]:
    fight, stand_in = scene.fight, system_of(scene).stand_in
    if scene.open_questions or not (fight and fight.status == "running"):
        return ()
    if turn.hero:
        return stand_in.companion(scene, scene.hero(turn.hero)) if fight.stamp == turn.stamp else ()
    # The foes may be last in one round and first in the next.
    goes_on = fight.round <= turn.round + 1 and any(hero.up for hero in scene.fighters())
    return stand_in.absent_guide(scene) if goes_on else ()


def play_turn(table: Table, key: str, turn: PlayForAbsent) -> bool:
    """To its end, or until it must wait for someone else. False if there was nothing to play."""
    table.submit(key, turn, GUIDE)
    for number in range(MOST_BEATS):
        if not play_first(table, derived_id(key, f"turn-{number}"), _rest_of(turn, table.scene())):
            return number > 0
    return True

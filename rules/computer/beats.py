"""What the computer does next, and the playing of it at a table."""

from collections.abc import Iterable, Iterator

from rules.computer.standin import Beat
from rules.core.commands import GUIDE
from rules.core.play import derived_id
from rules.core.refusal import Refusal
from rules.core.scene import AnyScene
from rules.core.table import Table
from rules.places.walking import Follow
from rules.system import system_of


def _falling_in(scene: AnyScene) -> Beat:
    """Companions follow the first player's hero who follows nobody."""
    party = scene.fighters() if scene.exploring else []
    players = (hero for hero in party if hero.up and not scene.is_companion(hero.id))
    leaders = [hero.id for hero in players if not scene.is_companion(hero.follows)]
    strays = (hero for hero in party if hero.up and scene.is_companion(hero.id))
    return [Follow(hero=h.id, leader=leaders[0]) for h in strays if leaders and h.follows not in leaders]


def _is_won(scene: AnyScene) -> bool:
    """Until the Guide ends it, companions would only pass their turns, round after round."""
    running = scene.fight is not None and scene.fight.status == "running"
    to_tend = any(hero.status == "dying" for hero in scene.fighters())
    return running and not to_tend and not any(foe.up for foe in scene.foes.values())


def beats(scene: AnyScene) -> Iterator[Beat]:
    """The best first."""
    if scene.open_questions:
        return
    stand_in = system_of(scene).stand_in
    if scene.computer == "guide":
        yield from stand_in.guide(scene)
    if scene.computer and scene.fight and scene.fight.status == "running":
        yield from stand_in.foes(scene)
    for hero in () if _is_won(scene) else scene.heroes.values():
        if scene.is_companion(hero.id) and hero.id not in scene.elsewhere:
            yield from stand_in.companion(scene, hero)
    yield _falling_in(scene)


def _progress(table: Table) -> object:
    return len(table.steps), {key: [q.key for q in each.questions] for key, each in table.waiting.items()}


def ask_anew(table: Table, key: str) -> bool:
    """False if every open question is still open."""
    before = _progress(table)
    table.go_on(key)
    return _progress(table) != before


def play_beat(table: Table, key: str) -> bool:
    """False if the computer has nothing to do in that scene. It may have been handed a question."""
    return ask_anew(table, key) or play_first(table, key, beats(table.scene()))


def play_first(table: Table, key: str, offered: Iterable[Beat]) -> bool:
    """The first of those beats that does something. False if none does."""
    before = _progress(table)
    for beat in offered:
        for number, command in enumerate(beat):
            try:
                table.submit(derived_id(key, f"beat-{number}"), command, GUIDE)
            except Refusal:
                break
            if table.scene_is_unsettled:
                break
        if _progress(table) != before:
            return True
    return False

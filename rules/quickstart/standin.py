"""How the computer plays Quickstart’s foes, and a hero that it has been handed."""

from collections.abc import Iterator

from rules.computer.standin import Beat, StandIn, UpNext
from rules.core.commands import AnyCommand
from rules.core.questions import Answer, Question
from rules.quickstart.fight.acts import TakeTurn
from rules.quickstart.fight.turns import current
from rules.quickstart.foes import tactics
from rules.quickstart.foes.editing import Reveal
from rules.quickstart.forecast import QuickstartTactician
from rules.quickstart.state import Figure, Foe, Hero, Scene

STALEMATE = 50  # rounds, after which it no longer plays against itself


def _is_contested(scene: Scene) -> bool:
    """Else the fight is the Guide’s to end."""
    heroes = [hero for hero in scene.fighters() if hero.up]
    alone = all(scene.is_companion(hero.id) for hero in heroes)
    stalled = alone and scene.the_fight().round > STALEMATE
    return bool(heroes) and any(foe.up for foe in scene.foes.values()) and not stalled


def _turn(scene: Scene, figure: Figure) -> Iterator[Beat]:
    if _is_contested(scene):
        if figure.secret:
            yield [Reveal(foe=figure.id)]
        orders = tuple(step.order for step in tactics.propose(scene, figure.id))
        yield [TakeTurn(by=figure.id, orders=orders, end=True)]


class QuickstartStandIn(StandIn):
    foes_moments = frozenset({"opportunity"})

    def up_next(self, scene: Scene) -> UpNext:
        figure = current(scene)
        heroes = [figure.id] if isinstance(figure, Hero) and figure.up else []
        return UpNext(heroes, foes=isinstance(figure, Foe) and _is_contested(scene))

    def foes(self, scene: Scene) -> Iterator[Beat]:
        if isinstance(figure := current(scene), Foe):
            yield from _turn(scene, figure)

    def companion(self, scene: Scene, hero: Hero) -> Iterator[Beat]:
        if current(scene) is hero:
            yield from _turn(scene, hero)

    def answer(self, scene: Scene, question: Question, command: AnyCommand) -> Answer:
        return QuickstartTactician().answer(scene, question, command)

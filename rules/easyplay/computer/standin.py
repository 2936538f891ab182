"""Easy Play behind the protocol that the computer plays through."""

from collections.abc import Iterable, Iterator
from typing import Literal

from rules.computer.standin import Beat, Shortcut, StandIn, UpNext
from rules.core.commands import AnyCommand
from rules.core.questions import Answer, Question
from rules.easyplay.abilities.consumables import SALVE_HP
from rules.easyplay.computer import companions, guide
from rules.easyplay.computer.setbacks import RISKS
from rules.easyplay.fight.acts import Act
from rules.easyplay.fight.turns import EndTurn, yet_to_act
from rules.easyplay.foes import tactics
from rules.easyplay.forecast import answers
from rules.easyplay.forecast.knowledge import knowledge_of
from rules.easyplay.heroes import stats
from rules.easyplay.heroes.rests import RESTS, Rest, gains_of
from rules.easyplay.names import kind_name
from rules.easyplay.state import Hero, Scene


def _rests(scene: Scene, hero: Hero) -> Iterator[Shortcut]:
    """Once there is something to regain. The risk is the most that it can be."""
    party, area = [each for each in scene.fighters() if each.up], scene.the_place().area_at(hero.at)
    worn = any(getattr(each, name) < most for each in party for name, most in stats.maximums(each).items())
    hurt = any(2 * each.hp <= stats.max_hp(each).total for each in party)

    def shortcut(kind: Literal["breather", "rough-sleep"]) -> Shortcut:
        risk = "Safe here" if area and area.safe else f"Foes: {RISKS[kind]} in 6"
        mends = gains_of(hero, kind)["hp"]
        detail = f"+{mends} HP · {risk}" if mends else risk
        return Shortcut(Rest(kind=kind, heroes=(hero.id,)), RESTS[kind].label, detail)

    if worn:
        yield shortcut("breather")
    if hurt:
        yield shortcut("rough-sleep")


def _salves(scene: Scene, hero: Hero) -> Iterator[Shortcut]:
    """For whoever would waste none of it: the hero, and the worst hurt of the others."""
    hurt = [each for each in scene.fighters() if each.up and stats.max_hp(each).total - each.hp >= SALVE_HP]
    others = sorted((each for each in hurt if each.id != hero.id), key=lambda each: each.hp)
    for patient in [each for each in hurt if each.id == hero.id] + others[:1]:
        act = Act(by=hero.id, ability="healing-salve", target=patient.id, choice="heal")
        yield Shortcut(act, kind_name(scene, act.ability), f"+{SALVE_HP} HP for {patient.name}")


class EasyPlayStandIn(StandIn):
    guides = True
    foes_moments = frozenset({"morale", "rout", "escalation", "place", "power", "protect", "beside"})

    def up_next(self, scene: Scene) -> UpNext:
        heroes = [figure.id for figure in yet_to_act(scene) if isinstance(figure, Hero)]
        return UpNext(heroes, foes=scene.the_fight().phase == "enemy")

    def foes(self, scene: Scene) -> Iterable[Beat]:
        """One foe at a time, so that the table can follow."""
        if order := tactics.next_order(scene):
            yield [tactics.EnemyPhase(orders=(order,), quietly=True)]
            yield [EndTurn(by=order.foe)]

    def companion(self, scene: Scene, hero: Hero) -> Iterable[Beat]:
        return companions.beats(scene, hero)

    def guide(self, scene: Scene) -> Iterable[Beat]:
        return guide.beats(scene)

    def shortcuts(self, scene: Scene, hero: Hero) -> Iterable[Shortcut]:
        for friend in scene.fighters():
            if friend.status == "dying":
                act = Act(by=hero.id, ability="stabilize", target=friend.id)
                yield Shortcut(act, "Stabilise", friend.name, urgent=True)
        yield from _salves(scene, hero)
        if scene.options.players_rest and scene.computer == "guide":  # a person rules on the risk
            yield from _rests(scene, hero)

    def answer(self, scene: Scene, question: Question, command: AnyCommand) -> Answer:
        if question.moment == "fail-forward":
            return Answer(option=guide.complication(scene, question))
        return answers.answer(knowledge_of(scene), scene, question, command)

"""Plays an Intrepid fight for a forecast."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle

from rules.core.commands import AnyCommand
from rules.core.questions import Answer, Question
from rules.forecast.tactician import WALLS, Adjustment
from rules.intrepid import chat
from rules.intrepid.fight.attacks import Attack, EnterTotals
from rules.intrepid.fight.battle import DeclareAndStart
from rules.intrepid.fight.encounters import welcome
from rules.intrepid.fight.harm import set_hp
from rules.intrepid.fight.movement import Move, deploy
from rules.intrepid.fight.turns import NextPhase, pending, yet_to_act
from rules.intrepid.foes import reserves, tactics
from rules.intrepid.foes.hostiles import ScaleFoes
from rules.intrepid.heroes import masteries
from rules.intrepid.heroes.editing import READY_KITS
from rules.intrepid.state import HERO_HP, Foe, Hero, Scene, Terms


def _terms(scene: Scene) -> Terms:
    return scene.the_fight().terms or Terms(mode="damage")


def _standing(scene: Scene) -> list[Foe]:
    return [foe for foe in scene.foes.values() if foe.up]


def _stand_ins(scene: Scene, number: int) -> list[Hero]:
    """They take after the campaign's own heroes in turn, or else after the ready ones."""
    kits = [{name: getattr(hero, name) for name in masteries.FIELDS} for hero in scene.heroes.values()]
    return [
        Hero(id=f"stand-in-{n}", name=f"Stand-in {n}", hp=HERO_HP, **kit)
        for n, kit in zip(range(1, number + 1), cycle(kits or READY_KITS))
    ]


def hero_turn(scene: Scene, hero: Hero) -> Iterator[AnyCommand]:
    foes = [foe for foe in _standing(scene) if not foe.hidden]
    blind = not any(tactics.has_shot(scene, hero, hero.at, foe) for foe in foes)
    if blind and (to := tactics.seek(scene, hero, foes)):
        yield Move(by=hero.id, to=to)
    seen = [foe for foe in foes if tactics.has_shot(scene, hero, hero.at, foe)]
    if target := min(seen, key=lambda foe: foe.hp, default=None):
        yield Attack(by=hero.id, target=target.id, blaster=masteries.fires_blaster(hero))


class IntrepidTactician:
    def gather(self, scene: Scene, turnout: int | None) -> None:
        coming = welcome(scene)
        if turnout and not scene.the_fight().started:
            scene.party = scene.party[:turnout]
            coming = coming[: turnout - len(scene.party)]
            coming += _stand_ins(scene, turnout - len(scene.party) - len(coming))
        scene.heroes |= {hero.id: hero for hero in coming}
        scene.party += [hero.id for hero in coming]
        if coming:
            deploy(scene, coming)
        if scene.the_fight().status == "prepared":
            reserves.refit(scene, len(scene.party))

    def rest(self, scene: Scene) -> None:
        for hero in scene.fighters():
            set_hp(hero, hero.max_hp)

    def start(self, scene: Scene) -> AnyCommand:
        return DeclareAndStart(terms=_terms(scene))

    def play(self, scene: Scene) -> Iterator[AnyCommand]:
        fight = scene.the_fight()
        stamp = fight.stamp
        yield from self._enter_totals(scene)
        if fight.phase == "heroes":
            for hero in yet_to_act(scene):
                yield from hero_turn(scene, scene.hero(hero.id))
                yield from self._enter_totals(scene)
        # One whose target fell before its attack came is given another.
        while fight.stamp == stamp and (orders := tactics.propose(scene, ambush=True)):
            yield tactics.HostilePhase(orders=tuple(orders))
            yield from self._enter_totals(scene)
        if fight.stamp == stamp:
            yield NextPhase()

    def _enter_totals(self, scene: Scene) -> Iterator[AnyCommand]:
        if _terms(scene).mode == "manual" and (attackers := pending(scene)):
            yield EnterTotals(attackers=tuple(each.id for each in attackers))

    def answer(self, scene: Scene, question: Question, command: AnyCommand) -> Answer:
        return Answer(option=question.options[0])

    def aftermath(self, scene: Scene) -> Iterator[AnyCommand]:
        return iter(())

    def died(self, hero: Hero, won: bool) -> bool:
        return False

    def gauges(self, scene: Scene, hero: Hero) -> Mapping[str, tuple[int, int]]:
        return {"HP": (hero.hp, hero.max_hp)}

    def tactics(self, scene: Scene) -> Mapping[str, Sequence[str]]:
        terms = _terms(scene)
        rolls = [chat.resolution(terms)]
        if scene.the_fight().terms is None:
            rolls.append("No mode is declared yet, so that one is assumed.")
        if terms.mode == "manual":
            rolls.append("The Guide is assumed to enter each attack’s total as its damage.")
        return {
            "Rolls": [*rolls, "Nobody dies: at 0 HP a hero is out of the scene."],
            "Heroes": [
                "All who are in the encounter take part, and so do those who have joined and may walk in.",
                "Stand-ins for a larger turnout take after the campaign’s heroes, or else the ready ones.",
                "Each attacks the hostile in sight that has the least HP, and never another hero.",
                "They move only to get a hostile in sight, as an attack has no range limit.",
                *([WALLS] if scene.board else []),
                "An attack is blaster fire if the name of its mastery holds “blaster”.",
            ],
            "Hostiles": [tactics.TACTICS, "Hidden ones attack in their first phase."],
        }

    def unused(self, scene: Scene, hero: Hero) -> Sequence[str]:
        return []

    def adjustments(self, scene: Scene, harder: bool) -> Sequence[Adjustment]:
        if not _standing(scene):
            return []
        steps = (125, 150, 200, 300, 500, 800) if harder else (85, 70, 50, 35, 20, 10)
        return [Adjustment(f"Give the hostiles {n}% of their HP", ScaleFoes(percent=n)) for n in steps]

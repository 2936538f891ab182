"""How the computer plays Intrepid’s hostiles, and a hero that it has been handed.

The Guide still ends the heroes’ phase, as players emote in it, and enters the damage in manual mode.
"""

from collections.abc import Iterator

from rules.computer.standin import Beat, StandIn, UpNext
from rules.intrepid.fight.attacks import Attack
from rules.intrepid.fight.movement import Move
from rules.intrepid.fight.turns import NextPhase, Pass, pending, yet_to_act
from rules.intrepid.foes import tactics
from rules.intrepid.forecast import hero_turn
from rules.intrepid.state import Hero, Scene


class IntrepidStandIn(StandIn):
    def up_next(self, scene: Scene) -> UpNext:
        heroes = [figure.id for figure in yet_to_act(scene) if isinstance(figure, Hero)]
        return UpNext(heroes, foes=scene.the_fight().phase == "hostiles", guide=bool(pending(scene)))

    def foes(self, scene: Scene) -> Iterator[Beat]:
        if scene.the_fight().phase != "hostiles" or not any(hero.up for hero in scene.fighters()):
            return
        for order in tactics.propose(scene, ambush=True, most=1):
            foe = scene.foe(order.foe)
            move = [Move(by=foe.id, to=order.to)] if order.to else []
            act = order.target and Attack(by=foe.id, target=order.target, blaster=foe.blaster)
            yield [*move, act or Pass(by=foe.id)]
            yield [Pass(by=foe.id)]
        yield [NextPhase()]

    def absent_guide(self, scene: Scene) -> Iterator[Beat]:
        yield from self.foes(scene)
        if not yet_to_act(scene) and any(foe.up for foe in scene.foes.values()):
            yield [NextPhase()]

    def companion(self, scene: Scene, hero: Hero) -> Iterator[Beat]:
        if scene.fight and hero in yet_to_act(scene):
            yield list(hero_turn(scene, hero))  # after a move it is asked anew, and then has its shot
            yield [Pass(by=hero.id)]

"""What the dock of an Intrepid fight leads to, as whole commands."""

from collections.abc import Iterator

from rules.core.commands import Given, Sender
from rules.intrepid.fight.attacks import Attack, EnterTotals
from rules.intrepid.fight.encounters import Join
from rules.intrepid.fight.movement import Move
from rules.intrepid.fight.turns import NextPhase, Pass
from rules.intrepid.state import Scene
from rules.intrepid.views.picking import Picking
from rules.views.picks import Ready


def ready(scene: Scene, sender: Sender, draft: Given) -> Iterator[Ready]:
    picking = Picking(scene, sender, draft)
    if actor := picking.actor:
        for each in picking.targets:
            yield Ready("attack", f"Attack: {each.figure.name}", Attack(by=actor.id, target=each.figure.id))
        if squares := [each for each in picking.reach if each != actor.at]:
            yield Ready("move", Move.title, Move(by=actor.id, to=squares[0]), squares=squares)
        if picking.can_pass:
            yield Ready("end", Pass.title, Pass(by=actor.id))
    if sender.guide:
        if ruled := picking.chores.ruled:
            yield Ready("guide", EnterTotals.title, EnterTotals(attackers=tuple(ruled)))
        yield Ready("guide", NextPhase.title, NextPhase())
    else:
        for hero in (hero for hero, welcome in picking.outsiders if welcome):
            yield Ready("approach", f"Join the fight as {hero.name}", Join(hero=hero.id))

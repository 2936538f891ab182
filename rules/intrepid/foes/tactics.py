"""A proposal for the whole hostiles' phase, which the Guide adjusts and sends."""

from collections import Counter
from collections.abc import Mapping
from functools import partial
from math import dist
from typing import Annotated

from msgspec import Meta, Struct

from rules.core.refusal import require
from rules.fight.managing import must_be_current, must_be_running
from rules.fight.muster import MAX_FOES
from rules.ground.grid import Square, distance
from rules.intrepid.facts import Acted
from rules.intrepid.fight.attacks import Attack
from rules.intrepid.fight.movement import Move, routes
from rules.intrepid.fight.turns import Pass, yet_to_act
from rules.intrepid.state import Command, Foe, Hero, Play, Scene

HOLD = "hold"
TACTICS = (
    "Hostiles spread their attacks over the heroes, each taking the nearest and then the weakest of those "
    "least attacked. One without a blaster moves towards its target."
)


class Order(Struct, frozen=True, omit_defaults=True):
    foe: str
    to: Square | None = None
    target: str | None = None


def idle(scene: Scene) -> list[Foe]:
    """The hostiles that have yet to act, and whose attack is not waiting for a die."""
    foes = (each for each in yet_to_act(scene) if isinstance(each, Foe))
    return [foe for foe in foes if not scene.reserved.get(f"{foe.id}/attack")]


def reach(scene: Scene, foe: Foe) -> list[Square]:
    return [] if foe.turn.moved == scene.the_fight().round else list(routes(scene, foe))


def _remoteness(foe: Foe, hero: Hero) -> tuple[int, int, float]:
    """Of equals, the one straight ahead comes first, so that the hostiles' paths do not cross."""
    a, b = foe.at, hero.at
    return (distance(a, b), hero.hp, dist(a, b)) if a and b else (0, hero.hp, 0)


def _approach(scene: Scene, foe: Foe, target: Hero | None) -> Square | None:
    if foe.blaster or not (foe.at and target and (goal := target.at)):
        return None
    best = min([foe.at, *reach(scene, foe)], key=lambda at: (distance(at, goal), abs(at[0] - goal[0])))
    return None if best == foe.at else best


def propose(
    scene: Scene,
    wishes: Mapping[str, str] | None = None,
    squares: Mapping[str, Square] | None = None,
    *,
    ambush: bool = False,
) -> list[Order]:
    """`wishes` holds the Guide's own pick of a target for a hostile, or HOLD; `squares`, of where it goes.

    The hidden lie in wait, unless the Guide picks them a target or `ambush` is given.
    """
    wishes, squares = wishes or {}, squares or {}
    standing = {hero.id: hero for hero in scene.fighters() if hero.up}
    foes, orders = idle(scene), []
    attacked = Counter(wishes.get(foe.id) for foe in foes)
    for foe in foes:
        wish = wishes.get(foe.id, "")
        target = standing.get(wish)
        if not (target or wish == HOLD or (foe.hidden and not ambush)) and standing:
            fewest = min(attacked[key] for key in standing)
            spared = (hero for key, hero in standing.items() if attacked[key] == fewest)
            target = min(spared, key=partial(_remoteness, foe))
            attacked[target.id] += 1
        to = _approach(scene, foe, target)
        if square := squares.get(foe.id):
            to = square if square in reach(scene, foe) else None if square == foe.at else to
        orders.append(Order(foe.id, to, target.id if target else None))
    return orders


class HostilePhase(Command, frozen=True, kw_only=True):
    title = "Send the hostiles’ phase"

    orders: Annotated[tuple[Order, ...], Meta(min_length=1, max_length=MAX_FOES)]
    stamp: str = ""

    def _steps(self, scene: Scene) -> list[Command]:
        steps: list[Command] = []
        for order in self.orders:
            foe = scene.foe(order.foe)
            if order.to:
                steps.append(Move(by=foe.id, to=order.to))
            attack = order.target and Attack(by=foe.id, target=order.target, blaster=foe.blaster)
            steps.append(attack or Pass(by=foe.id))
        return steps

    def check(self, scene: Scene) -> None:
        must_be_running(scene)
        must_be_current(scene, self.stamp)
        require(len({order.foe for order in self.orders}) == len(self.orders), "A hostile has two orders.")
        for step in self._steps(scene):
            step.check(scene)

    def run(self, play: Play) -> None:
        """Each attack is a command of its own. One whose target falls first is left for the Guide."""
        fight = play.scene.the_fight()
        fight.sent = fight.round
        play.tell(Acted("sent", secret=True))
        for step in self._steps(play.scene):
            if isinstance(step, Attack):
                play.follow(step)
            else:
                step.run(play)


COMMANDS = (HostilePhase,)

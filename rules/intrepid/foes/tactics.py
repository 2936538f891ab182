"""A proposal for the whole hostiles' phase, which the Guide adjusts and sends."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from math import dist
from typing import Annotated

from msgspec import Meta, Struct, structs

from rules.core.play import derived_id
from rules.core.refusal import require
from rules.fight import going
from rules.fight.managing import must_be_current, must_be_running
from rules.fight.muster import MAX_FOES
from rules.fight.sightlines import is_clear
from rules.ground.grid import Square, distance
from rules.intrepid.facts import Acted
from rules.intrepid.fight.attacks import Attack
from rules.intrepid.fight.movement import Move, routes
from rules.intrepid.fight.turns import Pass, yet_to_act
from rules.intrepid.state import Command, Figure, Foe, Hero, Play, Scene

HOLD = "hold"
TACTICS = (
    "Hostiles spread their attacks over the heroes, each taking the nearest and then the weakest of those "
    "least attacked in this round, and then in this fight. Lots settle a tie. One without a blaster moves "
    "towards its target. One who sees no hero goes to find a shot."
)


class Order(Struct, frozen=True, omit_defaults=True):
    foe: str
    to: Square | None = None
    target: str | None = None


def idle(scene: Scene) -> list[Foe]:
    """The hostiles that have yet to act, and whose attack is not waiting for a die."""
    foes = (each for each in yet_to_act(scene) if isinstance(each, Foe))
    return [foe for foe in foes if not scene.reserved.get(f"{foe.id}/attack")]


def _by_lot(scene: Scene) -> list[Hero]:
    """Those standing, in an order that owes nothing to when they joined.

    It holds for the round, so a proposal is the same each time that it is drawn.
    """
    fight, standing = scene.the_fight(), (hero for hero in scene.fighters() if hero.up)
    return sorted(standing, key=lambda hero: derived_id(f"{fight.id}/{fight.round}", hero.id))


def _least(heroes: list[Hero], attacks: Counter[str]) -> list[Hero]:
    fewest = min(attacks[hero.id] for hero in heroes)
    return [hero for hero in heroes if attacks[hero.id] == fewest]


def _remoteness(foe: Foe, hero: Hero) -> tuple[int, int, float]:
    """Of equals, the one straight ahead comes first, so that the hostiles' paths do not cross."""
    a, b = foe.at, hero.at
    return (distance(a, b), hero.hp, dist(a, b)) if a and b else (0, hero.hp, 0)


def has_shot(scene: Scene, figure: Figure, start: Square | None, target: Figure) -> bool:
    if start is None or target.at is None:
        return True
    return is_clear(scene.board, start, target.at, melee=False, foe=isinstance(figure, Foe))


def seek(scene: Scene, figure: Figure, targets: Sequence[Figure]) -> Square | None:
    """For one who sees none of `targets`: the nearest square with a shot, or else a step on the way."""
    stops, goals = routes(scene, figure), [each.at for each in targets if each.at]
    if shots := [at for each in targets for at in stops if has_shot(scene, figure, at, each)]:
        return min(shots, key=lambda at: stops[at].cost)
    if not (stops and goals):
        return None

    def vantages(goal: Square) -> list[Square]:
        foe, squares = isinstance(figure, Foe), going.overlooking(scene, goal)
        return [at for at in squares if is_clear(scene.board, at, goal, melee=False, foe=foe)]

    best = going.closest(scene, figure, stops, goals, vantages)
    return None if best == figure.at else best


def _approach(scene: Scene, foe: Foe, target: Hero) -> Square | None:
    """One without a blaster moves towards its target, and keeps it in sight."""
    if not (foe.at and (goal := target.at)):
        return None
    if not has_shot(scene, foe, foe.at, target):
        return seek(scene, foe, [target])
    if foe.blaster:
        return None
    stops = sorted([foe.at, *routes(scene, foe)], key=lambda at: (distance(at, goal), abs(at[0] - goal[0])))
    best = next(at for at in stops if has_shot(scene, foe, at, target))
    return None if best == foe.at else best


def _within_a_move(scene: Scene, foe: Foe, heroes: Iterable[Hero]) -> list[Hero]:
    """Those at whom it has a shot, from where it stands or can get to."""
    return [
        hero
        for hero in heroes
        if has_shot(scene, foe, foe.at, hero)
        or any(has_shot(scene, foe, at, hero) for at in routes(scene, foe))
    ]


def _open_the_way(draft: Scene, foe: Foe, to: Square) -> None:
    """Those who come after it find the doors open."""
    if draft.place and draft.place.doors and (route := routes(draft, foe).get(to)):
        going.foresee(draft, foe, route.squares).open_doors(draft.place)


def propose(
    scene: Scene,
    wishes: Mapping[str, str] | None = None,
    squares: Mapping[str, Square] | None = None,
    *,
    ambush: bool = False,
    most: int | None = None,
) -> list[Order]:
    """`wishes` holds the Guide's own pick of a target for a hostile, or HOLD; `squares`, of where it goes.

    The hidden lie in wait, unless the Guide picks them a target or `ambush` is given.
    """
    wishes, squares = wishes or {}, squares or {}
    scene = replace(scene, place=scene.place and structs.replace(scene.place))
    standing = {hero.id: hero for hero in _by_lot(scene)}
    foes, orders = idle(scene)[:most], []
    attacked = Counter(wishes.get(foe.id, "") for foe in foes)
    blows = (foe.blow for foe in scene.foes.values() if foe.blow)
    attacked.update(blow.target for blow in blows if blow.round == scene.the_fight().round)
    so_far: Counter[str] = Counter()
    for foe in scene.foes.values():
        so_far.update(foe.struck)
    for foe in foes:
        wish = wishes.get(foe.id, "")
        target = standing.get(wish)
        hunts = not (target or wish == HOLD or (foe.hidden and not ambush))
        if hunts and (open_to_it := _within_a_move(scene, foe, standing.values())):
            spared = _least(_least(open_to_it, attacked), so_far)
            target = min(spared, key=partial(_remoteness, foe))
            attacked[target.id] += 1
        to = (
            _approach(scene, foe, target)
            if target
            else seek(scene, foe, [*standing.values()])
            if hunts
            else None
        )
        if square := squares.get(foe.id):
            to = square if square in routes(scene, foe) else None if square == foe.at else to
        if to:
            _open_the_way(scene, foe, to)
        attacks = target and has_shot(scene, foe, to or foe.at, target)
        orders.append(Order(foe.id, to, target.id if target and attacks else None))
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
        draft = replace(scene, place=scene.place and structs.replace(scene.place))
        for step in self._steps(scene):
            # An attack that turns out to have no shot is passed over, and left for the Guide.
            check = step.check_from_anywhere if isinstance(step, Attack) else step.check
            check(draft)
            if isinstance(step, Move) and step.to:
                _open_the_way(draft, draft.foe(step.by), step.to)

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

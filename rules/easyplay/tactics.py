"""Proposes the enemy phase, and sends it once the Guide is content.

A foe goes for the standing hero with the fewest HP that it can reach this turn, less what the foes before it
will deal; failing that it dashes toward the nearest. With no map, foes keep their target or else spread out.
One that need not move spends its Move on shaking off a condition. Hidden and unaware foes hold still.
"""

import copy
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from msgspec import Struct

from rules import grid, ground
from rules.easyplay import costs, movement, space, stats
from rules.easyplay.abilities import CATALOGUE, Action
from rules.easyplay.acts import Act, applies, vet
from rules.easyplay.conditions import CONCEALED, PINNED, UNAWARE
from rules.easyplay.effects import has
from rules.easyplay.state import Command, Foe, Hero, Play, Scene
from rules.easyplay.turns import EndTurn, yet_to_act
from rules.fights import must_be_current, must_be_running
from rules.grid import Square
from rules.refusal import require, why_not

HOLD = "hold"


class Order(Struct, frozen=True, kw_only=True, omit_defaults=True):
    foe: str
    first: tuple[str, ...] = ()  # actions taken before it moves
    to: Square | None = None
    targets: tuple[str, ...] = ()


@dataclass
class Planner:
    """Works on a copy of the scene, moving each foe as its order is settled."""

    scene: Scene
    threatened: Counter[str] = field(default_factory=Counter)
    _paths: dict[str, dict[Square, grid.Route]] = field(default_factory=dict)

    def order(self, foe: Foe, wish: str, wished_square: Square | None) -> Order:
        scene = self.scene
        if wish == HOLD or (not wish and (foe.hidden or has(foe, UNAWARE))):
            return Order(foe=foe.id)
        heroes = [hero for hero in scene.fighters() if hero.id == wish and hero.status != "dead"]
        heroes = heroes or space.standing_heroes(scene)
        paces = 0 if has(foe, PINNED) and not wished_square else movement.paces_left(scene, foe)
        stops: dict[Square | None, int] = {foe.at: 0}
        stops |= {square: route.cost for square, route in self._routes(foe, paces, wished_square).items()}
        if wished_square and wished_square in stops:
            stops = {wished_square: 0}
        shots = [(hero, stop) for hero in heroes for stop in stops if self._hits(foe, stop, hero)]
        actions = costs.actions_left(scene, foe)
        if not (shots and actions):
            return self._approach(foe, heroes, stops, fixed=wished_square in stops and bool(wished_square))
        hero, stop = min(shots, key=lambda shot: (self._appeal(foe, shot[0]), stops[shot[1]]))
        moves = stop != foe.at
        foe.at = stop
        targets = []
        for _ in range(actions):
            there = [each for each in heroes if self._hits(foe, stop, each)]
            hero = min(there, key=lambda each: self._appeal(foe, each))
            self.threatened[hero.id] += stats.foe_damage(scene, foe).total
            targets.append(hero.id)
        first = () if moves else self._remedies(foe, with_action=False)
        return Order(foe=foe.id, first=first, to=stop if moves else None, targets=tuple(targets))

    def _routes(self, foe: Foe, paces: int, wished: Square | None = None) -> dict[Square, grid.Route]:
        """Nobody stops on a dying hero unless told to."""
        dying = {hero.at for hero in self.scene.fighters() if hero.status == "dying"} - {wished}
        return {to: route for to, route in movement.routes(self.scene, foe, paces).items() if to not in dying}

    def _hits(self, foe: Foe, stop: Square | None, hero: Hero) -> bool:
        reach = stats.foe_reach(foe)
        if stop is None or hero.at is None:
            return reach == 1 or not has(hero, CONCEALED)
        return grid.distance(stop, hero.at) <= (1 if has(hero, CONCEALED) else reach)

    def _appeal(self, foe: Foe, hero: Hero) -> tuple[int, ...]:
        """Lower is likelier. Nobody piles on a hero whom the others would already drop."""
        left = hero.hp - self.threatened[hero.id]
        if self.scene.board:
            return (left <= 0, abs(left))
        return (left <= 0, foe.engaged != hero.id, self.threatened[hero.id], hero.hp)

    def _remedies(self, foe: Foe, *, with_action: bool) -> tuple[str, ...]:
        """At most one that takes the Move, and one that takes an Action."""
        found: dict[bool, str] = {}
        for each in CATALOGUE.values():
            if isinstance(each, Action) and each.during and applies(self.scene, foe, each):
                wanted = each.cost.move or (with_action and each.cost.action)
                if wanted and not why_not(vet, self.scene, Act(by=foe.id, ability=each.key)):
                    found.setdefault(each.cost.move, each.key)
        return tuple(found.values())

    def _approach(
        self, foe: Foe, heroes: list[Hero], stops: dict[Square | None, int], *, fixed: bool
    ) -> Order:
        scene, start = self.scene, foe.at
        if fixed:
            foe.at = next(iter(stops))
            return Order(foe=foe.id, to=foe.at if foe.at != start else None)
        if (first := self._remedies(foe, with_action=True)) or start is None or not heroes:
            return Order(foe=foe.id, first=first)
        speed, paces = stats.speed(scene, foe).total, movement.paces_left(scene, foe)
        dashes = bool(speed and costs.actions_left(scene, foe))
        routes = self._routes(foe, paces + speed * dashes)
        best = min([start, *routes], key=lambda stop: min(self._walk(hero, stop) for hero in heroes))
        if best == start:
            return Order(foe=foe.id)
        foe.at = best
        return Order(foe=foe.id, first=("dash",) * (routes[best].cost > paces), to=best)

    def _walk(self, hero: Hero, stop: Square) -> int:
        """Paces from a square to a hero, round the walls."""
        assert hero.at
        if hero.id not in self._paths:
            self._paths[hero.id] = grid.routes(
                hero.at, grid.MAX_SIDE, lambda a, b: None if ground.barred(self.scene, a, b) else 1
            )
        route = self._paths[hero.id].get(stop)
        return route.cost if route else grid.MAX_SIDE + grid.distance(stop, hero.at)


def idle_foes(scene: Scene) -> list[Foe]:
    """Those whose turn is open, and who have no attack waiting for an answer."""
    return [f for f in yet_to_act(scene) if isinstance(f, Foe) and not costs.reserved(scene, f, "action")]


def propose(
    scene: Scene, wishes: Mapping[str, str] | None = None, squares: Mapping[str, Square] | None = None
) -> list[Order]:
    """An order for each foe. `wishes` and `squares` are the targets and moves that the Guide has changed."""
    planner = Planner(copy.deepcopy(scene))
    wishes, squares = wishes or {}, squares or {}
    return [
        planner.order(foe, wishes.get(foe.id, ""), squares.get(foe.id)) for foe in idle_foes(planner.scene)
    ]


class EnemyPhase(Command, frozen=True, kw_only=True):
    """All the moves come first, so that every Evasion sees the foes where they end up."""

    title = "Send the enemy phase"

    orders: tuple[Order, ...]
    stamp: str = ""

    def check(self, scene: Scene) -> None:
        must_be_running(scene)
        must_be_current(scene, self.stamp)
        idle, ordered = {foe.id for foe in idle_foes(scene)}, [order.foe for order in self.orders]
        require(ordered and len(set(ordered)) == len(ordered), "Give each foe one order.")
        require(set(ordered) <= idle, "Some of those foes have acted since. Look again.")

    def run(self, play: Play) -> None:
        play.tell("phase", "The foes make their move.")
        for order in self.orders:
            for key in order.first:
                play.follow(Act(by=order.foe, ability=key))
            if order.to:
                play.follow(Act(by=order.foe, ability="move", to=order.to))
        for order in self.orders:
            for target in order.targets:
                play.follow(Act(by=order.foe, ability="strike", target=target, end=True))
            if not order.targets:
                play.follow(EndTurn(by=order.foe))

"""Proposes the enemy phase, and sends it once the Guide is content.

A foe goes for the standing hero with the fewest HP that it can reach this turn, less what the foes before it
will deal; failing that it dashes toward the nearest, round walls and through shut doors.
With no map, foes keep their target or else spread out.
One that need not move spends its Move on shaking off a condition. Hidden foes hold still,
and so do unaware ones in the first round.
A foe uses at most one power a turn, where that is worth more than its attack: see `casting`.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from itertools import groupby
from operator import itemgetter

from msgspec import Struct, structs

from rules.core.refusal import require, why_not
from rules.easyplay.abilities.conditions import CONCEALED, PINNED, UNAWARE
from rules.easyplay.abilities.kinds import CATALOGUE, Action
from rules.easyplay.facts import FoesActed
from rules.easyplay.fight import costs, movement, space
from rules.easyplay.fight.acts import Act, applies, vet
from rules.easyplay.fight.turns import EndTurn, yet_to_act
from rules.easyplay.foes import powers
from rules.easyplay.foes.casting import NO_POWER, Cast, Caster, Pick
from rules.easyplay.heroes import stats
from rules.easyplay.state import Command, Figure, Foe, Hero, Play, Scene
from rules.fight import going, sightlines
from rules.fight.abilities import has
from rules.fight.managing import must_be_current, must_be_running
from rules.ground import grid
from rules.ground.grid import Route, Square

HOLD = "hold"


class Order(Struct, frozen=True, kw_only=True, omit_defaults=True):
    foe: str
    first: tuple[str, ...] = ()  # actions taken before it moves
    to: Square | None = None
    targets: tuple[str, ...] = ()
    cast: Cast | None = None


def remedies(figure: Figure) -> list[Action]:
    """The actions that end one of this figure's effects."""
    if not figure.effects:
        return []
    held = {effect.key for effect in figure.effects}
    return [each for each in _remedies() if each.during in held]


@cache
def _remedies() -> list[Action]:
    return [each for each in CATALOGUE.values() if isinstance(each, Action) and each.during]


def open_routes(
    scene: Scene, figure: Figure, paces: int, wished: Square | None = None
) -> dict[Square, Route]:
    """Nobody stops on a dying hero unless told to."""
    routes = movement.routes(scene, figure, paces)
    for hero in scene.fighters():
        if hero.status == "dying" and hero.at and hero.at != wished:
            routes.pop(hero.at, None)
    return routes


def door_to(scene: Scene, figure: Figure, paces: int, targets: Sequence[Square]) -> Route | None:
    """The walk that ends by opening the door on the first of `targets` to stand right behind one."""
    if not scene.the_place().doors:
        return None
    routes, held = movement.routes(scene, figure, paces, to_doors=True), going.held_against(scene, figure)
    return next((routes[target] for target in targets if target in routes and target in held), None)


def closest(
    scene: Scene, figure: Figure, stops: Iterable[Square], goals: Sequence[Square], reach: int
) -> Square:
    """As `going.closest`, for one whose attack has that reach."""

    def vantages(goal: Square) -> list[Square]:
        return space.vantages(scene, figure, grid.within(goal, reach), goal, reach)

    return going.closest(scene, figure, stops, goals, vantages)


def _caught_out(scene: Scene, foe: Foe) -> bool:
    """Nobody stays at their work through a whole fight."""
    return has(foe, UNAWARE) and scene.the_fight().round <= 1


@dataclass
class Planner:
    """Works on a copy of the scene, moving each foe as its order is settled."""

    scene: Scene
    ambush: bool = False
    threatened: defaultdict[str, int] = field(default_factory=lambda: defaultdict(int))
    tended: set[str] = field(default_factory=set)

    def order(self, foe: Foe, wish: str, wished_square: Square | None, power: str = "") -> Order:
        scene = self.scene
        if wish == HOLD or (not (wish or power or self.ambush) and (foe.hidden or _caught_out(scene, foe))):
            return Order(foe=foe.id)
        wished = wish in scene.party and scene.heroes[wish].in_play
        heroes = [scene.heroes[wish]] if wished else space.standing_heroes(scene)
        actions = costs.actions_left(scene, foe)
        fixed = bool(wished_square) and wished_square in (foe.at, *self._stops(foe, wished_square))
        shot = self._shot(foe, heroes, wished_square, fixed=fixed) if actions else None
        pick = None
        if foe.powers and actions and power != NO_POWER:
            caster = Caster(scene, foe, self.threatened, self.tended, heroes[0] if wished else None)
            pick = self._power(caster, heroes, wished_square if fixed else None, power, has_shot=bool(shot))
        if pick:
            stop, actions = pick.stop, actions - 1
            self._reckon(foe, pick)
        elif shot:
            stop = shot[1]
        else:
            return self._approach(foe, heroes, wished_square if fixed else None)
        moves = stop != foe.at
        if stop and moves:
            self._move(foe, stop, movement.paces_left(scene, foe))
        targets = []
        there = [each for each in heroes if self._hits(foe, foe.at, each)]
        for _ in range(actions if there else 0):
            hero = min(there, key=partial(self._appeal, foe)) if len(there) > 1 else there[0]
            self.threatened[hero.id] += stats.foe_damage(scene, foe).total
            targets.append(hero.id)
        first = () if moves else self._remedies(foe, with_action=False)
        cast = pick.cast if pick else None
        return Order(foe=foe.id, first=first, to=stop if moves else None, targets=tuple(targets), cast=cast)

    def _power(
        self, caster: Caster, heroes: list[Hero], fixed: Square | None, only: str, *, has_shot: bool
    ) -> Pick | None:
        """The power that beats a turn of plain attacks. One with two Actions would as soon attack too."""
        foe, actions = caster.foe, costs.actions_left(self.scene, caster.foe)
        routes = {} if fixed else self._stops(foe, None)
        stops = [fixed or foe.at, *sorted(routes, key=lambda stop: routes[stop].cost)]
        damage, goals = stats.foe_damage(self.scene, foe).total, [hero.at for hero in heroes if hero.at]
        pick, more = caster.best(stops, only), 0
        if has_shot and actions > 1:
            armed = [stop for stop in stops if any(self._hits(foe, stop, hero) for hero in heroes)]
            both = caster.best(armed, only)
            if both and pick and both.worth + damage >= pick.worth:
                pick, more = both, damage
        elif pick and pick.power.helps and not has_shot and foe.at and goals:
            onward = closest(self.scene, foe, filter(None, stops), goals, stats.foe_reach(foe))
            there = caster.best([onward], only) if onward in stops else None
            pick = there if there and there.worth >= pick.worth else pick
        return pick if pick and (only or pick.worth + more > damage * actions * has_shot) else None

    def _reckon(self, foe: Foe, pick: Pick) -> None:
        for figure in pick.reached:
            if pick.power.helps or pick.power.condition:
                self.tended.add(figure.id)
            self.threatened[figure.id] += powers.damage_of(self.scene, foe, pick.power)

    def _move(self, foe: Foe, to: Square, paces: int) -> None:
        """Those who come after it find the doors open."""
        scene = self.scene
        if scene.the_place().doors:
            route = movement.routes(scene, foe, paces, to_doors=True)[to]
            walk = going.foresee(scene, foe, route.squares, going.held_against(scene, foe))
            walk.open_doors(scene.the_place())
            to = walk.end
        foe.at = to

    def _paces(self, foe: Foe, wished: Square | None) -> int:
        return 0 if has(foe, PINNED) and not wished else movement.paces_left(self.scene, foe)

    def _stops(self, foe: Foe, wished: Square | None) -> dict[Square, Route]:
        return open_routes(self.scene, foe, self._paces(foe, wished), wished)

    def _shot(
        self, foe: Foe, heroes: list[Hero], wished: Square | None, *, fixed: bool
    ) -> tuple[Hero, Square | None] | None:
        """The likeliest hero that it can attack, and where to go for that: see `door_to` too."""
        here, stops = wished if fixed else foe.at, dict[Square, Route]()
        ranked = sorted([(self._appeal(foe, hero), place) for place, hero in enumerate(heroes)])
        for _, group in groupby(ranked, key=itemgetter(0)):
            alike = [heroes[place] for _, place in group]
            for hero in alike:
                if self._hits(foe, here, hero):
                    return hero, here
            if not (fixed or stops):
                stops = self._stops(foe, wished)
            shots = [
                (hero, stop)
                for hero in alike
                if hero.at
                for stop in space.vantages(self.scene, foe, stops, hero.at, self._reach(foe, hero))
            ]
            if shots:
                return min(shots, key=lambda shot: stops[shot[1]].cost)
            for hero in alike if here and not fixed else ():
                if hero.at and (route := door_to(self.scene, foe, self._paces(foe, wished), [hero.at])):
                    doorstep = (here, *route.squares)[-2]
                    if doorstep in (here, *stops):
                        return hero, hero.at
        return None

    def _reach(self, foe: Foe, hero: Hero) -> int:
        reach = stats.foe_reach(foe)
        return 1 if reach == 1 or has(hero, CONCEALED) else reach

    def _hits(self, foe: Foe, stop: Square | None, hero: Hero) -> bool:
        if stop is None or hero.at is None:
            return stats.foe_reach(foe) == 1 or not has(hero, CONCEALED)
        reach = self._reach(foe, hero)
        near = grid.distance(stop, hero.at) <= reach
        return near and sightlines.is_clear(self.scene.board, stop, hero.at, melee=reach == 1, foe=True)

    def _appeal(self, foe: Foe, hero: Hero) -> tuple[int, ...]:
        """Lower is likelier. Nobody piles on a hero whom the others would already drop."""
        left = hero.hp - self.threatened[hero.id]
        if self.scene.board:
            return (left <= 0, abs(left))
        return (left <= 0, foe.engaged != hero.id, self.threatened[hero.id], hero.hp)

    def _remedies(self, foe: Foe, *, with_action: bool) -> tuple[str, ...]:
        """At most one that takes the Move, and one that takes an Action."""
        found: dict[bool, str] = {}
        for each in remedies(foe):
            if applies(self.scene, foe, each):
                wanted = each.cost.move or (with_action and each.cost.action)
                if wanted and not why_not(vet, self.scene, Act(by=foe.id, ability=each.key)):
                    found.setdefault(each.cost.move, each.key)
        return tuple(found.values())

    def _approach(self, foe: Foe, heroes: list[Hero], fixed: Square | None) -> Order:
        scene, start = self.scene, foe.at
        if fixed:
            if fixed != start:
                self._move(foe, fixed, movement.paces_left(scene, foe))
            return Order(foe=foe.id, to=fixed if fixed != start else None)
        goals = [hero.at for hero in heroes if hero.at]
        if (first := self._remedies(foe, with_action=True)) or start is None or not goals:
            return Order(foe=foe.id, first=first)
        speed, paces = stats.speed(scene, foe).total, movement.paces_left(scene, foe)
        dashes = bool(speed and costs.actions_left(scene, foe))
        routes = open_routes(scene, foe, paces + speed * dashes)
        best = closest(scene, foe, routes, goals, stats.foe_reach(foe))
        if best == start and (route := door_to(scene, foe, paces + speed * dashes, goals)):
            best = route.squares[-1]
            routes = {best: route}
        if best == start:
            return Order(foe=foe.id)
        self._move(foe, best, paces + speed * (routes[best].cost > paces))
        return Order(foe=foe.id, first=("dash",) if routes[best].cost > paces else (), to=best)


def idle_foes(scene: Scene) -> list[Foe]:
    """Those whose turn is open, and who have no attack waiting for an answer."""
    return [f for f in yet_to_act(scene) if isinstance(f, Foe) and not costs.reserved(scene, f, "action")]


def _draft_of(scene: Scene) -> Scene:
    foes = {key: structs.replace(foe) for key, foe in scene.foes.items()}
    return replace(scene, foes=foes, place=scene.place and structs.replace(scene.place))


def propose(
    scene: Scene,
    wishes: Mapping[str, str] | None = None,
    squares: Mapping[str, Square] | None = None,
    wanted: Mapping[str, str] | None = None,
    *,
    ambush: bool = False,
) -> list[Order]:
    """An order for each foe. `wishes`, `squares` and `wanted` are the Guide's targets, moves and powers.

    In an `ambush`, the hidden and the unaware join in.
    """
    draft = _draft_of(scene)
    planner, wishes, squares, wanted = Planner(draft, ambush), wishes or {}, squares or {}, wanted or {}
    return [
        planner.order(foe, wishes.get(foe.id, ""), squares.get(foe.id), wanted.get(foe.id, ""))
        for foe in idle_foes(draft)
    ]


def next_order(scene: Scene) -> Order | None:
    """For foes that act one by one. The hidden strike at once; the unaware lose the first round."""
    if (foe := next(iter(idle_foes(scene)), None)) is None:
        return None
    draft = _draft_of(scene)
    return Planner(draft, not _caught_out(scene, foe)).order(draft.foes[foe.id], "", None)


class EnemyPhase(Command, frozen=True, kw_only=True):
    """All the moves come first, so that every Evasion sees the foes where they end up.

    Powers that help come before the attacks, and those that harm, and so may push, after them.
    """

    title = "Send the enemy phase"

    orders: tuple[Order, ...]
    stamp: str = ""
    quietly: bool = False  # it is only a part of the phase

    def check(self, scene: Scene) -> None:
        must_be_running(scene)
        must_be_current(scene, self.stamp)
        idle, ordered = {foe.id for foe in idle_foes(scene)}, [order.foe for order in self.orders]
        require(ordered and len(set(ordered)) == len(ordered), "Give each foe one order.")
        require(set(ordered) <= idle, "Some of those foes have acted since. Look again.")

    def run(self, play: Play) -> None:
        if not self.quietly:
            unseen = all(play.scene.foe(order.foe).hidden for order in self.orders)
            play.tell(FoesActed("sent", secret=unseen))
        for order in self.orders:
            dashes = bool(order.to) and order.first == ("dash",)
            for key in () if dashes else order.first:
                play.follow(Act(by=order.foe, ability=key))
            if order.to:
                play.follow(Act(by=order.foe, ability="dash" if dashes else "move", to=order.to))
        self._cast(play, helps=True)
        for order in self.orders:
            for target in order.targets:
                play.follow(Act(by=order.foe, ability="strike", target=target, end=True))
            if not (order.targets or order.cast):
                play.follow(EndTurn(by=order.foe))
        self._cast(play, helps=False)

    def _cast(self, play: Play, *, helps: bool) -> None:
        for order in self.orders:
            if cast := order.cast:
                foe = play.scene.foe(order.foe)
                power = powers.keyed(foe, "action").get(cast.ability)
                if power and power.helps == helps:
                    # It gives up an Action that it has no use for, so that its turn ends with the last.
                    foe.turn.actions = min(foe.turn.actions, len(order.targets) + 1)
                    play.follow(Act(by=foe.id, end=True, **structs.asdict(cast)))

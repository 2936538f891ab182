"""The proposed enemy phase, as the Guide reads and changes it."""

from collections import Counter

import msgspec

from rules.core.commands import Given
from rules.easyplay.abilities.kinds import CATALOGUE
from rules.easyplay.fight import space
from rules.easyplay.fight.aiming import catchable
from rules.easyplay.foes import powers, tactics
from rules.easyplay.state import Figure, Scene
from rules.fight.going import held_against
from rules.fight.sightlines import covered
from rules.forecast.dryrun import DryRun
from rules.ground.grid import Square, parse_square, square_name
from rules.text.words import count, listed
from rules.views.things import Named, View, named


class OrderView(View, frozen=True):
    order: tactics.Order
    foe: Named
    steps: str
    targets: str
    wish: str
    problem: str
    cast: str  # the power that it uses, and on whom
    powers: list[tuple[str, str]]  # the key and name of each that it could use
    wanted: str
    area: list[Square]
    aims: list[Square | None]


class Stake(View, frozen=True):
    name: str
    hp: int
    damage: int
    status: str  # that it would leave the hero in


class Proposal(View, frozen=True):
    orders: list[OrderView]
    stakes: list[Stake]

    @property
    def json(self) -> str:
        return msgspec.json.encode([view.order for view in self.orders]).decode()

    @property
    def summary(self) -> str:
        attacks = sum(len(view.order.targets) for view in self.orders)
        casts = sum(bool(view.order.cast) for view in self.orders)
        counts = [count(number, noun) for number, noun in ((attacks, "attack"), (casts, "power")) if number]
        return listed(counts) or "nobody attacks"


def _aimed(scene: Scene, order: tactics.Order) -> tuple[list[Square], list[Figure]]:
    """The squares that its power would cover, and those whom it would reach."""
    if (cast := order.cast) is None:
        return [], []
    foe = scene.foe(order.foe)
    area, centre = powers.actions(scene, foe)[cast.ability].area, cast.to or order.to or foe.at
    if not (area and centre):
        return [], [scene.figure(each) for each in (cast.target, *cast.picked) if each]
    caught = space.caught(scene, centre, area.radius) if area.catches == "heroes" else []
    return covered(scene.board, centre, area.radius), [each for each in caught if catchable(area, each)]


def _view(scene: Scene, order: tactics.Order, wish: str, square: Square | None, wanted: str) -> OrderView:
    foe, problem = scene.foe(order.foe), ""
    steps = [CATALOGUE[key].name for key in order.first]
    if order.to:
        knocks = order.to in held_against(scene, foe)
        steps.append(f"{'opens the door ' if knocks else ''}to {square_name(order.to)}")
    own = powers.keyed(foe, "action")
    ready = {key: power.name for key, power in own.items() if not powers.unready(scene, foe, power)}
    area, reached = _aimed(scene, order)
    if square and square != (order.to or foe.at):
        problem = f"Cannot stop on {square_name(square)}."
    elif wanted in ready and not order.cast and wish != tactics.HOLD:
        problem = f"{ready[wanted]} would reach nobody."
    elif wish in scene.heroes and wish not in (*order.targets, *(each.id for each in reached)):
        problem = f"Cannot reach {scene.heroes[wish].name}."
    struck = [scene.hero(target) for target in order.targets]
    others = [each for each in reached if each is not foe]
    cast = own[order.cast.ability].name if order.cast else ""
    return OrderView(
        order,
        named(foe),
        ", ".join(steps),
        listed(hero.name for hero in struck),
        wish,
        problem,
        cast=f"{cast} on {listed(each.name for each in others)}" if others else cast,
        powers=list(ready.items()),
        wanted=wanted,
        area=area,
        aims=[each.at for each in (*struck, *others)],
    )


def _stakes(scene: Scene, orders: tuple[tactics.Order, ...]) -> list[Stake]:
    """What the phase would cost each hero who is attacked, if every die showed 1."""
    trial = DryRun(scene, face=1)
    trial.run(tactics.EnemyPhase(orders=orders))
    damage: Counter[str | None] = Counter()
    for fact in trial.facts:
        if fact.kind == "damage" and fact.number:
            damage[fact.whom.id] += fact.number.total
    struck = [target for order in orders for target in order.targets]
    struck += [each.id for order in orders for each in _aimed(scene, order)[1] if each.id in scene.heroes]
    attacked = map(scene.hero, dict.fromkeys(struck))
    return [Stake(hero.name, hero.hp, damage[hero.id], trial.scene.hero(hero.id).status) for hero in attacked]


def propose(scene: Scene, draft: Given) -> Proposal:
    wishes = {foe: str(draft.get(f"t_{foe}", "")) for foe in scene.foes}
    squares = {foe: square for foe in scene.foes if (square := parse_square(draft.get(f"m_{foe}")))}
    wanted = {foe: str(draft.get(f"p_{foe}", "")) for foe in scene.foes}
    orders = tuple(tactics.propose(scene, wishes, squares, wanted))
    views = [
        _view(scene, order, wishes[order.foe], squares.get(order.foe), wanted[order.foe]) for order in orders
    ]
    return Proposal(views, _stakes(scene, orders))

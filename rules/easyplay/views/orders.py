"""The proposed enemy phase, as the Guide reads and changes it."""

from collections import Counter

import msgspec

from rules.core.commands import Given
from rules.core.dryrun import DryRun
from rules.easyplay.abilities.kinds import CATALOGUE
from rules.easyplay.foes import tactics
from rules.easyplay.state import Scene
from rules.fight.going import held_against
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
        return count(attacks, "attack") if attacks else "nobody attacks"


def _view(scene: Scene, order: tactics.Order, wish: str, square: Square | None) -> OrderView:
    foe, problem = scene.foe(order.foe), ""
    steps = [CATALOGUE[key].name for key in order.first]
    if order.to:
        knocks = order.to in held_against(scene, foe)
        steps.append(f"{'opens the door ' if knocks else ''}to {square_name(order.to)}")
    if square and square != (order.to or foe.at):
        problem = f"Cannot stop on {square_name(square)}."
    elif wish in scene.heroes and wish not in order.targets:
        problem = f"Cannot reach {scene.heroes[wish].name}."
    targets = listed(scene.hero(target).name for target in order.targets)
    return OrderView(order, named(foe), ", ".join(steps), targets, wish, problem)


def _stakes(scene: Scene, orders: tuple[tactics.Order, ...]) -> list[Stake]:
    """What the phase would cost each hero who is attacked, if every die showed 1."""
    trial = DryRun(scene, face=1)
    trial.run(tactics.EnemyPhase(orders=orders))
    damage: Counter[str | None] = Counter()
    for fact in trial.facts:
        if fact.kind == "damage" and fact.number:
            damage[fact.whom.id] += fact.number.total
    attacked = map(scene.hero, dict.fromkeys(target for order in orders for target in order.targets))
    return [Stake(hero.name, hero.hp, damage[hero.id], trial.scene.hero(hero.id).status) for hero in attacked]


def propose(scene: Scene, draft: Given) -> Proposal:
    wishes = {foe: str(draft.get(f"t_{foe}", "")) for foe in scene.foes}
    squares = {foe: square for foe in scene.foes if (square := parse_square(draft.get(f"m_{foe}")))}
    orders = tuple(tactics.propose(scene, wishes, squares))
    views = [_view(scene, order, wishes[order.foe], squares.get(order.foe)) for order in orders]
    return Proposal(views, _stakes(scene, orders))

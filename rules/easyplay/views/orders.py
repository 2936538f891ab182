"""The proposed enemy phase, as the Guide reads and changes it."""

from collections import Counter
from dataclasses import dataclass

import msgspec

from rules.core.commands import Given
from rules.core.dryrun import DryRun
from rules.easyplay.abilities.kinds import CATALOGUE
from rules.easyplay.foes import tactics
from rules.easyplay.state import Foe, Hero, Scene
from rules.ground.grid import Square, parse_square, square_name
from rules.text.words import count, listed


@dataclass
class OrderView:
    order: tactics.Order
    foe: Foe
    steps: str
    targets: str
    wish: str
    problem: str


@dataclass
class Stake:
    hero: Hero
    damage: int
    status: str  # that it would leave the hero in


def _view(scene: Scene, order: tactics.Order, wish: str, square: Square | None) -> OrderView:
    foe, problem = scene.foe(order.foe), ""
    steps = [CATALOGUE[key].name for key in order.first]
    if order.to:
        steps.append(f"to {square_name(order.to)}")
    if square and square != (order.to or foe.at):
        problem = f"Cannot stop on {square_name(square)}."
    elif wish in scene.heroes and wish not in order.targets:
        problem = f"Cannot reach {scene.heroes[wish].name}."
    targets = listed(scene.hero(target).name for target in order.targets)
    return OrderView(order, foe, ", ".join(steps), targets, wish, problem)


class Proposal:
    def __init__(self, scene: Scene, draft: Given) -> None:
        self.scene = scene
        wishes = {foe: str(draft.get(f"t_{foe}", "")) for foe in scene.foes}
        squares = {foe: square for foe in scene.foes if (square := parse_square(draft.get(f"m_{foe}")))}
        self.orders = [
            _view(scene, order, wishes[order.foe], squares.get(order.foe))
            for order in tactics.propose(scene, wishes, squares)
        ]

    @property
    def json(self) -> str:
        return msgspec.json.encode([view.order for view in self.orders]).decode()

    @property
    def summary(self) -> str:
        attacks = sum(len(view.order.targets) for view in self.orders)
        return count(attacks, "attack") if attacks else "nobody attacks"

    @property
    def stakes(self) -> list[Stake]:
        """What the phase would cost each hero who is attacked, if every die showed 1."""
        orders, trial = tuple(view.order for view in self.orders), DryRun(self.scene, face=1)
        for step in trial.run(tactics.EnemyPhase(orders=orders)):
            trial.run(step)
        damage: Counter[str | None] = Counter()
        for event in trial.events:
            if event.kind == "damage" and event.number:
                damage[event.whom] += event.number.total
        attacked = dict.fromkeys(target for order in orders for target in order.targets)
        return [Stake(self.scene.hero(key), damage[key], trial.scene.hero(key).status) for key in attacked]

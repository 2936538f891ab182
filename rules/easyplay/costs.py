"""Paying for things: pool points, the Action, the Move, free actions and consumables."""

from collections import Counter

from rules.easyplay.abilities import Cost
from rules.easyplay.state import POOLS, Figure, Hero, Play, Pool, Scene
from rules.refusal import require

Bill = Counter[str]
ITEM = "item/"
FREEBIE = "free/"
SWAP = "weapon swap"


def bill_of(cost: Cost) -> Bill:
    bill = Counter({"action": int(cost.action), "move": int(cost.move)})
    if cost.pool:
        bill[cost.pool] = cost.points
    if cost.once_a_turn:
        bill[FREEBIE + cost.once_a_turn] = 1
    return +bill


def reserved(scene: Scene, figure: Figure, resource: str) -> int:
    return scene.reserved.get(f"{figure.id}/{resource}", 0)


def points_left(scene: Scene, hero: Hero, pool: Pool) -> int:
    return max(0, hero.points(pool) - reserved(scene, hero, pool))


def actions_left(scene: Scene, figure: Figure) -> int:
    return max(0, figure.turn.actions - reserved(scene, figure, "action"))


def move_unspent(scene: Scene, figure: Figure) -> bool:
    return not (figure.turn.move_spent or figure.turn.walked or reserved(scene, figure, "move"))


def afford(scene: Scene, figure: Figure, bill: Bill) -> None:
    """Outside a fight, time is free."""
    if scene.in_fight(figure):
        require(bill["action"] <= actions_left(scene, figure), f"{figure.name} has no Action left this turn.")
        require(
            bill["move"] <= move_unspent(scene, figure),
            f"That takes a whole Move, and {figure.name} has none.",
        )
    for resource in bill:
        held = reserved(scene, figure, resource)
        if resource.startswith(FREEBIE) and scene.in_fight(figure):
            name = resource.removeprefix(FREEBIE)
            require(name not in figure.turn.freebies and not held, f"Only one free {name} a turn.")
        require(not (resource.startswith(ITEM) and held), "That item is already being used.")
    if isinstance(figure, Hero):
        for pool, name in POOLS.items():
            left = points_left(scene, figure, pool)
            require(bill[pool] <= left, f"That costs {bill[pool]} {name}, and {figure.name} has {left}.")


def pay(play: Play, figure: Figure, bill: Bill) -> None:
    """Never refuses: if the Guide has taken points away meanwhile, the command still finishes."""
    play.paid.update({f"{figure.id}/{resource}": amount for resource, amount in bill.items()})
    if play.scene.in_fight(figure):
        turn = figure.turn
        turn.actions = max(0, turn.actions - bill["action"])
        turn.move_spent |= bool(bill["move"])
        turn.freebies += [each.removeprefix(FREEBIE) for each in bill if each.startswith(FREEBIE)]
    if isinstance(figure, Hero):
        for pool in POOLS:
            setattr(figure, pool, max(0, figure.points(pool) - bill[pool]))
        figure.items = [item for item in figure.items if not bill[ITEM + item.id]]


def points_text(bill: Bill) -> str:
    return " + ".join(f"{bill[pool]} {name}" for pool, name in POOLS.items() if bill[pool])

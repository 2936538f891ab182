"""Paying for things: pool points, the Action, the Move, free actions and consumables."""

from rules.core.refusal import Refusal, require
from rules.easyplay.abilities.kinds import Cost
from rules.easyplay.state import POOLS, Figure, Hero, Play, Scene

Bill = dict[str, int]  # by resource; none is 0
ITEM = "item/"
FREEBIE = "free/"
SWAP = "weapon swap"


def bill_of(*costs: Cost) -> Bill:
    bill: Bill = {}
    for cost in costs:
        if cost.action:
            bill["action"] = bill.get("action", 0) + 1
        if cost.move:
            bill["move"] = bill.get("move", 0) + 1
        if cost.pool and cost.points:
            bill[cost.pool] = bill.get(cost.pool, 0) + cost.points
        if cost.once_a_turn:
            bill[FREEBIE + cost.once_a_turn] = 1
    return bill


def reserved(scene: Scene, figure: Figure, resource: str) -> int:
    return scene.reserved.get(f"{figure.id}/{resource}", 0) if scene.reserved else 0


def actions_left(scene: Scene, figure: Figure) -> int:
    return max(0, figure.turn.actions - reserved(scene, figure, "action"))


def move_unspent(scene: Scene, figure: Figure) -> bool:
    return not (figure.turn.move_spent or figure.turn.walked or reserved(scene, figure, "move"))


def afford(scene: Scene, figure: Figure, bill: Bill) -> None:
    """Outside a fight, time is free."""
    timed = scene.in_fight(figure)
    if timed and "action" in bill and bill["action"] > actions_left(scene, figure):
        raise Refusal(f"{figure.name} has no Action left this turn.", code="cannot-afford")
    if timed and "move" in bill and bill["move"] > move_unspent(scene, figure):
        raise Refusal(f"That takes a whole Move, and {figure.name} has none.", code="cannot-afford")
    for resource in bill:
        if "/" not in resource:
            continue
        if resource.startswith(ITEM):
            require(not reserved(scene, figure, resource), "That item is already being used.")
        elif timed:
            name = resource.removeprefix(FREEBIE)
            taken = name in figure.turn.freebies or reserved(scene, figure, resource)
            require(not taken, f"Only one free {name} a turn.")
    for pool in POOLS:
        if pool in bill and isinstance(figure, Hero):
            left = max(0, figure.points(pool) - reserved(scene, figure, pool))
            if bill[pool] > left:
                reason = f"That costs {bill[pool]} {POOLS[pool]}, and {figure.name} has {left}."
                raise Refusal(reason, code="cannot-afford")


def pay(play: Play, figure: Figure, bill: Bill) -> None:
    """Never refuses: if the Guide has taken points away meanwhile, the command still finishes."""
    turn = figure.turn
    for resource, amount in bill.items():
        play.paid[f"{figure.id}/{resource}"] += amount
        if resource in POOLS:
            setattr(figure, resource, max(0, getattr(figure, resource) - amount))
        elif isinstance(figure, Hero) and resource.startswith(ITEM):
            figure.items = [item for item in figure.items if ITEM + item.id != resource]
        elif not play.scene.in_fight(figure):
            continue
        elif resource == "action":
            turn.actions = max(0, turn.actions - amount)
        elif resource == "move":
            turn.move_spent = True
        else:
            turn.freebies = [*turn.freebies, resource.removeprefix(FREEBIE)]


def points_text(bill: Bill) -> str:
    return " + ".join([f"{bill[pool]} {name}" for pool, name in POOLS.items() if pool in bill])

"""What the dock of a Quickstart fight leads to, as whole commands."""

from collections.abc import Iterator

from msgspec import structs

from rules.core.commands import Given, Sender
from rules.fight import going
from rules.ground.grid import distance
from rules.quickstart.fight.position import opposed
from rules.quickstart.fight.turns import EndTurn
from rules.quickstart.state import Figure, Scene
from rules.quickstart.views.picking import Picking
from rules.quickstart.views.plan import Plan
from rules.views.picks import Ready, completions


def _approach(scene: Scene, actor: Figure, move: Ready, enemy: Figure) -> Iterator[Ready]:
    if enemy.at and (best := going.closest(scene, actor, move.squares, [enemy.at])) != actor.at:
        yield Ready("approach", f"{move.label} towards {enemy.name}", structs.replace(move.command, to=best))


def ready(scene: Scene, sender: Sender, draft: Given) -> Iterator[Ready]:
    picking = Picking(scene, sender, draft)
    if (actor := picking.actor) is None:
        return

    def plan_of(picks: Given) -> Plan | None:
        return Picking(scene, sender, {"by": actor.id, **picks}).plan

    walk = picking.walk
    moves = list(completions(plan_of, {"ability": walk.act.ability}, "move")) if walk else []
    if picking.acting:
        yield from completions(plan_of, {"ability": "attack"}, "attack")
    if moves and (start := actor.at):
        enemies = (each for each in scene.combatants() if each.up and opposed(each, actor))
        for enemy in sorted(enemies, key=lambda each: distance(start, each.at or start)):
            yield from _approach(scene, actor, moves[0], enemy)
    for button in (*picking.groups["special"], *picking.groups["plain"], *picking.any_time):
        yield from completions(plan_of, {"ability": button.key}, "ability")
    yield from moves
    if picking.acting:
        yield Ready("end", "End turn", EndTurn(by=actor.id))

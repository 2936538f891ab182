"""What the dock of an Easy Play fight leads to, as whole commands."""

from collections.abc import Iterator

from rules.core.commands import Given, Sender
from rules.easyplay.fight.turns import EndTurn, NextPhase
from rules.easyplay.state import Scene
from rules.easyplay.views.picking import Picking
from rules.easyplay.views.plan import Plan
from rules.views.picks import Ready, completions


def ready(scene: Scene, sender: Sender, draft: Given) -> Iterator[Ready]:
    picking = Picking(scene, sender, draft)
    if (actor := picking.actor) and picking.acting:

        def plan_of(picks: Given) -> Plan | None:
            return Picking(scene, sender, {"by": actor.id, **picks}).plan

        yield from completions(plan_of, {"ability": picking.attack}, "attack")
        targets = picking.plan.targets if picking.plan else []
        for each in sorted(targets, key=lambda each: (not each.paces_away, each.paces_away)):
            aimed = plan_of({"target": each.figure.id})
            if aimed and (way := aimed.approach) and way.ready:
                yield Ready("approach", f"{way.name} towards {each.figure.name}", way.act)
        for button in (each for each in picking.buttons if not each.why_not):
            yield from completions(plan_of, {"ability": button.key}, "ability")
        yield from completions(plan_of, {"ability": "move"}, "move")
        yield Ready("end", "End turn", EndTurn(by=actor.id))
    if sender.guide:
        yield Ready("guide", NextPhase.title, NextPhase())

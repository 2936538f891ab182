"""What a tap on a token or a square means, given what the viewer has picked so far."""

from rules.core.commands import Given, Sender
from rules.core.questions import Marking
from rules.easyplay.fight.acts import Act
from rules.easyplay.state import Figure, Foe, Scene
from rules.easyplay.views.picking import Picking
from rules.easyplay.views.plan import Plan
from rules.ground.grid import square_text
from rules.views.picking import Draft, read_tap


def tap(scene: Scene, sender: Sender, given: Given, marking: Marking | None) -> Draft:
    draft, figure, square = read_tap(scene, given)
    draft.pop("far", None)
    picking = Picking(scene, sender, draft, marking)
    if square and marking:
        marked = [each for each in picking.marked if each != square]
        if square not in picking.marked:
            marked.append(square)
        return draft | {"mark": [square_text(each) for each in marked[-marking.most :]]}
    if square and picking.plan and not picking.plan.walks and square in picking.plan.squares:
        return draft | {"to": square_text(square)}
    if figure:
        return _tap_figure(picking, draft, figure)
    if square and picking.actor and picking.mode == "orders":
        reachable = square in picking.squares
        return draft | ({f"m_{picking.actor.id}": square_text(square)} if reachable else {"far": "1"})
    if square and picking.actor and picking.walk:
        dash = Plan(scene, Act(by=picking.actor.id, ability="dash", to=square))
        ability = "dash" if dash.vetted and square not in picking.walk.squares else "move"
        return {"by": picking.actor.id, "ability": ability, "to": square_text(square)}
    return draft


def _tap_figure(picking: Picking, draft: Draft, figure: Figure) -> Draft:
    actor, plan = picking.actor, picking.plan
    if picking.mode == "orders" and isinstance(actor, Foe) and not isinstance(figure, Foe):
        return draft | {f"t_{actor.id}": figure.id}
    if picking.mode:
        return draft | {"by": figure.id}
    if plan and actor:
        kept = {name: value for name, value in draft.items() if name in ("ability", "weapon", "edge")}
        if caught := next((each for each in plan.pickable if each.figure.id == figure.id), None):
            return draft | {"picked": list(caught.picked)}
        if any(each.figure.id == figure.id for each in plan.seconds):
            return draft | {"second": figure.id}
        if any(each.figure.id == figure.id for each in plan.targets):
            return kept | {"by": actor.id, "target": figure.id}
        if plan.walks and type(figure) is not type(actor):
            return {"by": actor.id, "target": figure.id}
    return picking.pick(figure)

"""What a tap on the map, or on a name in a list, means."""

from rules.core.commands import Given, Sender
from rules.core.questions import Marking
from rules.ground.grid import square_text
from rules.quickstart.fight.acts import Act
from rules.quickstart.state import Hero, Scene
from rules.quickstart.views.picking import Picking
from rules.quickstart.views.plan import Plan
from rules.views.picking import Draft, read_tap


def tap(scene: Scene, sender: Sender, given: Given, marking: Marking | None) -> Draft:
    draft, figure, square = read_tap(scene, given)
    picking = Picking(scene, sender, draft)
    actor, plan = picking.actor, picking.plan
    if figure and picking.mode:
        return draft | {"by": figure.id}
    if figure and "pick" in given and sender.guide and isinstance(actor, Hero) and not picking.drafting:
        return picking.pick(figure)  # while a player acts, the Guide goes to the lists to look and to correct
    if figure and plan and actor:
        if caught := next((each for each in plan.pickable if each.figure.id == figure.id), None):
            return draft | {"picked": list(caught.picked)}
        if any(each.figure.id == figure.id for each in plan.seconds):
            return draft | {"second": figure.id}
        if any(each.figure.id == figure.id for each in plan.targets):
            return {"by": actor.id, "ability": plan.action.key, "target": figure.id}
        if plan.action.goes and type(figure) is not type(actor):
            return {"by": actor.id, "target": figure.id}
    if figure:
        return picking.pick(figure)
    if square and actor and plan and plan.action.goes and plan.action.key != "move":
        return draft | {"to": square_text(square)}
    if square and actor and picking.walk:
        # A tap beside oneself is a step, which is never worse; one past a move's reach is a sprint.
        trials = (Plan(scene, Act(by=actor.id, ability=key, to=square)) for key in ("step", "move", "sprint"))
        ability = next((each.action.key for each in trials if each.vetted), picking.walk.action.key)
        return {"by": actor.id, "ability": ability, "to": square_text(square)}
    return draft

"""The actions that a figure is offered, each with its cost or the reason that it cannot be taken."""

from collections.abc import Container

from rules.quickstart.abilities.kinds import CATALOGUE, COSTS, Action
from rules.quickstart.fight.acts import Act
from rules.quickstart.fight.limits import uses_left
from rules.quickstart.fight.vetting import applies
from rules.quickstart.foes.tactics import prefers_melee
from rules.quickstart.state import Figure, Scene
from rules.quickstart.views.plan import plan_for
from rules.views.picks import Button


def _button(scene: Scene, actor: Figure, action: Action) -> Button:
    plan = plan_for(scene, Act(by=actor.id, ability=action.key))
    reason = plan.why_not
    if plan.missing == "target" and all(trial.why_not for _, trial in plan.trials()):
        reason = next((trial.why_not for _, trial in plan.trials()), "There is nobody to use it on.")
    signature = (action.owner and not action.seldom) or (action.rushes and prefers_melee(scene, actor))
    group = "barred" if reason else "special" if signature else "plain"
    time = COSTS[action.cost] if scene.in_fight(actor) and action.cost != "free" else ""
    cost = " · ".join(filter(None, [time, action.brief or uses_left(actor, action.key, action.limit)]))
    return Button(action.key, action.short or action.name, action.text, cost or "Free", reason, group)


def buttons(scene: Scene, actor: Figure, leave_out: Container[str] = ()) -> list[Button]:
    return [
        _button(scene, actor, action)
        for action in CATALOGUE.values()
        if isinstance(action, Action) and action.key not in leave_out and applies(scene, actor, action)
    ]

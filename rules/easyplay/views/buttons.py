"""A button for each thing that someone might do now, sorted by how much it matters."""

from rules.easyplay.abilities.kinds import actions_of
from rules.easyplay.fight.acts import Act, applies
from rules.easyplay.foes import powers
from rules.easyplay.heroes import stats
from rules.easyplay.state import Figure, Scene
from rules.easyplay.views.plan import Plan
from rules.easyplay.views.targets import why_no_target
from rules.views.picks import Button


def buttons(scene: Scene, actor: Figure, leave_out: tuple[str, ...] = ()) -> list[Button]:
    found = []
    for action in (*powers.actions(scene, actor).values(), *actions_of(actor)):
        if action.key not in leave_out and applies(scene, actor, action):
            plan = Plan(scene, Act(by=actor.id, ability=action.key))
            reason = why_no_target(plan) if plan.missing == "target" else plan.why_not
            urgent = bool(action.during or (action.shown and action.when == "any"))
            urgent |= action.key == "healing-salve" and 2 * actor.hp <= stats.max_hp(actor).total
            special = not action.manoeuvre or action.homebrew or action.shown or action.map is False
            group = "barred" if reason else "urgent" if urgent else "special" if special else "plain"
            found.append(Button(action.key, plan.name, action.text, plan.cost, reason, group))
    return found

"""Whom an action can be aimed at, in reach or beyond it."""

from collections.abc import Iterator

from rules.easyplay.fight.aiming import catchable, is_aimed_at
from rules.easyplay.heroes import stats
from rules.easyplay.state import Figure
from rules.easyplay.views.approach import way_into_reach
from rules.easyplay.views.trial import Trial
from rules.easyplay.views.weapons import best_armed
from rules.ground import grid, positions
from rules.views.picks import Candidate, toggled
from rules.views.things import named


def _others(trial: Trial) -> list[Figure]:
    scene = trial.scene
    everyone = scene.combatants() if scene.in_fight(trial.actor) else scene.heroes.values()
    return [figure for figure in everyone if figure.in_play and not figure.secret]


def candidates(trial: Trial, field: str) -> Iterator[Candidate]:
    """For its `target`, or its `second`."""
    if (aim := trial.action.aim) is None:
        return
    blank = {"second": None, "to": None, "choice": "", "use": ()} if field == "target" else {}
    mine = getattr(trial.act, field) or (trial.actor.id if aim.who == "friend" else None)
    for figure in _others(trial):
        if is_aimed_at(trial.actor, aim, figure) and (field == "target" or figure.id != trial.act.target):
            aimed, on = best_armed(trial.but(**blank, **{field: figure.id})), figure.id == mine
            futile = (not aimed.why_not or bool(aimed.short)) and not aimed.helps
            way = None if futile else way_into_reach(aimed)
            yield Candidate(
                named(figure), aimed.why_not, aimed.chance, on, (), futile, way.cost if way else 0
            )


def why_no_target(trial: Trial) -> str:
    """Empty as soon as one is found, in reach or a walk away."""
    reasons = []
    for each in candidates(trial, "target"):
        if each.paces_away or not (each.why_not or each.futile):
            return ""
        reasons.append(each.why_not)
    return (reasons[0] if len(reasons) == 1 else "") or "Nobody suitable is in reach."


def to_close_in_on(trial: Trial, targets: list[Candidate]) -> Figure | None:
    """The nearest, unless the actor is held fast."""
    if not (start := trial.actor.at) or stats.speed(trial.scene, trial.actor).total <= 0:
        return None
    squares = {each.figure.at: each.figure.id for each in targets if each.figure.at}
    nearest = min(squares, key=lambda at: grid.distance(start, at), default=None)
    return trial.scene.figure(squares[nearest]) if nearest else None


def catchables(trial: Trial) -> list[Candidate]:
    """With no map, those that can be said to be caught."""
    action, picked = trial.action, trial.act.picked
    if positions.mapped(trial.scene, trial.actor) or not (action.area or action.picks_foes):
        return []
    able = [figure for figure in _others(trial) if catchable(action.area, figure)]
    return [Candidate(named(f), "", on=f.id in picked, picked=toggled(picked, f.id)) for f in able]

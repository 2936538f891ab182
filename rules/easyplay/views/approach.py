"""Getting to someone who is out of reach or of sight, so that nobody has to count squares."""

from collections.abc import Iterator

from rules.core.refusal import why_not
from rules.easyplay.fight import movement, space
from rules.easyplay.fight.acts import Act, usable_weapons, vet
from rules.easyplay.foes import tactics
from rules.easyplay.heroes.gear import weapon_of
from rules.easyplay.state import Hero
from rules.easyplay.views.trial import Trial
from rules.ground.grid import Route


def _reaches(trial: Trial) -> Iterator[int]:
    yield trial.short
    if isinstance(hero := trial.actor, Hero) and not trial.act.weapon:
        for item in usable_weapons(hero, trial.action):
            if weapon_of(hero, item).reach > trial.short and (reach := trial.but(weapon=item.id).short):
                yield reach


def way_into_reach(trial: Trial) -> Route | None:
    """The shortest walk, clear of hazards if any is: for the weapon in hand, or else for a longer one."""
    if not (trial.short and (target := trial.target)) or trial.action.cost.move:
        return None
    scene, actor, board = trial.scene, trial.actor, trial.scene.board
    assert board
    assert target.at
    paces = movement.paces_left(scene, actor)
    routes = tactics.open_routes(scene, actor, paces)
    for reach in _reaches(trial):
        if ways := [routes[stop] for stop in space.vantages(scene, actor, routes, target.at, reach)]:
            return min(ways, key=lambda way: (any(board.tile(at).hazard for at in way.squares), way.cost))
    return tactics.door_to(scene, actor, paces, [target.at])


def closing_in(trial: Trial) -> Act | None:
    """The Move or Dash that ends nearest to a target which no walk brings within reach."""
    scene, actor, target, reach = trial.scene, trial.actor, trial.target, trial.short
    if not (reach and target):
        return None
    assert actor.at
    assert target.at
    dashing = not why_not(vet, scene, Act(by=actor.id, ability="dash"))
    routes = tactics.open_routes(scene, actor, movement.paces_left(scene, actor, dashing=dashing))
    best = tactics.closest(
        scene, actor, sorted(routes, key=lambda stop: routes[stop].cost), [target.at], reach
    )
    if best == actor.at:
        return None
    walked = routes[best].cost <= movement.paces_left(scene, actor)
    return Act(by=actor.id, ability="move" if walked else "dash", to=best)

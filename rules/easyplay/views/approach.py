"""Getting to someone who is out of reach or of sight, so that nobody has to count squares."""

from collections.abc import Iterable

from rules.core.refusal import why_not
from rules.easyplay.fight import movement, space
from rules.easyplay.fight.acts import Act, vet
from rules.easyplay.foes import tactics
from rules.easyplay.state import Figure, Scene
from rules.ground.grid import Route


def way_to(scene: Scene, actor: Figure, target: Figure, reaches: Iterable[int]) -> Route | None:
    """The shortest walk into the first of those reaches that can be met, clear of hazards if any is."""
    board = scene.board
    assert board
    assert target.at
    paces = movement.paces_left(scene, actor)
    routes = tactics.open_routes(scene, actor, paces)
    for reach in reaches:
        if ways := [routes[stop] for stop in space.vantages(scene, actor, routes, target.at, reach)]:
            return min(ways, key=lambda way: (any(board.tile(at).hazard for at in way.squares), way.cost))
    return tactics.door_to(scene, actor, paces, [target.at])


def closing_in(scene: Scene, actor: Figure, target: Figure, reach: int) -> Act | None:
    """The Move or Dash that ends nearest to a target which no walk brings within reach."""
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

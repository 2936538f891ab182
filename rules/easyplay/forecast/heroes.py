"""A hero's turn, as commands."""

from collections.abc import Iterator

from rules.core.commands import AnyCommand
from rules.core.refusal import why_not
from rules.easyplay.fight import costs, space
from rules.easyplay.fight.acts import Act, vet
from rules.easyplay.fight.turns import EndTurn
from rules.easyplay.foes.tactics import closest, door_to, open_routes, remedies
from rules.easyplay.forecast.knowledge import Knowledge
from rules.easyplay.forecast.plans import Plan, Planner
from rules.easyplay.heroes import gear, stats
from rules.easyplay.state import Hero, Scene
from rules.fight.sightlines import unwalled
from rules.ground import grid

MOST_STEPS = 8


def turn(knowledge: Knowledge, scene: Scene, hero: Hero) -> Iterator[AnyCommand]:
    """Each step is planned on the scene as the last one left it."""
    own = hero.turn
    for _ in range(MOST_STEPS):
        if not (hero.turn is own and own.open and hero.up and (steps := next_steps(knowledge, scene, hero))):
            break
        for step in steps:
            before = (hero.hp, [effect.key for effect in hero.effects])
            yield step
            unharmed = before == (hero.hp, [effect.key for effect in hero.effects])
            if step.ability == "move" and not (unharmed and hero.at == step.to):
                break
    if hero.turn is own and own.open and hero.up:
        yield EndTurn(by=hero.id)


def next_steps(knowledge: Knowledge, scene: Scene, hero: Hero) -> list[Act]:
    """One deed, with the walk that it takes. None if the turn has nothing more in it."""
    if remedy := _remedy(scene, hero, in_passing=True):
        return [remedy]
    planner = Planner(knowledge, scene, hero)
    plan = _choose(planner)
    may_approach = hero.at and hero.turn.actions and not (hero.turn.walked or _engages(plan))
    if may_approach and (steps := _approach(planner)):
        return steps
    if plan and plan.stop:
        bursts = [Act(by=hero.id, ability="burst-step")] * plan.bursts
        return [*bursts, Act(by=hero.id, ability="move", to=plan.stop), plan.act]
    if plan:
        return [plan.act]
    return list(filter(None, [_remedy(scene, hero, in_passing=False)]))


def _choose(planner: Planner) -> Plan | None:
    """What costs only the Move goes first, unless the Action needs that Move and is worth more."""
    main = planner.best(action=True) if planner.hero.turn.actions else None
    extra = planner.best(action=False)
    if main and extra and (main.stop or main.prospect.move):
        return extra if extra.worth > main.worth else main
    return extra or main


def _engages(plan: Plan | None) -> bool:
    """Is it more than a preparation, which can wait until the hero has moved up?"""
    outlook = plan.prospect.outlook if plan else None
    return bool(outlook and (outlook.blows or outlook.revives or outlook.healing or outlook.guard))


def _remedy(scene: Scene, hero: Hero, *, in_passing: bool) -> Act | None:
    """Shakes off a condition. `in_passing` it may take points or the Move, but not the Action."""
    if not (found := remedies(hero)):
        return None
    for each in sorted(found, key=lambda action: action.cost.move == bool(hero.at)):
        if not each.choices and each.cost.action != in_passing:
            act = Act(by=hero.id, ability=each.key, end=True)
            if not why_not(vet, scene, act):
                return act
    return None


def _approach(planner: Planner) -> list[Act]:
    """Toward a dying friend, or else the nearest foe. It is a Dash unless next turn's Move will do."""
    scene, hero = planner.scene, planner.hero
    assert hero.at
    dying = [each.at for each in scene.fighters() if each.status == "dying" and each.at]
    goals = dying or [foe.at for foe in planner.foes if foe.at]
    reach = 1 if dying else max(gear.weapon_of(hero, item).reach for item in gear.weapons(hero))
    gap = min((grid.distance(hero.at, goal) for goal in goals), default=0)
    beside = gap <= 1 and any(space.vantages(scene, hero, [hero.at], goal, 1) for goal in goals)
    if beside or not (goals and planner.paces) or (not dying and gap <= reach and planner.best(action=True)):
        return []
    if route := door_to(scene, hero, planner.paces, goals):
        return [Act(by=hero.id, ability="move", to=route.squares[-1])]
    speed = stats.speed(scene, hero).total
    stop = closest(scene, hero, planner.walks, goals, reach)
    near = (goal for goal in goals if grid.distance(stop, goal) <= reach + speed)
    if stop != hero.at and any(unwalled(scene.board, stop, goal) for goal in near):
        return [Act(by=hero.id, ability="move", to=stop)]
    paces = planner.paces + speed * bool(costs.actions_left(scene, hero))
    routes = planner.routes(paces)
    if (stop := closest(scene, hero, routes, goals, reach)) == hero.at:
        routes = open_routes(scene, hero, paces)  # through the hazard, if there is no other way
        stop = closest(scene, hero, routes, goals, reach)
    if stop == hero.at:
        return []
    dash = [Act(by=hero.id, ability="dash")] if routes[stop].cost > planner.paces else []
    return [*dash, Act(by=hero.id, ability="move", to=stop)]

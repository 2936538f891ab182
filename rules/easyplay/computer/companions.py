"""A hero that the computer plays."""

from collections.abc import Iterator
from dataclasses import replace

from msgspec import structs

from rules.computer.standin import Beat
from rules.core.commands import GUIDE
from rules.easyplay.abilities.kinds import find
from rules.easyplay.fight import movement
from rules.easyplay.fight.acts import Act
from rules.easyplay.fight.turns import EndTurn, yet_to_act
from rules.easyplay.forecast import heroes
from rules.easyplay.forecast.knowledge import knowledge_of
from rules.easyplay.heroes.levels import LevelUp, level_is_due
from rules.easyplay.state import ATTRIBUTES, MAX_SCORE, Hero, Scene
from rules.fight import going
from rules.ground.grid import distance
from rules.places.walking import Walk


def _without_consumables(scene: Scene, hero: Hero) -> Scene:
    """To plan on: what it may not spend, it does not have."""
    kept = [item for item in hero.items if getattr(find(scene, item.kind), "source", "") != "item"]
    if len(kept) == len(hero.items):
        return scene
    return replace(scene, heroes=scene.heroes | {hero.id: structs.replace(hero, items=kept)})


def _leads_nowhere(scene: Scene, hero: Hero, act: Act) -> bool:
    """A foe that it cannot see bars the first step. That costs nothing, so it would try for ever."""
    if act.ability != "move" or not act.to:
        return False
    route = movement.routes(scene, hero, movement.paces_left(scene, hero)).get(act.to)
    walk = route and going.foresee(scene, hero, route.squares[:1], going.held_against(scene, hero))
    return bool(walk and not (walk.squares or walk.doors))


def _turn(scene: Scene, hero: Hero) -> Iterator[Beat]:
    known = scene if hero.id in scene.world.spenders else _without_consumables(scene, hero)
    steps = heroes.next_steps(knowledge_of(scene), known, known.heroes[hero.id])
    if not (steps and _leads_nowhere(scene, hero, steps[0])):
        yield steps
    yield [EndTurn(by=hero.id)]


def _tend(scene: Scene, hero: Hero) -> Iterator[Beat]:
    for friend in scene.fighters() if hero.id in scene.party else ():
        if friend.status == "dying" and hero.at and friend.at:
            if distance(hero.at, friend.at) > 1:
                yield [Walk(hero=hero.id, to=friend.at)]
            yield [Act(by=hero.id, ability="stabilize", target=friend.id)]


def _gain_a_level(scene: Scene, hero: Hero) -> Iterator[Beat]:
    """Its best attribute, and a talent that it can use."""
    best = max(ATTRIBUTES, key=lambda name: (hero.score(name) < MAX_SCORE, hero.score(name)))
    hints = LevelUp.hints(scene, GUIDE, {"hero": hero.id, "attribute": best})
    talent = min(hints["talent"].choices or (), key=lambda each: bool(each.warning))
    yield [LevelUp(hero=hero.id, attribute=best if hints["attribute"].choices else "", talent=talent.value)]


def beats(scene: Scene, hero: Hero) -> Iterator[Beat]:
    if scene.in_fight(hero):
        if scene.the_fight().status == "running" and hero in yet_to_act(scene):
            yield from _turn(scene, hero)
    elif hero.up:
        yield from _tend(scene, hero)
        if level_is_due(hero) and hero.id in scene.unplayed:  # else it is its player's to pick
            yield from _gain_a_level(scene, hero)

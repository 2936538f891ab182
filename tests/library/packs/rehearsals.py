"""The fights of a shipped adventure, set up for the forecast with ready heroes and no database."""

import random
from functools import cache

from library.packs import opening
from rules.core.play import Play
from rules.core.records import State, records_of
from rules.core.table import People
from rules.easyplay.heroes.levels import LevelUp
from rules.easyplay.state import ATTRIBUTES
from rules.forecast.matchup import Matchup
from rules.homebrew.designs import SavedEncounter
from rules.homebrew.library import SAVED
from rules.homebrew.templates import PrepareSaved
from rules.packs import building
from rules.places.arriving import OpenPlace
from rules.places.reserves import settle
from rules.places.routes import spread
from rules.registry import SYSTEMS


@cache
def built(pack_id):
    pack = opening.shipped(pack_id)
    records = building.build(pack, opening.shipped)
    return State(
        SYSTEMS[pack.manifest.system], pack.manifest.genre, records=records, opened=frozenset({SAVED})
    )


def seeded(seed):
    rng = random.Random(seed)
    return lambda sides: rng.randint(1, sides)


def _give(scene, command, die):
    command.vet(scene)(Play(scene, People(die), f"step-{len(scene.heroes)}"))


def _walk_in(scene, number, die):
    """The party stands in the doorway that is nearest to the way in, and the area's foes face it."""
    place, (area,) = scene.place, (each for each in scene.place.areas if each.number == number)
    settle(scene, len(scene.heroes))
    scene.foes = {key: foe for key, foe in scene.foes.items() if foe.at in area.squares}
    doorway = next(at for at in spread(place, place.start, through_doors=True) if at in area.squares)
    place.fog = False
    _give(scene, OpenPlace(at=doorway), die)
    scene.fight = scene.system.fight_type(id="fight", name=area.name)
    scene.fight.place, place.fight = place.id, "fight"
    for foe in scene.foes.values():
        foe.unaware = False


def _gain_a_level(scene, hero, die):
    """Its best attribute, and the first talent on offer."""
    hero.xp = 10
    hints = LevelUp.hints(scene, None, {"hero": hero.id})
    best, talent = max(ATTRIBUTES, key=hero.score), hints["talent"].choices[0].value
    _give(scene, LevelUp(hero=hero.id, attribute=best, talent=talent), die)


def matchup(pack_id, area, heroes, die, level=1):
    """In that area of its place, or with no area in its encounter."""
    state = built(pack_id)
    scene = state.scene()
    for _ in range(heroes):
        _give(scene, state.system.ready_hero(scene, die), die)
    for hero in scene.heroes.values() if level == 2 else ():
        _gain_a_level(scene, hero, die)
    if area:
        _walk_in(scene, area, die)
    else:
        (saved,) = SavedEncounter.all_in(scene)
        _give(scene, PrepareSaved(entry=saved.id, heroes=tuple(scene.heroes)), die)
    return Matchup(State(state.system, state.genre, records=records_of(scene)))

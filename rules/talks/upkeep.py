"""Talks lapse by themselves: when the party walks on, foes lose patience, or a fight begins or ends."""

from rules.core.facts import DoorUsed, Explored, Moved
from rules.core.play import Play
from rules.core.scene import AnyScene
from rules.ground.grid import distance
from rules.talks import standing
from rules.talks.state import Passage


def _provoked(play: Play[AnyScene]) -> set[str]:
    """The foes who will hear no more: those fighting, those just woken, and those pushed past."""
    scene, facts = play.scene, play.facts
    if scene.fight:
        return set(scene.foes)
    woken = {foe.id for f in facts if isinstance(f, Explored) and f.how == "woken" for foe in f.group}
    aware = [foe for foe in standing.held_off(scene) if not (foe.unaware or foe.hidden)]
    bold = any(isinstance(f, Explored | DoorUsed) and f.how in ("took", "unlocked") for f in facts)
    steps = [f.to for f in facts if isinstance(f, Moved) and f.to and not f.who.foe]
    return woken | {foe.id for foe in aware if bold or any(distance(foe.at, at) <= 1 for at in steps)}


def _close(scene: AnyScene) -> None:
    story = scene.the_place().story
    story.open, story.said = [], [each for each in story.said if each.area is not None]


def _after_a_walk(play: Play[AnyScene]) -> None:
    """An area's words stay up while a hero is in it, and come up again as the first one enters."""
    scene, place = play.scene, play.scene.the_place()
    first = standing.occasion(scene)
    if first and first.when != "arrival" and standing.is_at_hand(scene, first):
        return
    _close(scene)
    within = [area for area in place.areas if any(hero.at in area.squares for hero in scene.fighters())]
    place.story.said = [each for each in place.story.said if any(each.area == area.number for area in within)]
    for area in (area for area in within if area.told and not area.entered):
        place.story.say(Passage(title=area.name, area=area.number))


def lapse(play: Play[AnyScene], before: AnyScene) -> None:
    """Before the areas are marked as entered."""
    scene, place = play.scene, play.scene.the_place()
    story = place.story
    if place.talks and (provoked := _provoked(play)):
        for talk in (each for each in place.talks if each.when == "parley" and each.key not in story.settled):
            if any(foe.id in provoked for foe in standing.foes_in(scene, talk.area)):
                story.settled.append(talk.key)
                story.open = [] if talk.key in story.open else story.open
    if story.open:
        first = standing.occasion(scene)
        overtaken = first and (scene.fight or first.when == "fight") and not standing.is_at_hand(scene, first)
        if overtaken or not (first and standing.open_talk(scene) and scene.party):
            _close(scene)
        elif first.when == "parley" and not standing.foes_in(scene, first.area):
            story.open = story.open[1:]
    if fight := scene.fight:  # the last words stay up for the round that they were said in
        was = before.fight
        if was is None:
            story.said = story.said[-1:]
        elif was.started and (not fight.started or fight.round > was.round > 0):
            story.said = []
    if scene.exploring and any(isinstance(fact, Moved) and not fact.who.foe for fact in play.facts):
        _after_a_walk(play)

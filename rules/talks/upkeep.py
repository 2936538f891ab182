"""Talks lapse by themselves: when the party walks on, foes lose patience, or a fight begins or ends."""

from rules.core.facts import DoorUsed, Explored, Moved
from rules.core.play import Play
from rules.core.scene import AnyScene
from rules.ground.grid import distance
from rules.places import fog
from rules.places.state import Place
from rules.talks import standing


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


def _after_a_walk(scene: AnyScene) -> None:
    """One player does not end a talk for the others. An area's words stay up until it is left behind."""
    place, first, leaders = scene.the_place(), standing.occasion(scene), standing.leaders(scene)
    lasts = first and (first.when == "parley" or (first.when == "area" and leaders[1:]))
    if first and lasts and standing.is_at_hand(scene, first):
        return
    _close(scene)
    squares, sight = {hero.at for hero in leaders}, fog.in_sight(scene)
    current = {a.number for a in place.areas if not a.squares.isdisjoint(squares if a.entered else sight)}
    place.story.said = [each for each in place.story.said if each.area in current]


def _after_a_reading(scene: AnyScene, before: Place) -> None:
    """A new area's words take the place of all but those of others that lie ahead."""
    place, known = scene.the_place(), {area.number for area in before.areas if area.told}
    new = {area.number for area in place.areas if area.told and area.number not in known}
    first = standing.occasion(scene)
    if new and not (first and (first.when != "area" or first.area in new)):
        _close(scene)
        ahead = new | {area.number for area in place.areas if not area.entered}
        place.story.said = [each for each in place.story.said if each.area in ahead]


def lapse(play: Play[AnyScene], before: AnyScene) -> None:
    scene, place = play.scene, play.scene.the_place()
    story = place.story
    if place.talks and (provoked := _provoked(play)):
        for talk in (each for each in place.talks if each.when == "parley"):
            if any(foe.id in provoked for foe in standing.foes_in(scene, talk.area)):
                story.settled = list(dict.fromkeys([*story.settled, talk.key]))
                story.open = [] if talk.key in story.open else story.open
    if story.open:
        first = standing.occasion(scene)
        overtaken = first and (scene.fight or first.when == "fight") and not standing.is_at_hand(scene, first)
        if overtaken or not (first and standing.open_talk(scene) and scene.party):
            _close(scene)
        elif first.when == "parley" and not standing.foes_in(scene, first.area):
            story.open = story.open[1:]
        standing.drop_the_spent(scene)
    if fight := scene.fight:  # the last words stay up for the round that they were said in
        was = before.fight
        if was is None:  # unless they tell of some other room than the foes'
            story.said = [
                each for each in story.said[-1:] if each.area is None or standing.foes_in(scene, each.area)
            ]
        elif was.started and (not fight.started or fight.round > was.round > 0):
            story.said = []
    if standing.holders(scene):  # nobody's walk takes the talk from under a check
        return
    if scene.exploring and any(isinstance(fact, Moved) and not fact.who.foe for fact in play.facts):
        _after_a_walk(scene)
    if scene.exploring and before.place:
        _after_a_reading(scene, before.place)

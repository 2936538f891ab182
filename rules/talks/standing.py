"""Where the party stands with a place's talks: which is open, which are due, and what can be chosen."""

from collections.abc import Container, Iterator
from typing import Any

from rules.core.scene import AnyScene
from rules.homebrew.designs import kind_of_foe
from rules.places import fog
from rules.places.state import Area, Place
from rules.talks.needs import are_met
from rules.talks.state import Outcome, Reply, Talk

FIGHT = Reply(label="Fight", times=0, outcome=Outcome(fight=True))


def hold_of(hero_id: str) -> str:
    """What a choice reserves while it waits for a die, an offer or a ruling."""
    return f"{hero_id}/talk"


def holders(scene: AnyScene) -> list[Any]:
    """The heroes whose choice is waiting. It would be lost if the talk moved on."""
    return [hero for hero in scene.fighters() if hold_of(hero.id) in scene.reserved] if scene.reserved else []


def talk_of(place: Place, key: str) -> Talk | None:
    return next((talk for talk in place.talks if talk.key == key), None)


def area_of(place: Place, number: int | None) -> Area | None:
    return next((area for area in place.areas if area.number == number), None)


def open_talk(scene: AnyScene) -> Talk | None:
    place = scene.place
    return talk_of(place, place.story.open[-1]) if place and place.story.open else None


def occasion(scene: AnyScene) -> Talk | None:
    """The talk that the open one began with. It says where they are, and with whom."""
    place = scene.place
    return talk_of(place, place.story.open[0]) if place and place.story.open else None


def is_called(foe: Any, name: str) -> bool:
    kind = kind_of_foe({"name": foe.name, "true_name": foe.true_name, "unnumbered": foe.unnumbered})
    return name in (kind, foe.true_name or foe.name)


def foes_in(scene: AnyScene, number: int | None) -> list[Any]:
    area = area_of(scene.the_place(), number)
    everyone = (*scene.foes.values(), *scene.residents.values())
    return [foe for foe in everyone if foe.up and foe.at in area.squares] if area else []


def speaker(scene: AnyScene, talk: Talk) -> Any:
    return next((foe for foe in scene.foes.values() if foe.up and is_called(foe, talk.foe)), None)


def held_off(scene: AnyScene) -> list[Any]:
    """The foes that an open parley keeps from fighting."""
    talk = occasion(scene)
    return foes_in(scene, talk.area) if talk and talk.when == "parley" else []


def is_standoff(scene: AnyScene) -> bool:
    """Foes who have seen the party wait for its answer."""
    return any(not (foe.unaware or foe.hidden) for foe in held_off(scene))


def times_chosen(place: Place, talk: Talk, reply: Reply) -> int:
    return place.story.chosen.get(f"{talk.key}/{reply.label}", 0)


def _own_choices(scene: AnyScene, talk: Talk) -> Iterator[Reply]:
    place = scene.the_place()
    for reply in talk.choices if talk.key not in place.story.settled else ():
        spent = reply.times and times_chosen(place, talk, reply) >= reply.times
        leads_nowhere = not reply.times and reply.outcome.then in place.story.settled
        if not (spent or leads_nowhere) and are_met(scene, reply.needs):
            yield reply


def choices(scene: AnyScene, talk: Talk) -> list[Reply]:
    """Those on offer, whoever may pay for them. A parley can always be ended with a fight."""
    own = list(_own_choices(scene, talk))
    fights = talk.when == "parley" and talk.key not in scene.the_place().story.settled
    return [*own, FIGHT] if fights and all(each.label != FIGHT.label for each in own) else own


def drop_the_spent(scene: AnyScene) -> None:
    """Back to the last talk that still has something to offer."""
    while (talk := open_talk(scene)) and not choices(scene, talk):
        scene.the_place().story.open.pop()


def leaders(scene: AnyScene) -> list[Any]:
    """The heroes whose whereabouts count, as companions only trail behind."""
    party = [hero for hero in scene.fighters() if hero.up]
    return [hero for hero in party if not scene.is_companion(hero.id)] or party


def is_at_hand(scene: AnyScene, talk: Talk) -> bool:
    """Is the party where that talk can be had?"""
    if scene.fight:
        foe = speaker(scene, talk) if talk.when == "fight" and scene.fight.started else None
        return bool(foe and not foe.hidden)
    if talk.when == "parley":
        foes = [foe for foe in foes_in(scene, talk.area) if not foe.hidden]
        return bool(foes) and not fog.in_sight(scene).isdisjoint(foe.at for foe in foes)
    area = area_of(scene.the_place(), talk.area)
    if not (area and talk.when in ("area", "arrival")):
        return False
    inside = any(hero.at in area.squares for hero in leaders(scene))
    return inside and all(foe.hidden for foe in foes_in(scene, talk.area))


def _unsettled(scene: AnyScene) -> Iterator[Talk]:
    place = scene.the_place()
    return (talk for talk in place.talks if talk.when and talk.key not in place.story.settled)


def set_aside(scene: AnyScene) -> list[Talk]:
    """Those that a player can take up again from where the party stands."""
    story = scene.the_place().story
    left = (talk for talk in _unsettled(scene) if talk.key in story.opened and talk.key not in story.open)
    return [
        each
        for each in left
        if is_at_hand(scene, each) and are_met(scene, each.needs) and choices(scene, each)
    ]


def due(scene: AnyScene, areas: Container[int | None] | None = None) -> Talk | None:
    """The one for the Guide to open now. Only a parley breaks into another talk, and none into a parley.

    With `areas`, the talks of other areas wait.
    """
    if scene.place is None or not scene.party or held_off(scene):
        return None
    story = scene.place.story

    def is_due(talk: Talk) -> bool:
        if story.open and talk.when != "parley":
            return False
        if talk.when == "area" and areas is not None and talk.area not in areas:
            return False
        if talk.key in story.opened and talk.when != "fight":
            stirred = talk.when == "parley" and any(not foe.unaware for foe in foes_in(scene, talk.area))
            if not stirred:
                return False
        here = scene.exploring if talk.when == "arrival" else is_at_hand(scene, talk)
        if here and talk.when == "fight":
            here = bool(choices(scene, talk)) and speaker(scene, talk).at in fog.in_sight(scene)
        return here and are_met(scene, talk.needs)

    order = {"arrival": 0, "parley": 1}
    return min(filter(is_due, _unsettled(scene)), key=lambda talk: order.get(talk.when, 2), default=None)


def goal_is_reached(scene: AnyScene) -> bool:
    place = scene.place
    if not (place and place.goal and place.status == "visited"):
        return False
    if name := place.goal.foe:
        foes = (*scene.foes.values(), *scene.residents.values())
        return not any(foe.up and is_called(foe, name) for foe in foes)
    area = area_of(place, place.goal.area)
    return bool(area and area.entered and not foes_in(scene, area.number))


def has_ended(scene: AnyScene) -> bool:
    return bool(scene.place and scene.place.story.ending)

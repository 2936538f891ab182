"""The party and a place's foes: coming into sight, going unnoticed, alarms and ambushes."""

from collections.abc import Iterable
from itertools import takewhile
from typing import Any

from msgspec import structs

from rules.core.facts import Explored
from rules.core.play import Play
from rules.core.scene import AnyScene
from rules.core.telling import all_named
from rules.fight.muster import number_those_seen
from rules.ground.grid import Square, distance, within
from rules.ground.layout import layout_of
from rules.places import fog
from rules.places.exploring import referee_of
from rules.places.routes import spread
from rules.places.state import Area, Place

EARSHOT = 6  # paces, where there are no areas to go by


def foes_of(scene: AnyScene) -> list[Any]:
    """All that stand in the place, in its fight or not."""
    return [foe for foe in (*scene.foes.values(), *scene.residents.values()) if foe.up and foe.at]


def unmet(scene: AnyScene, squares: frozenset[Square]) -> list[Any]:
    return [
        foe for foe in scene.foes.values() if foe.at in squares and foe.up and not (foe.met or foe.hidden)
    ]


def meet(play: Play[AnyScene], sight: frozenset[Square]) -> None:
    """Foes come into sight. If any is aware, everyone waits for the Guide."""
    scene = play.scene
    number_those_seen(scene)
    for foe in scene.foes.values():
        foe.met |= foe.at in sight and not (foe.up or foe.hidden)  # the fallen stop nobody
    if not (foes := unmet(scene, sight)):
        return
    for foe in foes:
        foe.met = True
    if scene.exploring:
        aware = any(not foe.unaware for foe in foes)
        scene.the_place().frozen |= aware
        play.tell(Explored("met" if aware else "spied", group=all_named(foes)))


def wake(play: Play[AnyScene], foes: Iterable[Any]) -> None:
    if woken := [foe for foe in foes if foe.unaware]:
        for foe in woken:
            foe.unaware, foe.passed_by = False, []
            foe.met &= not play.scene.exploring  # so that the next sight of it stops the party
        play.tell(Explored("woken", group=all_named(woken), secret=True))


def sneak(play: Play[AnyScene], hero: Any) -> bool:
    """A hero moves where unaware foes, whom the party knows of, could see. False if they do."""
    place = play.scene.the_place()
    dozing = (foe for foe in foes_of(play.scene) if foe.unaware and foe.met and not foe.hidden)
    foes = [foe for foe in dozing if hero.id not in foe.passed_by and fog.sees(place, hero.at, foe.at)]
    if not foes:
        return True
    if passed := referee_of(play.scene).passes(play, hero, "hide"):
        for foe in foes:
            foe.passed_by = [*foe.passed_by, hero.id]
    else:
        wake(play, foes)
    return passed


def nearby(place: Place, start: Square, paces: int = EARSHOT) -> set[Square]:
    """Round walls, and through doors."""
    return set(takewhile(lambda at: distance(start, at) <= paces, spread(place, start, through_doors=True)))


def wake_beyond(play: Play[AnyScene], start: Square) -> None:
    """A door has been forced."""
    place = play.scene.the_place()
    here, near = place.area_at(start), nearby(place, start)
    beyond = (place.area_at(square) for square in within(start, 2) if square in near)
    rooms = [area.squares for area in beyond if area and area is not here]
    heard = set().union(*rooms) if rooms else near
    wake(play, (foe for foe in foes_of(play.scene) if foe.at in heard))


def _areas_around(place: Place, start: Square) -> list[Area]:
    """The one there, and those that can be walked to without crossing a third."""
    by_square = {square: area for area in place.areas for square in area.squares}
    layout, here = layout_of(place), by_square.get(start)
    found, reached, edge = {here.number: here} if here else {}, {start}, [start]
    while edge:
        for onward in layout.ways(edge.pop()).keys() - reached:
            reached.add(onward)
            if (area := by_square.get(onward)) and area is not here:
                found[area.number] = area
            else:
                edge.append(onward)
    return list(found.values())


def raise_alarm(play: Play[AnyScene], start: Square) -> None:
    place = play.scene.the_place()
    heard = nearby(place, start).union(*(area.squares for area in _areas_around(place, start)))
    wake(play, (foe for foe in foes_of(play.scene) if foe.at in heard))


def as_foes_find_it(place: Place) -> Place:
    """A lock is a wall to them, so that no ambusher is shut out of its own fight."""
    locks = tuple(door.line for door in place.doors if door.state == "locked")
    doors = tuple(door for door in place.doors if door.state != "locked")
    return structs.replace(place, walls=place.walls + locks, doors=doors)


def are_cut_off(scene: AnyScene, foes: Iterable[Any]) -> bool:
    """None of them can walk to the party, which may yet see them through a window or a portcullis."""
    place, squares = scene.the_place(), {foe.at for foe in foes}
    if all(door.kind == "door" for door in place.doors):  # then whoever is in sight has a way
        return False
    ground, party = as_foes_find_it(place), (hero.at for hero in scene.fighters() if hero.at and hero.in_play)
    return all(squares.isdisjoint(spread(ground, at, through_doors=True)) for at in party)


def ambush(play: Play[AnyScene], start: Square) -> None:
    """The wandering foes come in at the nearest squares out of sight, or else the furthest in it."""
    scene, place = play.scene, play.scene.the_place()
    everyone = (*scene.foes.values(), *scene.residents.values())
    foes = [foe for foe in everyone if foe.up and foe.at is None] or referee_of(scene).ambushers(play)
    sight, taken = fog.in_sight(scene), {each.at for each in (*scene.fighters(), *everyone)}
    layout, fighting = layout_of(place), scene.foes if scene.fight else {}
    free = [
        at
        for at in spread(as_foes_find_it(place), start, through_doors=True)
        if at not in taken and layout.stands(at)
    ]
    squares = [at for at in free if at not in sight] + [at for at in reversed(free) if at in sight]
    for foe, square in zip(foes, squares, strict=False):
        foe.at, foe.unaware, foe.met, foe.ambushing = square, False, False, foe.id not in fighting
    if foes:
        place.frozen |= scene.exploring
        play.tell(Explored("ambush", group=all_named(foes), at=foes[0].at, secret=True))

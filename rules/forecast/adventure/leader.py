"""Where the party goes next. This is all that a forecast adds to what the computer does in a real game.

The leader knows the map, and so is spared dead ends and searches that would find nothing, which cost nothing.
"""

import heapq
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any

from msgspec import structs

from rules.computer.standin import Beat
from rules.core.commands import GUIDE
from rules.core.dice import Die
from rules.core.refusal import why_not
from rules.core.scene import AnyScene
from rules.forecast.adventure.aim import Aim
from rules.ground.boards import Door
from rules.ground.grid import Square, distance
from rules.ground.layout import Layout, layout_of
from rules.ground.regions import squares_of
from rules.places.arriving import TakeExit
from rules.places.doors import BreakLock, has_key
from rules.places.fighting import AttackFoes, foes_in_sight
from rules.places.meeting import are_cut_off
from rules.places.searching import SEARCH_PACES, Search, TakeTreasure, at_hand, has_searched
from rules.places.state import Place
from rules.places.walking import Lead, Walk
from rules.talks import standing
from rules.talks.commands import Choose, LeaveTalk

# What a route is charged, in paces. Each is put off until all that is cheaper has been done.
HAZARD, LOCK, LAIR, SEARCH, ONWARD = 30, 1000, 30_000, 100_000, 10_000_000
MOST_VISITS = 8  # to one place


def _plan_of(place: Place) -> Layout:
    """With every door shut and none secret, so that it stays the same however the run goes."""
    return layout_of(structs.replace(place, doors=tuple(Door(d.line, d.kind) for d in place.doors)))


def _sights(scene: AnyScene, aim: Aim, visits: Mapping[str, int]) -> dict[Square, int]:
    """What is worth going to, with how long it can wait."""
    place = scene.the_place()
    exits = (each for each in place.exits if visits.get(each.to, MOST_VISITS) < MOST_VISITS)
    found = {each.at: ONWARD * (1 + visits[each.to]) for each in exits}
    found |= {each.at: SEARCH * each.hidden for each in place.treasures}
    found |= {foe.at: 0 for foe in scene.foes.values() if foe.up and foe.at}
    found |= {at: 0 for area in place.areas if not area.entered for at in area.squares}
    return found | {at: max(LAIR, found[at]) for at in aim.lair(scene) if at in found}


def _tolls(scene: AnyScene, hero: Any) -> dict[object, int | None]:
    """By each door's line. None is for one that there is no getting past."""

    def toll(door: Door) -> int | None:
        barred = door.state == "locked" and not has_key(scene, hero, door)
        return None if barred and not door.simple else LOCK * barred + SEARCH * door.is_wall

    return {door.line: toll(door) for door in scene.the_place().doors}


def _routes(scene: AnyScene, hero: Any, sights: dict[Square, int]) -> Iterator[list[Square]]:
    """To each of `sights`, the cheapest first. Each starts with the hero's square."""
    place, tolls = scene.the_place(), _tolls(scene, hero)
    plan, hazards = _plan_of(place), {at for at, tile in place.painted() if tile.hazard and not tile.hidden}
    came_from, costs, queue = dict[Square, Square](), {hero.at: 0}, [(0, False, hero.at)]
    while queue:
        cost, arrived, square = heapq.heappop(queue)
        if arrived:
            route = [square]
            while route[-1] in came_from:
                route.append(came_from[route[-1]])
            yield route[::-1]
        elif cost == costs[square]:
            if square in sights:
                heapq.heappush(queue, (cost + sights[square], True, square))
            for onward, doors in plan.ways(square).items():
                more = cost + 1 + HAZARD * (onward in hazards)
                if doors:
                    if None in (paid := [tolls[door.line] for door in doors]):
                        continue
                    more += sum(filter(None, paid))
                if more < costs.get(onward, more + 1):
                    came_from[onward], costs[onward] = square, more
                    heapq.heappush(queue, (more, False, onward))


def _search(scene: AnyScene, leader: Any) -> Iterator[Beat]:
    """Each hero can search an area once, so another may have to take the lead."""
    yield [Search(hero=leader.id)]
    for hero in scene.fighters():
        if hero.up and not has_searched(scene.the_place(), structs.replace(hero, at=leader.at)):
            yield [Lead(hero=hero.id)]


def _to_the_door(scene: AnyScene, hero: Any, doorstep: Square, door: Door) -> Iterator[Beat]:
    if door.is_wall:
        yield [Walk(hero=hero.id, to=doorstep)]
        if distance(hero.at, doorstep) < SEARCH_PACES:
            yield from _search(scene, hero)
        return
    if door.state == "locked" and door.tried and not has_key(scene, hero, door):
        yield [BreakLock(hero=hero.id, door=door.id, how="pick")]
    yield [Walk(hero=hero.id, to=doorstep, door=door.id)]


def _follow(scene: AnyScene, hero: Any, route: list[Square]) -> Iterator[Beat]:
    """As far as the first door that is not open, or the first step into the unknown."""
    place, plan = scene.the_place(), _plan_of(scene.the_place())
    shut, known = {door.line: door for door in place.doors if not door.is_open}, squares_of(place.known)
    for here, onward in pairwise(route):
        if door := next((shut[each.line] for each in plan.ways(here)[onward] if each.line in shut), None):
            yield from _to_the_door(scene, hero, here, door)
            return
        if place.fog and onward not in known:
            yield [Walk(hero=hero.id, to=onward)]
            return
    yield [Walk(hero=hero.id, to=route[-1])]


def beats(scene: AnyScene, aim: Aim, visits: Mapping[str, int]) -> Iterator[Beat]:
    """For a party that is exploring. `visits` counts its arrivals in each place that it may go to."""
    place, party = scene.the_place(), [hero for hero in scene.fighters() if hero.up]
    leader = next((hero for hero in party if not hero.follows), party[0])
    if any(hero.follows != leader.id for hero in party if hero is not leader):
        yield [Lead(hero=leader.id)]
    if (foes := foes_in_sight(scene)) and not are_cut_off(scene, foes):
        yield [AttackFoes(hero=leader.id)]
    near = at_hand(place, leader.at)
    for treasure in (each for each in place.treasures if each.at in near and not each.hidden):
        yield [TakeTreasure(hero=leader.id, at=treasure.at)]
    hidden, sights = {each.at for each in place.treasures if each.hidden}, _sights(scene, aim, visits)
    for route in _routes(scene, leader, sights):
        if (end := route[-1]) in near and end in hidden:
            yield from _search(scene, leader)
        elif end in near and sights[end] >= ONWARD:
            yield [TakeExit.of(scene, GUIDE, leader.id, end)]
        else:
            yield from _follow(scene, leader, route)


def replies(scene: AnyScene, die: Die) -> Iterator[Beat]:
    """To the open talk, at random. What has been tried before comes only if the talk cannot be left."""
    if (talk := standing.open_talk(scene)) is None:
        return
    party, place = [hero for hero in scene.fighters() if hero.up], scene.the_place()
    fresh, tried = list[Choose](), list[Choose]()
    for reply in standing.choices(scene, talk):
        able = (Choose(hero=hero.id, talk=talk.key, choice=reply.label) for hero in party)
        if choice := next((each for each in able if not why_not(each.check, scene)), None):
            (tried if standing.times_chosen(place, talk, reply) else fresh).append(choice)
    if fresh:
        yield [fresh[die(len(fresh)) - 1]]
    if scene.exploring:
        yield [LeaveTalk(hero=party[0].id, talk=talk.key)]
        if tried:
            yield [tried[die(len(tried)) - 1]]

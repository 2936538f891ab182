"""What the party has seen of one command: the ground that it learns, and the facts that it may be told."""

from collections.abc import Iterator
from itertools import takewhile

from msgspec import structs

from rules.core.facts import DoorUsed, Moved
from rules.core.play import Play
from rules.core.scene import AnyScene
from rules.core.telling import NOBODY, Fact, Named, named
from rules.ground.grid import Square
from rules.places import fog
from rules.places.state import Look
from rules.sight import looks


def is_watched(scene: AnyScene) -> bool:
    """Heroes keep their squares in a fight that is yet to start, or is over, but they are not there."""
    return scene.place is not None and (scene.fight is None or scene.fight.started)


def party_sight(scene: AnyScene) -> frozenset[Square]:
    return fog.in_sight(scene) if is_watched(scene) else frozenset()


def _on_the_way(play: Play[AnyScene], before: AnyScene) -> frozenset[Square]:
    """With the doors as they were, since one may have been opened only at the end."""
    if not (before.place and is_watched(before)):
        return frozenset()
    moves = (fact for fact in play.facts if isinstance(fact, Moved) and fact.who.id in before.party)
    squares = {square for fact in moves if fact.to for square in (*fact.via, fact.to)}
    return frozenset[Square]().union(*(fog.seen_from(before.place, square) for square in squares))


def look_round(play: Play[AnyScene], before: AnyScene) -> None:
    if (place := play.scene.place) is None:
        return
    if not place.fog:
        place.gone_unseen = place.come_unseen = Look()
        return
    fog.learn(place, seen := party_sight(play.scene) | _on_the_way(play, before))
    if not place.lasting:  # in one that is, meeting them is an event
        for foe in play.scene.foes.values():
            foe.met |= foe.at in seen and not foe.hidden
    if before.place and before.place.fog:
        looks.remember(place, before.place, seen | party_sight(before))


def _moves(fact: Moved, seen: frozenset[Square], was_seen: bool) -> Iterator[Fact]:
    """Of a foe, only the last stretch that was in sight."""
    if fact.to in seen:
        via = tuple(takewhile(seen.__contains__, reversed(fact.via)))[::-1]
        yield fact if via == fact.via else structs.replace(fact, via=via, steps=len(via) + 1)
        return
    yield structs.replace(fact, secret=True)
    if was_seen:
        yield Moved("vanished", who=fact.whom or fact.who)


def _for_those(fact: Fact, group: list[Named], *, secret: bool) -> Fact:
    who, whom = (group[0] if each in fact.group else each for each in (fact.who, fact.whom))
    return structs.replace(fact, who=who, whom=whom, group=tuple(group), secret=secret)


def _parts(fact: Fact, unseen: set[str]) -> Iterator[Fact]:
    """A hero always learns who has done something to them."""
    known = [each for each in fact.group if each.id not in unseen]
    if known and len(known) < len(fact.group):
        yield from _parts(_for_those(fact, known, secret=False), unseen)
        yield _for_those(fact, [each for each in fact.group if each.id in unseen], secret=True)
    elif any(each and not each.foe for each in (fact.whom, *fact.group)):
        yield fact
    else:
        secret = any(each.id in unseen for each in (fact.who, fact.whom, *fact.group))
        yield structs.replace(fact, secret=secret)


def _renamed(fact: Fact, names: dict[str, Named]) -> Fact:
    who, whom, *group = (names.get(each.id, each) for each in (fact.who, fact.whom, *fact.group))
    return structs.replace(fact, who=who, whom=whom, group=tuple(group))


def veil(play: Play[AnyScene], before: AnyScene) -> None:
    """Facts about what nobody saw become secret."""
    scene = play.scene
    if not (scene.place and scene.place.fog and play.facts):
        return
    seen = party_sight(before) | _on_the_way(play, before) | party_sight(scene)
    then, now = before.foes | before.residents, scene.foes | scene.residents
    in_view = {key for key, foe in then.items() if foe.at in seen}
    unseen = {*then, *now} - in_view - {key for key, foe in now.items() if foe.at in seen}
    # One that has just been seen has a number for its letter, which would tell of the others.
    numbered = {
        key: named(now[key]) for key in then.keys() & now if then[key].unnumbered != now[key].unnumbered
    }
    told: list[Fact] = []
    for fact in play.facts:
        fact = _renamed(fact, numbered) if numbered else fact
        if fact.secret:
            told.append(fact)
        elif isinstance(fact, Moved) and fact.to and (mover := fact.whom or fact.who).foe:
            told += _moves(fact, seen, mover.id in in_view)
            (in_view.add if fact.to in seen else in_view.discard)(mover.id)
        elif isinstance(fact, DoorUsed) and (fact.who.foe or fact.who == NOBODY):
            told.append(structs.replace(fact, secret=fact.at not in seen))
        else:
            told += _parts(fact, unseen)
    play.facts = told

"""Whom the table waits for. What the computer plays keeps nobody waiting."""

from collections.abc import Collection, Iterable, Iterator
from typing import Literal, NamedTuple

from rules.core.scene import AnyScene
from rules.core.waiting import Waiting
from rules.system import system_of


class Awaited(NamedTuple):
    """It stays equal for as long as the same thing is waited for."""

    what: Literal["answer", "turn"]
    who: str  # a hero's id, a person's, or "" for the Guide
    site: str  # the id of the fight or the place, if any
    command: str = ""  # the id of the one that asks
    step: str = ""  # the question's key, or the stamp of a hero's turn
    secret: bool = False  # only they and the Guides may know


def answers(scene: AnyScene, waiting: Iterable[Waiting], known: Collection[str]) -> Iterator[Awaited]:
    """At every site, whichever `scene` is of. `known` are the sites that players know of."""
    for each in waiting:
        unseen = bool(each.command.get("secret") or (each.fight and each.fight not in known))
        # At a site the table says that it waits for the Guide. Elsewhere players know only what was told.
        untold = not each.fight and all(fact.get("secret") for fact in each.facts)
        for question in each.questions:
            who = (question.who or "") if question.for_onlooker or question.who in scene.heroes else ""
            if not (scene.is_companion(who) if who else scene.computer == "guide"):
                secret = unseen or (untold and not who)
                yield Awaited("answer", who, each.fight or "", each.id, question.key, secret)


def _held_up(waiting: Iterable[Waiting]) -> set[str]:
    """The figures whose action waits for somebody else's answer."""
    return {
        holder
        for each in waiting
        for holder in (resource.partition("/")[0] for resource, amount in each.reserved.items() if amount)
        if all(question.who != holder for question in each.questions)
    }


def turns(scene: AnyScene, waiting: Iterable[Waiting]) -> Iterator[Awaited]:
    """At the scene's own site. The Guide's turn names no foe and no phase, which could tell of the hidden."""
    site, fight = scene.site_id or "", scene.fight
    has_guide = scene.computer != "guide" and not scene.open_questions
    if scene.exploring and scene.party and scene.the_place().frozen and has_guide:
        yield Awaited("turn", "", site)
    if not (fight and fight.status == "running"):
        return
    up_next, held_up = system_of(scene).stand_in.up_next(scene), _held_up(waiting)
    for hero in up_next.heroes:
        if not (scene.is_companion(hero) or hero in held_up):
            yield Awaited("turn", hero, site, step=fight.stamp)
    if has_guide:
        foes_are_played = up_next.foes and scene.computer and any(hero.up for hero in scene.fighters())
        if up_next.guide or not (up_next.heroes or foes_are_played):
            yield Awaited("turn", "", site)
        elif scene.foes and not any(foe.up for foe in scene.foes.values()):
            yield Awaited("turn", "", site, secret=True)  # players cannot tell that no foe is hiding

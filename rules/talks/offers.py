"""The open talk's choices, as one hero has them."""

from typing import Any

from msgspec import Struct

from rules.core.refusal import why_not
from rules.core.scene import AnyScene
from rules.places.exploring import referee_of
from rules.talks import standing
from rules.talks.commands import Choose, is_helped, needs_a_roll
from rules.talks.state import Cost, Reply, Talk
from rules.text.words import count, listed


class Offer(Struct, frozen=True):
    command: Choose
    label: str
    cost: str
    check: str  # its name, if there is a roll
    chance: int | None  # in 100; None where the Guide calls it
    helped: bool
    why_not: str
    again: bool  # it has been chosen before

    @property
    def terms(self) -> str:
        odds = self.check and (
            f"{self.check} check" if self.chance is None else f"{self.check} {self.chance}%"
        )
        return " · ".join(filter(None, (self.cost, odds, "advantage" * self.helped)))


def cost_in_words(cost: Cost) -> str:
    parts = (count(cost.minor, "Minor Tag") if cost.minor else "", cost.item, "an Action" * cost.action)
    return listed(filter(None, parts))


def _offer(scene: AnyScene, hero: Any, talk: Talk, reply: Reply) -> Offer:
    referee, command = referee_of(scene), Choose(hero=hero.id, talk=talk.key, choice=reply.label)
    rolls = needs_a_roll(scene, reply)
    helped = rolls and is_helped(scene, reply)
    return Offer(
        command,
        reply.label,
        cost_in_words(reply.cost),
        referee.checks.get(reply.check, "") if rolls else "",
        referee.chance(scene, hero, reply.check, helped=helped) if rolls else 100,
        helped,
        why_not(command.check, scene),
        standing.times_chosen(scene.the_place(), talk, reply) > 0,
    )


def offers(scene: AnyScene, hero_id: str) -> list[Offer]:
    talk = standing.open_talk(scene)
    return (
        [_offer(scene, scene.hero(hero_id), talk, each) for each in standing.choices(scene, talk)]
        if talk
        else []
    )

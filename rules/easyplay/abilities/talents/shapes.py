"""The shapes that several talents and consumables share."""

from collections.abc import Callable
from typing import Any

from rules.core.questions import Option
from rules.easyplay.abilities.effects import give
from rules.easyplay.abilities.kinds import Action, Cost, Offer, Run, Standing, action, offer
from rules.easyplay.abilities.situations import Attack, HeldEffect, Hit, Use
from rules.easyplay.fight.attacks import would_drop
from rules.easyplay.heroes.checks import foe_passes
from rules.easyplay.heroes.gear import Style
from rules.easyplay.state import Attribute, Figure, Foe, Play, Pool, Zone

Take = Callable[[Any, Option], None]


def talent(tier: int, key: str, name: str, text: str, cost: Cost, **facts: Any) -> Callable[[Run], Action]:
    return action(key, name, text, source="talent", tier=tier, cost=cost, **facts)


def talent_offer(
    tier: int, key: str, name: str, text: str, cost: Cost, **facts: Any
) -> Callable[[Take], Offer]:
    return offer(key, name, text, source="talent", tier=tier, cost=cost, **facts)


def on_hit(
    tier: int, key: str, name: str, text: str, cost: Cost, weapon: Style, **facts: Any
) -> Callable[[Take], Offer]:
    """Unless told otherwise, it is not worth offering when the hit drops the foe anyway."""
    facts.setdefault("futile", would_drop)
    return talent_offer(
        tier,
        key,
        name,
        f"On a hit with {weapon.name}: {text}",
        cost,
        moments=("hit",),
        weapon=weapon,
        **facts,
    )


def as_action(pool: Pool, points: int) -> Cost:
    return Cost(pool, points, action=True)


def as_move(pool: Pool, points: int) -> Cost:
    return Cost(pool, points, move=True)


def then(hit: Hit, effect: Callable[[], None]) -> None:
    """After the damage, if the foe still stands."""
    hit.afterwards.append(lambda: effect() if hit.foe.up else None)


def unless_it_passes(play: Play, foe: Foe, attribute: Attribute, by: Figure, condition: Standing) -> None:
    if not foe_passes(play, foe, attribute, by):
        give(play, foe, condition, by)


def adds_to_next_hit(standing: Standing, damage: int) -> Standing:
    @standing.on(Attack)
    def standing_on_attack(attack: Attack, held: HeldEffect) -> None:
        attack.damage.add(held.name, damage)
        attack.used_on_hit.append(held)

    return standing


def lay_zone(use: Use, key: str, radius: int, amount: int = 0) -> Zone:
    caught = [] if use.to else [figure.id for figure in use.picked]
    zone = Zone(key=key, source=use.actor.id, centre=use.to, radius=radius, caught=caught, amount=amount)
    use.scene.the_fight().zones.append(zone)
    return zone

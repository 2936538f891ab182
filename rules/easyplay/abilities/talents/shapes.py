"""The shapes that several talents and consumables share."""

from collections.abc import Callable
from typing import Any

from rules.core.commands import Choice
from rules.core.refusal import why_not
from rules.easyplay.abilities.effects import give
from rules.easyplay.abilities.kinds import (
    Action,
    Cost,
    Offer,
    Run,
    Standing,
    Take,
    action,
    key_of,
    offer,
    text_of,
)
from rules.easyplay.abilities.situations import Hit, Use
from rules.easyplay.fight.attacks import would_drop
from rules.easyplay.fight.harm import must_be_healable
from rules.easyplay.heroes import stats
from rules.easyplay.heroes.checks import foe_passes
from rules.easyplay.heroes.gear import Style
from rules.easyplay.state import Attribute, Figure, Foe, Play, Pool, Zone


def talent(tier: int, name: str, cost: Cost, **facts: Any) -> Callable[[Run], Action]:
    return action(name, source="talent", tier=tier, cost=cost, **facts)


def talent_offer(tier: int, name: str, cost: Cost, **facts: Any) -> Callable[[Take], Offer]:
    return offer(name, source="talent", tier=tier, cost=cost, **facts)


def on_hit(tier: int, name: str, cost: Cost, weapon: Style, **more: Any) -> Callable[[Take], Offer]:
    """Unless told otherwise, it is not worth offering when the hit drops the foe anyway."""
    facts: dict[str, Any] = {"source": "talent", "moments": ("hit",), "futile": would_drop} | more

    def make(take: Take) -> Offer:
        rule = text_of(take)
        text = f"On a hit with {weapon.name}: {rule[0].lower()}{rule[1:]}"
        return Offer(key_of(take), name, text, take=take, tier=tier, cost=cost, weapon=weapon, **facts)

    return make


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


def lay_zone(use: Use, key: str, radius: int, amount: int = 0) -> Zone:
    caught = [] if use.to else [figure.id for figure in use.picked]
    zone = Zone(key=key, source=use.actor.id, centre=use.to, radius=radius, caught=caught, amount=amount)
    use.scene.the_fight().zones.append(zone)
    return zone


def healing(use: Use, hp: int) -> Choice:
    full = use.target.hp >= stats.max_hp(use.target).total
    return Choice(
        "heal",
        f"Heal {hp} HP",
        why_not=why_not(must_be_healable, use.scene, use.target),
        warning=f"{use.target.name} is at full HP." if full else "",
    )

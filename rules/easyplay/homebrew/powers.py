"""Turns a recipe into an ability like the book's. It enters no catalogue, so it stays in its campaign."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any

from rules.core.modifiers import Number
from rules.core.questions import Option
from rules.core.refusal import Refusal, require
from rules.easyplay.abilities.conditions import AILMENTS, CONCEALED, PINNED
from rules.easyplay.abilities.effects import give, lift
from rules.easyplay.abilities.hooks import favours, once
from rules.easyplay.abilities.kinds import Ability, Action, Aim, Area, Offer, Standing, standing_of
from rules.easyplay.abilities.situations import Attack, Check, Evasion, Hit, Rolling, Use
from rules.easyplay.fight import movement
from rules.easyplay.fight.attacks import would_drop
from rules.easyplay.fight.harm import heal, hurt, must_be_healable
from rules.easyplay.heroes import gear, stats
from rules.easyplay.heroes.checks import foe_passes, roll_check
from rules.easyplay.state import Figure, Foe, Hero, Play
from rules.fight.abilities import has
from rules.ground import grid
from rules.ground.grid import Square

if TYPE_CHECKING:
    from rules.easyplay.homebrew.designs import Power

STYLES = {"any": gear.ANY_WEAPON, "melee": gear.MELEE, "ranged": gear.RANGED}

# What a power leaves behind names no design, so it outlasts any edit.
EMBOLDENED = Standing("emboldened", "Emboldened", "Advantage on the next roll.")
LEFT_OPEN = Standing("left-open", "Left open", "The next attack on it has advantage.")


EMBOLDENED.on(Attack, Check, Evasion)(once(favours))
LEFT_OPEN.on(Attack)(once(favours))


def _push(play: Play, foe: Foe, paces: int, away_from: Square | None) -> None:
    if not (play.scene.board and foe.at and away_from):
        movement.push(play, foe, None, Number())
        return
    for to in grid.line(away_from, foe.at, grid.distance(away_from, foe.at) + paces)[-paces:]:
        movement.push(play, foe, to, Number())
        if foe.at != to:
            return


def _afflict(power: Power, play: Play, hero: Hero, foe: Foe, origin: Square | None) -> None:
    """All that it does to a foe after the damage."""
    if power.push and foe.up:
        _push(play, foe, power.push, origin)
    if power.condition and foe.up and not (power.resist and foe_passes(play, foe, power.resist, hero)):
        condition = standing_of(power.condition)
        pinning = stats.held_damage(hero).total if condition is PINNED else 0
        give(play, foe, condition, hero, amount=pinning)
    if power.advantage and foe.up:
        give(play, foe, LEFT_OPEN, hero)


def _mend(power: Power, play: Play, hero: Hero) -> None:
    if power.healing and (hero.up or play.scene.options.healing_revives):
        heal(play, hero, Number.of(power.name, power.healing))


def _help(power: Power, play: Play, hero: Hero, friend: Hero) -> None:
    _mend(power, play, friend)
    if not friend.up:
        return
    for ailment in AILMENTS if power.cures else ():
        lift(play, friend, ailment)
    if power.conceals:
        give(play, friend, CONCEALED)
    if power.advantage:
        give(play, friend, EMBOLDENED, hero)


def _would_help(power: Power, use: Use) -> bool:
    friend = use.target
    return bool(
        (power.healing and friend.hp < stats.max_hp(friend).total)
        or (power.cures and any(has(friend, ailment) for ailment in AILMENTS))
        or (power.conceals and not has(friend, CONCEALED))
        or (power.advantage and not has(friend, EMBOLDENED))
    )


def _act(power: Power, play: Play, use: Use) -> None:
    hero = use.hero
    targets: Sequence[Figure] = use.picked if power.aim == "area" else [use.target]
    if any(isinstance(each, Hero) != power.helps for each in targets):
        raise Refusal(f"{power.name} was edited meanwhile.")
    if power.test and not roll_check(play, use.check):
        return
    for each in targets:
        if isinstance(each, Hero):
            _help(power, play, hero, each)
        else:
            hurt(play, each, Number.of(power.name, power.damage))
    # A blast throws outwards, the farthest first to make room.
    foes, centre = [each for each in targets if isinstance(each, Foe)], use.to or hero.at
    for foe in sorted(foes, key=lambda foe: -grid.distance(centre, foe.at) if centre and foe.at else 0):
        _afflict(power, play, hero, foe, hero.at if foe.at == centre else centre)
    if not power.helps:
        _mend(power, play, hero)


def _on_hit(power: Power, hit: Hit, _: Option) -> None:
    hit.damage.add(power.name, power.damage)
    hit.afterwards.append(lambda: _afflict(power, hit.play, hit.hero, hit.foe, hit.hero.at))
    hit.afterwards.append(lambda: _mend(power, hit.play, hit.hero))


def _futile(power: Power, hit: Hit) -> bool:
    return would_drop(hit) and not (power.healing and hit.hero.hp < stats.max_hp(hit.hero).total)


def _before_roll(power: Power, rolling: Rolling, _: Option) -> None:
    if power.advantage:
        rolling.throw.edge.favour(power.name)
    if isinstance(rolling, Attack):
        rolling.damage.add(power.name, power.damage)


def _with_itself(power: Power, situation: Attack | Hit) -> None:
    require(situation.weapon.make == power.id, f"That takes an attack with {power.name}.", "use")


def _action(power: Power, facts: dict[str, Any]) -> Action:
    if power.aim == "area":
        facts["area"] = Area(power.radius, power.reach, "foes")
    elif power.aim == "foe":
        facts["aim"] = Aim("foe", power.reach)
    elif power.aim == "friend":
        facts["aim"] = Aim("friend", power.reach, fallen=bool(power.healing))
        facts["fits"] = lambda use: must_be_healable(use.scene, use.target, "target")
        facts["helps"] = partial(_would_help, power)
    when = "any" if power.helps else "fight"
    return Action(**facts | {"when": when}, run=partial(_act, power), rolls=power.test or None)


@lru_cache(maxsize=2000)
def ability_of(power: Power) -> Ability:
    """Equal recipes give the same ability, so a recipe is put together once."""
    facts: dict[str, Any] = {"key": power.id, "name": power.name, "source": power.source, "cost": power.cost}
    facts |= {"text": power.text, "tier": getattr(power, "tier", 0), "homebrew": True}
    if power.moment == "action":
        return _action(power, facts)
    moment = "hit" if power.moment == "hit" else power.before
    if moment in ("hit", "attack"):
        facts["weapon"] = STYLES[power.weapon]
        if getattr(power, "as_weapon", None):
            facts["fits"] = partial(_with_itself, power)
    if moment == "hit":
        return Offer(**facts, moments=(moment,), take=partial(_on_hit, power), futile=partial(_futile, power))
    return Offer(**facts, moments=(moment,), take=partial(_before_roll, power))

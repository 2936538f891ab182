"""The ten consumables, in the order of the d20 table."""

from collections.abc import Callable
from typing import Any

from rules.core.commands import Choice
from rules.core.modifiers import Number
from rules.easyplay.abilities.conditions import AILMENTS, CONCEALED, DAZED
from rules.easyplay.abilities.effects import give, lift
from rules.easyplay.abilities.hooks import adds_to_next_hit, favours, once
from rules.easyplay.abilities.kinds import (
    ACTION,
    Action,
    Aim,
    Area,
    Run,
    Standing,
    ZoneKind,
    action,
    key_of,
    standing_of,
)
from rules.easyplay.abilities.situations import Attack, Check, Evasion, Going, HeldEffect, InZone, Use
from rules.easyplay.abilities.talents.shapes import healing, lay_zone, unless_it_passes
from rules.easyplay.fight.harm import heal, regain
from rules.easyplay.heroes import stats
from rules.easyplay.names import book_name, kind_name
from rules.easyplay.state import POOLS, Hero, Play
from rules.fight.abilities import has

SALVE_HP = 5


def consumable(**facts: Any) -> Callable[[Run], Action]:
    return lambda run: action(book_name("fantasy", key_of(run)), source="item", cost=ACTION, **facts)(run)


def lingering(key: str, text: str, aim: Aim | None = None, *, stacks: bool = False) -> Standing:
    """A consumable that only leaves an effect, on oneself or an adjacent ally unless `aim` says otherwise."""
    effect = Standing(f"{key}-effect", book_name("fantasy", key), text, stacks=stacks)
    Action(
        key,
        effect.name,
        text,
        source="item",
        cost=ACTION,
        aim=aim or Aim("friend"),
        when="fight" if aim else "any",
        helps=lambda use: stacks or not has(use.target, effect),
        run=lambda play, use: give(play, use.target, effect, use.actor),
    )
    return effect


def _cures(use: Use) -> list[Choice]:
    ailments = [each for each in AILMENTS if has(use.target, each) and use.target.up]
    return [healing(use, SALVE_HP), *(Choice(each.key, f"End {each.name}") for each in ailments)]


@consumable(when="any", aim=Aim("friend", fallen=True), choices=_cures)
def healing_salve(play: Play, use: Use) -> None:
    """Regain 5 HP, or end one condition."""
    if use.choice == "heal":
        heal(play, use.target, Number.of(kind_name(use.scene, "healing-salve"), SALVE_HP))
    else:
        lift(play, use.target, standing_of(use.choice))


def _pools(use: Use) -> list[Choice]:
    warnings = {pool: f"{name} is full." for pool, name in POOLS.items() if stats.is_full(use.friend, pool)}
    return [Choice(pool, name, warning=warnings.get(pool, "")) for pool, name in POOLS.items()]


@consumable(when="any", aim=Aim("friend"), choices=_pools)
def focus_elixir(play: Play, use: Use) -> None:
    """Regain 1 Force, Reflex or RP."""
    regain(play, use.friend, next(pool for pool in POOLS if pool == use.choice), 1)


lingering("fire-oil", "The next hit deals 2 more damage.", stacks=True).on(Attack)(adds_to_next_hit(2))


@consumable(aim=Aim("foe", 3))
def flash_powder(play: Play, use: Use) -> None:
    """A foe within 3 paces passes an Agility check or is Dazed."""
    unless_it_passes(play, use.foe, "agility", use.actor, DAZED)


def _conceal(inside: InZone) -> None:
    if isinstance(inside.figure, Hero) and inside.zone.centre:
        give(inside.play, inside.figure, CONCEALED)


SMOKE = ZoneKind(key="smoke", name="Smoke", stopped=_conceal)


@consumable(area=Area(1, 1, "heroes", around_self=True))
def smoke_vial(play: Play, use: Use) -> None:
    """A 1-pace cloud, for the fight. Heroes in it, or who end a move in it, are Concealed."""
    if use.to:
        lay_zone(use, SMOKE.key, 1)
    for hero in use.picked:
        give(play, hero, CONCEALED)


KEYED = lingering("skeleton-key", "Advantage on the next check: use it at a lock, a hack or a forced entry.")
KEYED.on(Check)(once(favours))


@lingering("grapple-hook", "The next climb, of up to 4 paces, costs nothing extra.").on(Going)
def grapple_hook_on_going(going: Going, held: HeldEffect) -> None:
    going.free_climb = 4
    going.used.append(held)


@lingering("true-strike-dust", "The next attack ignores cover.").on(Attack)
def true_strike_dust_on_attack(attack: Attack, held: HeldEffect) -> None:
    attack.ignores_cover = True
    attack.used.append(held)


@lingering("shield-patch", "+2 on the next Evasion.").on(Evasion)
def shield_patch_on_evasion(evasion: Evasion, held: HeldEffect) -> None:
    evasion.throw.bonus.add(held.name, 2)
    evasion.used.append(held)


TAGGED = lingering(
    "hunters-tag", "Marks a foe within 8 paces: all attacks on it have advantage.", Aim("foe", 8)
)
TAGGED.on(Attack)(favours)

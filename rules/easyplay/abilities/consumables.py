"""The ten consumables, in the order of the d20 table."""

from collections.abc import Callable
from typing import Any

from rules.core.commands import Choice
from rules.core.modifiers import Number
from rules.easyplay.abilities.conditions import AILMENTS, CONCEALED, DAZED
from rules.easyplay.abilities.effects import give, lift
from rules.easyplay.abilities.kinds import (
    ACTION,
    Action,
    Aim,
    Area,
    Run,
    Standing,
    ZoneKind,
    action,
    standing_of,
)
from rules.easyplay.abilities.situations import Attack, Check, Evasion, Going, HeldEffect, InZone, Use
from rules.easyplay.abilities.talents.shapes import adds_to_next_hit, lay_zone, unless_it_passes
from rules.easyplay.abilities.talents.tier2_rp import healing
from rules.easyplay.fight.harm import heal, regain
from rules.easyplay.heroes import stats
from rules.easyplay.names import book_name, kind_name
from rules.easyplay.state import POOLS, Hero, Play
from rules.fight.abilities import has


def consumable(key: str, text: str, **facts: Any) -> Callable[[Run], Action]:
    return action(key, book_name("fantasy", key), text, source="item", cost=ACTION, **facts)


def lingering(key: str, text: str, aim: Aim | None = None, *, stacks: bool = False) -> Standing:
    """A consumable that only leaves an effect, on oneself or an adjacent ally unless `aim` says otherwise."""
    effect = Standing(f"{key}-effect", book_name("fantasy", key), text, stacks=stacks)

    def helps(use: Use) -> bool:
        return stacks or not has(use.target, effect)

    @consumable(key, text, aim=aim or Aim("friend"), when="fight" if aim else "any", helps=helps)
    def use_up(play: Play, use: Use) -> None:
        give(play, use.target, effect, use.actor)

    return effect


def _cures(use: Use) -> list[Choice]:
    ailments = [each for each in AILMENTS if has(use.target, each) and use.target.up]
    return [healing(use, 5), *(Choice(each.key, f"End {each.name}") for each in ailments)]


@consumable(
    "healing-salve",
    "Regain 5 HP, or end one condition.",
    when="any",
    aim=Aim("friend", fallen=True),
    choices=_cures,
)
def healing_salve(play: Play, use: Use) -> None:
    if use.choice == "heal":
        heal(play, use.target, Number.of(kind_name(use.scene, "healing-salve"), 5))
    else:
        lift(play, use.target, standing_of(use.choice))


def _pools(use: Use) -> list[Choice]:
    full = {pool for pool in POOLS if use.friend.points(pool) >= stats.max_pool(use.friend, pool).total}
    return [
        Choice(pool, name, warning=f"{name} is full." if pool in full else "") for pool, name in POOLS.items()
    ]


@consumable("focus-elixir", "Regain 1 Force, Reflex or RP.", when="any", aim=Aim("friend"), choices=_pools)
def focus_elixir(play: Play, use: Use) -> None:
    regain(play, use.friend, next(pool for pool in POOLS if pool == use.choice), 1)


adds_to_next_hit(lingering("fire-oil", "The next hit deals 2 more damage.", stacks=True), 2)


@consumable("flash-powder", "A foe within 3 paces passes an Agility check or is Dazed.", aim=Aim("foe", 3))
def flash_powder(play: Play, use: Use) -> None:
    unless_it_passes(play, use.foe, "agility", use.actor, DAZED)


def _conceal(inside: InZone) -> None:
    if isinstance(inside.figure, Hero) and inside.zone.centre:
        give(inside.play, inside.figure, CONCEALED)


SMOKE = ZoneKind(key="smoke", name="Smoke", stopped=_conceal)


@consumable(
    "smoke-vial",
    "A 1-pace cloud, for the fight. Heroes in it, or who end a move in it, are Concealed.",
    area=Area(1, 1, "heroes", around_self=True),
)
def smoke_vial(play: Play, use: Use) -> None:
    if use.to:
        lay_zone(use, SMOKE.key, 1)
    for hero in use.picked:
        give(play, hero, CONCEALED)


@lingering("skeleton-key", "Advantage on the next check: use it at a lock, a hack or a forced entry.").on(
    Check
)
def skeleton_key_on_check(check: Check, held: HeldEffect) -> None:
    check.throw.edge.favour(held.name)
    check.used.append(held)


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


@lingering("hunters-tag", "Marks a foe within 8 paces: all attacks on it have advantage.", Aim("foe", 8)).on(
    Attack
)
def hunters_tag_on_attack(attack: Attack, held: HeldEffect) -> None:
    attack.throw.edge.favour(held.name)

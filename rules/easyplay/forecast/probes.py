"""What an effect is worth: the same attack and Evasion, prepared with it and without."""

import copy
from dataclasses import dataclass, replace

from rules.core.play import Play
from rules.core.questions import Answerer
from rules.easyplay.abilities.conditions import CONCEALED
from rules.easyplay.abilities.effects import incapacitated
from rules.easyplay.abilities.situations import HeldEffect
from rules.easyplay.fight.attacks import prepare_attack, prepare_evasion
from rules.easyplay.fight.turns import start_turn
from rules.easyplay.foes.tactics import remedies
from rules.easyplay.forecast.stage import FOE, Stage
from rules.easyplay.heroes import gear, stats
from rules.easyplay.state import Effect, Foe, Hero, Zone

LASTING_ATTACKS = 3  # that an effect helps, if it stays for the fight
LASTING_TURNS = 2


@dataclass
class Probe:
    damage: float  # to expect of it
    chance: float
    used: list[HeldEffect]
    used_on_hit: list[HeldEffect]


@dataclass
class Gain:
    setup: float = 0
    spared: float = 0
    once: bool = False
    lasts: bool = False
    hold: float = 0
    conceals: bool = False
    for_allies: bool = False


def attack(stage: Stage, hero: Hero) -> Probe:
    """The hero's plain attack on the foe, with the weapon in hand."""
    found = prepare_attack(stage.scene, hero, stage.foe, gear.in_hand(hero))
    chance = (found.throw.chance or 0) / 100
    damage = stage.foe_hp if stats.fragile(stage.foe) else min(stage.foe_hp, found.damage.total)
    return Probe(chance * damage, chance, found.used, found.used_on_hit)


def _strike(stage: Stage, hero: Hero) -> Probe:
    found = prepare_evasion(stage.scene, stage.foe, hero)
    chance = 0 if found.certain else 1 - (found.throw.chance or 0) / 100
    return Probe(chance * found.damage.total, chance, [*found.used, *filter(None, [found.certain])], [])


def _added(before: Hero | Foe, after: Hero | Foe) -> list[Effect]:
    old = [effect.key for effect in before.effects]
    return [
        effect
        for place, effect in enumerate(after.effects)
        if [each.key for each in after.effects[: place + 1]].count(effect.key) > old.count(effect.key)
    ]


def _uses_up(used: list[HeldEffect], effects: list[Effect]) -> bool:
    return any(held.effect and held.effect.key == effect.key for held in used for effect in effects)


def _setup(without: Probe, with_it: Probe, added: list[Effect], lasting: float) -> float:
    more = with_it.damage - without.damage
    if _uses_up(with_it.used_on_hit, added):
        return more / with_it.chance if with_it.chance else 0
    lasts = any(effect.until == "fight-end" for effect in added) and not _uses_up(with_it.used, added)
    return more * (lasting if lasts else 1)


def _recast(stage: Stage, effects: list[Effect], zones: list[Zone]) -> Stage:
    """A copy whose foe is under these effects."""
    foe, fight = copy.copy(stage.foe), copy.copy(stage.scene.the_fight())
    foe.effects, fight.zones = copy.deepcopy(effects), list(zones)
    return replace(stage, foe=foe, scene=replace(stage.scene, fight=fight, foes={FOE: foe}))


def _turn(stage: Stage, answerer: Answerer) -> tuple[int, int, Probe]:
    """Starts the foe's turn. Returns its Actions, its paces, and its attack."""
    foe = stage.foe
    start_turn(Play(stage.scene, answerer, "probe"), foe)
    cures = {each.during for each in remedies(foe) if each.cost.move}
    paces = 0 if cures else stats.speed(stage.scene, foe).total
    foe.effects = [effect for effect in foe.effects if effect.key not in cures]  # as the foes' tactics do
    return (0 if incapacitated(foe) else foe.turn.actions), paces, _strike(stage, stage.extra)


def on_foe(before: Stage, after: Stage, answerer: Answerer) -> Gain | None:
    added, zones = _added(before.foe, after.foe), after.scene.the_fight().zones
    if not (added or zones):
        return None
    without = _recast(after, [effect for effect in after.foe.effects if effect not in added], [])
    with_it = _recast(after, after.foe.effects, zones)
    setup = _setup(attack(without, after.extra), attack(with_it, after.extra), added, LASTING_ATTACKS)
    actions, paces, strike = _turn(without, answerer)
    actions_left, paces_left, weakened = _turn(with_it, answerer)
    threat = actions * strike.damage
    spared = 1 - actions_left * weakened.damage / threat if threat else 0
    if _uses_up(weakened.used, added):
        spared /= actions or 1
    elif zones or any(effect.until == "fight-end" for effect in added):
        spared *= LASTING_TURNS
    own = attack(with_it, after.hero).damage > attack(without, after.hero).damage
    return Gain(setup, spared, hold=paces - paces_left, for_allies=setup > 0 and not own)


def on_friend(before: Stage, after: Stage, *, attacked: bool) -> Gain | None:
    """An attack uses up effects of its own accord, so then only the new ones count."""
    friend, added = after.friend, _added(before.friend, after.friend)
    was = copy.copy(friend)
    was.effects = [e for e in friend.effects if e not in added] if attacked else before.friend.effects
    if was.effects == friend.effects:
        return None
    setup = _setup(attack(after, was), attack(after, friend), added, 1)
    strike, weakened = _strike(after, was), _strike(after, friend)
    spared = 1 - weakened.damage / strike.damage if strike.damage else 0
    lasts = any(effect.until == "fight-end" for effect in added)
    conceals = any(effect.key == CONCEALED.key for effect in added)
    return Gain(setup, spared, once=_uses_up(weakened.used, added), lasts=lasts, conceals=conceals)

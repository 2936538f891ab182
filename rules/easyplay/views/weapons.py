"""Which weapon an action is made with."""

from typing import TypeVar

from rules.core.commands import Choice
from rules.easyplay.fight.acts import usable_weapons
from rules.easyplay.fight.attacks import prepare_attack
from rules.easyplay.heroes.gear import FISTS, in_hand, weapon_of
from rules.easyplay.heroes.inventory import item_rules
from rules.easyplay.names import item_name
from rules.easyplay.state import Foe, Hero
from rules.easyplay.views.approach import way_into_reach
from rules.easyplay.views.trial import Trial
from rules.text.words import count

T = TypeVar("T", bound=Trial)


def best_armed(trial: T) -> T:
    """What was drawn for a shot stays in hand, so a plain attack goes back to a better blade."""
    hero, is_plain = trial.actor, trial.action.key == "attack" and trial.act.target and not trial.act.weapon
    if not (isinstance(hero, Hero) and is_plain) or trial.short:
        return trial
    reach = weapon_of(hero, in_hand(hero)).reach
    shorter = (i for i in usable_weapons(hero, trial.action) if weapon_of(hero, i).reach < reach)
    trials = [trial, *(trial.but(weapon=item.id) for item in shorter if item is not FISTS)]
    return max(trials, key=lambda each: (each.chance or 0) * each.damage.total if each.damage else 0)


def weapon_choices(trial: Trial) -> list[Choice]:
    """Those that reach the target, now or after a walk, since a sword may be worth one."""
    scene, hero, foe = trial.scene, trial.actor, trial.target
    if not (isinstance(hero, Hero) and isinstance(foe, Foe)):
        return []
    choices: dict[str, Choice] = {}
    for item in usable_weapons(hero, trial.action):
        armed, name = trial.but(weapon=item.id, use=()), item_name(scene, item)
        if way := way_into_reach(armed):
            damage = prepare_attack(scene, hero, foe, item).damage.total
            brief = f"{damage} damage, {count(way.cost, 'pace')} first"
        elif armed.why_not:
            continue
        else:
            brief = f"{armed.damage.total} damage" if armed.damage else ""
        choices.setdefault(name, Choice(item.id, name, item_rules(scene, item.kind), brief))
    return list(choices.values())

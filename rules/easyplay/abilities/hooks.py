"""What several standing effects say alike."""

from rules.easyplay.abilities.situations import (
    Attack,
    Evasion,
    FoeCheck,
    HeldEffect,
    Rolling,
    Situation,
    Speed,
)
from rules.fight.abilities import Hook


def favours(rolling: Rolling, held: HeldEffect) -> None:
    rolling.throw.edge.favour(held.name)


def hinders(rolling: Rolling | FoeCheck, held: HeldEffect) -> None:
    rolling.throw.edge.hinder(held.name)


def spoils_attack(evasion: Evasion, held: HeldEffect) -> None:
    """Foes never roll to attack, so their disadvantage is the hero's advantage."""
    if held.bearer is evasion.foe:
        evasion.throw.edge.favour(f"Attacker {held.name}")


def once(hook: Hook) -> Hook:
    """The roll uses the effect up."""

    def speak(situation: Situation, held: HeldEffect) -> None:
        hook(situation, held)
        situation.used.append(held)

    return speak


def own_roll(hook: Hook) -> Hook:
    """Only where the hero who rolls has the effect, and not the foe."""
    return lambda rolling, held: hook(rolling, held) if held.bearer is rolling.hero else None


helps_evasion = own_roll(favours)


def caps_at(most: int) -> Hook:
    """The paces of a Speed, or the damage of a hit that is not evaded."""

    def speak(situation: Speed | Evasion, held: HeldEffect) -> None:
        situation.caps[held.name] = most

    return speak


def adds_to_next_hit(damage: int) -> Hook:
    def speak(attack: Attack, held: HeldEffect) -> None:
        attack.damage.add(held.name, damage)
        attack.used_on_hit.append(held)

    return speak

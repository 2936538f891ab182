"""Changes to the foes that the Guide could make, as ordinary commands."""

from rules.easyplay.fight.encounters import AddFoes, Remove
from rules.easyplay.foes.tiers import TIERS
from rules.easyplay.heroes import stats
from rules.easyplay.heroes.corrections import Correct
from rules.easyplay.state import Foe, Scene, TierKey
from rules.fight.muster import MAX_FOES
from rules.forecast.tactician import Adjustment
from rules.text.words import count

MOST = 6
MOST_DAMAGE = 99  # that a correction can set
REINFORCEMENTS: tuple[tuple[TierKey, int], ...] = (
    ("minion", 2),
    ("standard", 1),
    ("elite", 1),
    ("standard", 3),
    ("elite", 2),
    ("elite", 4),
)


def harder(scene: Scene) -> list[Adjustment]:
    return [
        Adjustment(f"Add {count(number, TIERS[tier].name)}", AddFoes(tier=tier, number=number))
        for tier, number in REINFORCEMENTS
        if len(scene.foes) + number <= MAX_FOES
    ]


def _weight(foe: Foe) -> int:
    return foe.hp * stats.base_damage(foe).total * TIERS[foe.tier].actions


def easier(scene: Scene) -> list[Adjustment]:
    """Takes out one foe of each kind, though never the last, or weakens the strongest."""
    foes = sorted((foe for foe in scene.foes.values() if foe.up), key=_weight)
    if not foes:
        return []
    kinds = list({(foe.tier, foe.role, _weight(foe)): foe for foe in foes}.values()) if len(foes) > 1 else []
    found = [
        (_weight(foe), Adjustment(f"Take out {foe.name}", Remove(target=foe.id)))
        for foe in kinds[-(MOST - 2) :]
    ]
    strongest = foes[-1]
    damage, weight = stats.base_damage(strongest).total, _weight(strongest)
    if damage > 2:
        value = min(MOST_DAMAGE, damage * 2 // 3)
        weaker = Correct(target=strongest.id, number="damage", value=value)
        label = f"{strongest.name} deals {value} damage, not {damage}"
        found.append((weight // 3, Adjustment(label, weaker)))
    if strongest.hp > 5 and not stats.fragile(strongest):
        value = strongest.hp * 3 // 5
        wounded = Correct(target=strongest.id, number="hp", value=value)
        label = f"{strongest.name} has {value} HP, not {strongest.hp}"
        found.append((weight * 2 // 5, Adjustment(label, wounded)))
    return [adjustment for _, adjustment in sorted(found, key=lambda pair: pair[0])]

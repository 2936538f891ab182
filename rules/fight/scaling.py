"""Foes that are there only for parties of certain sizes."""

from collections.abc import Mapping
from typing import Any

from rules.core.scene import AnyScene

USUAL_PARTY = 4


def suits(foe: Mapping[str, Any], heroes: int) -> bool:
    least, most = foe.get("least", 0), foe.get("most", 0)
    if not (isinstance(least, int) and isinstance(most, int)):  # refused as the foe is read
        return True
    return least <= heroes <= (most or heroes)


def likely_party(scene: AnyScene) -> int:
    """Until it is known who comes."""
    return sum(hero.status != "dead" for hero in scene.heroes.values()) or USUAL_PARTY

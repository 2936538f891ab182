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


def absentees(scene: AnyScene) -> set[str]:
    """Those on an event's roster who have not joined."""
    unplayed = scene.unplayed if scene.unplayed and scene.system.has_roster else ()
    return {each for each in unplayed if each in scene.heroes and not scene.is_companion(each)}


def likely_party(scene: AnyScene) -> int:
    """Until it is known who comes."""
    return sum(hero.status != "dead" for hero in scene.heroes.values()) or USUAL_PARTY

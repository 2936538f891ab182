"""What a party is out to do, in the forecast of an adventure."""

from dataclasses import dataclass
from typing import Any

from rules.core.scene import AnyScene
from rules.ground.grid import Square
from rules.places.meeting import foes_of
from rules.talks import standing


@dataclass(frozen=True)
class Aim:
    """To beat that foe, or else to enter that area, or else to beat every foe in the place."""

    place: str
    foe: str = ""
    area: int | None = None
    has_ending: bool = False  # it is the place's own goal, and a run lasts until the ending is told

    def is_boss(self, foe: Any) -> bool:
        return bool(self.foe) and standing.is_called(foe, self.foe)

    def lair(self, scene: AnyScene) -> set[Square]:
        """Where it ends, if that is in this place."""
        place = scene.the_place()
        if place.id != self.place:
            return set()
        squares = {foe.at for foe in foes_of(scene) if self.is_boss(foe)}
        areas = (a for a in place.areas if a.number == self.area or not squares.isdisjoint(a.squares))
        return squares.union(*(area.squares for area in areas))

    def is_reached(self, scene: AnyScene) -> bool:
        if scene.the_place().id != self.place:
            return False
        if self.has_ending:
            return standing.has_ended(scene)
        return not any(self.is_boss(foe) or not self.foe for foe in foes_of(scene))

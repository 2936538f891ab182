"""The dice of a stat block, such as `2d8+12`."""

from functools import lru_cache
from typing import NamedTuple

from rules.core.refusal import Refusal, require
from rules.tray.parser import parse

MAX_DICE, MAX_SIDES, MAX_FLAT = 20, 100, 999


class Dice(NamedTuple):
    number: int = 0
    sides: int = 0
    flat: int = 0

    def __str__(self) -> str:
        if not self.number:
            return ""
        return f"{self.number if self.number > 1 else ''}d{self.sides}{f'{self.flat:+}' if self.flat else ''}"

    @property
    def mean(self) -> float:
        return self.number * (self.sides + 1) / 2 + self.flat


@lru_cache(maxsize=1000)
def dice_of(notation: str, field: str = "damage") -> Dice:
    """Nothing written is no dice."""
    if not notation:
        return Dice()
    try:
        formula = parse(notation)
    except Refusal as refusal:
        raise Refusal(refusal.reason, field) from None
    group, flat = formula.groups[0], formula.flat
    if flat is None or formula.signs != {group: 1} or not group.plain or formula.secret:
        raise Refusal("Use one kind of die, such as 2d6+1.", field)
    require(not formula.labelled, "Give the dice alone, such as 2d6+1, with no words.", field)
    within = group.count <= MAX_DICE and group.sides <= MAX_SIDES and abs(flat) <= MAX_FLAT
    require(within, f"The most is {MAX_DICE}d{MAX_SIDES}+{MAX_FLAT}.", field)
    return Dice(group.count, group.sides, flat)

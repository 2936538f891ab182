"""The dice of a stat block, such as `2d8+12`."""

from functools import lru_cache
from typing import NamedTuple

from rules import tray
from rules.refusal import Refusal, require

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
        groups, flat = tray.parse(notation)
    except Refusal as refusal:
        raise Refusal(refusal.reason, field) from None
    sign, throw = groups[0]
    require(len(groups) == 1 and sign > 0 and not throw.keep, "Use one kind of die, such as 2d6+1.", field)
    require(
        throw.count <= MAX_DICE and throw.sides <= MAX_SIDES and abs(flat) <= MAX_FLAT,
        f"The most is {MAX_DICE}d{MAX_SIDES}+{MAX_FLAT}.",
        field,
    )
    return Dice(throw.count, throw.sides, flat)

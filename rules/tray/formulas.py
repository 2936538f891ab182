"""What a typed roll asks for: groups of dice, and the arithmetic around them."""

import math
import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction

_OPERATIONS: dict[str, Callable[..., Fraction | int]] = {
    "+": lambda *terms: sum(terms),
    "-": operator.neg,
    "*": operator.mul,
    "/": operator.truediv,
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda value: math.floor(value + Fraction(1, 2)),
}


@dataclass(eq=False)
class Group:
    """Dice of one kind. They are rerolled, exploded, held within bounds and then kept, in that order."""

    label: str
    count: int
    sides: int
    fate: bool = False  # three sides, worth -1, 0 and +1
    rerolls: range = range(0)
    once: bool = False  # a reroll stands, whatever it shows
    explodes: range = range(0)
    least: int = 0
    most: int = 0
    keep: int = 0  # that many of the highest, or of the lowest if negative
    drop: int = 0  # that many of the lowest, or of the highest if negative

    @property
    def plain(self) -> bool:
        return not any((self.fate, self.rerolls, self.explodes, self.least, self.most, self.keep, self.drop))


@dataclass(frozen=True)
class Operation:
    name: str
    operands: tuple["Term", ...]


Term = Fraction | Group | Operation


def value(term: Term, rolled: Mapping[Group, int]) -> Fraction:
    if isinstance(term, Operation):
        return Fraction(_OPERATIONS[term.name](*(value(each, rolled) for each in term.operands)))
    return Fraction(rolled[term]) if isinstance(term, Group) else term


def _summed(term: Term, sign: int) -> list[tuple[int, Term]]:
    if isinstance(term, Operation) and term.name in ("+", "-"):
        sign = -sign if term.name == "-" else sign
        return [pair for each in term.operands for pair in _summed(each, sign)]
    return [(sign, term)]


@dataclass
class Formula:
    text: str  # as typed, less any chat command
    term: Term = Fraction(0)
    groups: list[Group] = field(default_factory=list)
    labelled: bool = False
    secret: bool = False

    @property
    def signs(self) -> dict[Group, int]:
        """Of the groups that are simply added or subtracted."""
        return {term: sign for sign, term in _summed(self.term, 1) if isinstance(term, Group)}

    @property
    def flat(self) -> int | None:
        """What is added to the dice, if the formula is no more than a sum."""
        if len(self.signs) < len(self.groups):
            return None
        return math.floor(value(self.term, dict.fromkeys(self.groups, 0)))

"""Picking things with a die."""

import hashlib
from collections.abc import Iterable, Sequence
from itertools import count
from typing import TypeVar

from rules.core.dice import Die

T = TypeVar("T")


def seeded(seed: object) -> Die:
    """It rolls the same on every machine, and in every version of Python."""
    rolls = count()
    return lambda sides: 1 + int(hashlib.sha256(f"{seed}/{next(rolls)}".encode()).hexdigest(), 16) % sides


class Chance:
    def __init__(self, die: Die) -> None:
        self.die = die

    def between(self, least: int, most: int) -> int:
        return least + self.die(most - least + 1) - 1

    def one_in(self, times: int) -> bool:
        return self.die(times) == 1

    def pick(self, things: Sequence[T]) -> T:
        return things[self.die(len(things)) - 1]

    def shuffled(self, things: Iterable[T]) -> list[T]:
        return sorted(things, key=lambda _: self.die(1_000_000))

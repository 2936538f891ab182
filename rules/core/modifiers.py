"""Numbers and advantage that can explain themselves."""

from typing import Self

from msgspec import Struct


class Part(Struct, frozen=True):
    label: str
    value: int


class Number(Struct):
    parts: list[Part] = []

    @classmethod
    def of(cls, label: str, value: int) -> Self:
        return cls([Part(label, value)])

    @property
    def total(self) -> int:
        total = 0
        for part in self.parts:  # several times as fast as `sum` over a generator
            total += part.value
        return total

    def add(self, label: str, value: int) -> Self:
        if value:
            self.parts.append(Part(label, value))
        return self

    def at_least(self, label: str, floor: int) -> Self:
        short = floor - self.total
        return self.add(label, short) if short > 0 else self

    def at_most(self, label: str, cap: int) -> Self:
        return self.add(label, min(0, cap - self.total))

    def copy(self) -> Self:
        return type(self)(list(self.parts))


class Edge(Struct, omit_defaults=True):
    """The sources of advantage and of disadvantage. Any of both cancel."""

    advantage: list[str] = []
    disadvantage: list[str] = []

    @property
    def net(self) -> int:
        return bool(self.advantage) - bool(self.disadvantage)

    def favour(self, source: str) -> None:
        if source not in self.advantage:
            self.advantage.append(source)

    def hinder(self, source: str) -> None:
        if source not in self.disadvantage:
            self.disadvantage.append(source)

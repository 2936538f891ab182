"""Dice before and after they are rolled."""

from collections.abc import Callable

from msgspec import Struct, field

from rules.modifiers import Edge, Number
from rules.refusal import require
from rules.words import count

Die = Callable[[int], int]
"""Rolls one die with that many sides."""


class Throw(Struct, kw_only=True, omit_defaults=True):
    """One die about to be rolled: twice if it has advantage or disadvantage."""

    label: str
    roller: str | None = None  # a hero's id; None is the Guide
    sides: int = 20
    bonus: Number = field(default_factory=Number)
    edge: Edge = field(default_factory=Edge)
    against: int | None = None
    fumbles: bool = False  # a natural 1 fails whatever the total

    @property
    def dice(self) -> int:
        return 2 if self.edge.net else 1

    def passes(self, face: int) -> bool:
        if self.against is None or (self.fumbles and face == 1):
            return False
        return face + self.bonus.total >= self.against

    @property
    def chance(self) -> int | None:
        """The chance of success in percent."""
        if self.against is None:
            return None
        once = sum(self.passes(face) for face in range(1, self.sides + 1)) / self.sides
        return round(100 * {0: once, 1: 1 - (1 - once) ** 2, -1: once**2}[self.edge.net])

    def land(self, faces: list[int], *, typed: bool = False) -> "Roll":
        require(len(faces) == self.dice, f"This roll needs {count(self.dice, f'd{self.sides}')}.", "faces")
        for face in faces:
            require(1 <= face <= self.sides, f"A d{self.sides} shows 1 to {self.sides}, not {face}.", "faces")
        return Roll(self, faces, typed)


class Roll(Struct, omit_defaults=True):
    throw: Throw
    faces: list[int]
    typed: bool = False

    @property
    def natural(self) -> int:
        return min(self.faces) if self.throw.edge.net < 0 else max(self.faces)

    @property
    def total(self) -> int:
        return self.natural + self.throw.bonus.total

    @property
    def success(self) -> bool:
        return self.throw.passes(self.natural)

    @property
    def shown(self) -> list[tuple[int, bool]]:
        """Each face, and whether it is the kept one."""
        kept = self.faces.index(self.natural)
        return [(face, index == kept) for index, face in enumerate(self.faces)]

"""Dice before and after they are rolled."""

from collections.abc import Callable

from msgspec import Struct, field

from rules.core.modifiers import Edge, Number
from rules.core.refusal import require
from rules.text.words import count as counted

Die = Callable[[int], int]
"""Rolls one die with that many sides."""


class Throw(Struct, kw_only=True, omit_defaults=True):
    """Dice about to be rolled. A single die is rolled twice if it has advantage or disadvantage."""

    label: str
    roller: str | None = None  # a hero's id; None is the Guide
    count: int = 1
    sides: int = 20
    keep: int = 0  # that many of the highest, or of the lowest if negative; 0 keeps all
    bonus: Number = field(default_factory=Number)
    edge: Edge = field(default_factory=Edge)
    against: int | None = None
    fumbles: int = 0  # a face up to this fails whatever the total

    @property
    def dice(self) -> int:
        return 2 if self.edge.net else self.count

    def passes(self, face: int) -> bool:
        if self.against is None or face <= self.fumbles:
            return False
        return face + self.bonus.total >= self.against

    @property
    def chance(self) -> int | None:
        """A single die's chance of success, in percent."""
        if self.against is None or self.count > 1:
            return None
        lowest = max(self.against - self.bonus.total, 1 + self.fumbles)
        once = max(0, self.sides + 1 - lowest) / self.sides
        net = self.edge.net
        return round(100 * (1 - (1 - once) ** 2 if net > 0 else once**2 if net else once))

    def land(self, faces: list[int], *, typed: bool = False) -> "Roll":
        require(len(faces) == self.dice, f"This roll needs {counted(self.dice, f'd{self.sides}')}.", "faces")
        for face in faces:
            require(1 <= face <= self.sides, f"A d{self.sides} shows 1 to {self.sides}, not {face}.", "faces")
        return Roll(self, faces, typed)


class Roll(Struct, omit_defaults=True):
    throw: Throw
    faces: list[int]
    typed: bool = False
    replaced: list[int] = []  # the places of faces that gave way to others, as in a reroll

    @property
    def natural(self) -> int:
        faces = self.faces
        if len(faces) == 1:
            return faces[0]
        if net := self.throw.edge.net:
            return max(faces) if net > 0 else min(faces)
        return sum(face for face, kept in self.shown if kept)

    @property
    def total(self) -> int:
        return self.natural + self.throw.bonus.total

    @property
    def success(self) -> bool:
        return self.throw.passes(self.natural)

    @property
    def shown(self) -> list[tuple[int, bool]]:
        """Each face, and whether it counts."""
        keep = self.throw.edge.net or self.throw.keep or len(self.faces)
        standing = (index for index in range(len(self.faces)) if index not in self.replaced)
        ranked = sorted(standing, key=self.faces.__getitem__, reverse=keep > 0)
        return [(face, index in ranked[: abs(keep)]) for index, face in enumerate(self.faces)]

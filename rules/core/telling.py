"""What every fact is, and how it names figures. A fact is stored as it is, and worded when it is read."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from rules.core.dice import Roll
from rules.core.modifiers import Number
from rules.core.scene import AnyScene, Figure, Foe
from rules.ground.grid import Square
from rules.text.words import kebab

HP_KINDS = frozenset(("damage", "down", "fall", "death", "heal", "healing", "revive"))
FALL_KINDS = frozenset(("down", "fall", "death"))


class Named(Struct, frozen=True, omit_defaults=True):
    """A figure as players knew it then. It may be gone, or go by another name, when the fact is read."""

    id: str
    name: str
    foe: bool = False

    def __str__(self) -> str:
        return self.name

    def __bool__(self) -> bool:
        return bool(self.id)


NOBODY = Named("", "")


def named(figure: Figure) -> Named:
    return Named(figure.id, figure.name, isinstance(figure, Foe))


def holder_of(scene: AnyScene, hero_id: str | None) -> Named:
    """Nobody stands for the party's stash."""
    return named(scene.hero(hero_id)) if hero_id else NOBODY


def all_named(figures: Iterable[Figure]) -> tuple[Named, ...]:
    return tuple(map(named, figures))


class Cue(Struct, frozen=True):
    """What a page acts out for a fact. `by` and `on` are the ids of figures."""

    effect: Literal["walk", "hit", "miss", "critical", "open", "damage", "heal", "fall"]
    on: tuple[str, ...]
    by: str = ""
    amount: int | None = None
    route: tuple[Square, ...] = ()


class Fact(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="fact", tag=kebab):
    """The names of a fact's class and fields are stored, so a change to one needs an upgrade step."""

    who: Named = NOBODY
    whom: Named = NOBODY
    group: tuple[Named, ...] = ()  # where it befell several
    roll: Roll | None = None
    number: Number | None = None
    secret: bool = False  # for the Guide alone
    void: bool = False  # its dice were shown, but its command was dropped

    @property
    def kind(self) -> str:
        """Facts of one kind look alike in the log."""
        return str(self.__struct_config__.tag)

    @property
    def changes_hp(self) -> bool:
        return self.kind in HP_KINDS

    @property
    def befallen(self) -> tuple[str, ...]:
        return tuple(each.id for each in self.group or (self.whom,))

    @property
    def cue(self) -> Cue | None:
        return Cue("fall", self.befallen) if self.kind in FALL_KINDS else None

    @property
    def total(self) -> int:
        counted = self.number or self.roll
        return counted.total if counted else 0

    @property
    def success(self) -> bool:
        return bool(self.roll and self.roll.success)

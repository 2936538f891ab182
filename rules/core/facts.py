"""What happened, as values. A fact is stored as it is, and put into words each time that it is read."""

from typing import Literal

from msgspec import Struct

from rules.core.dice import Roll
from rules.core.modifiers import Number
from rules.core.scene import Figure, Foe
from rules.text.words import kebab

HP_KINDS = frozenset(("damage", "down", "fall", "death", "heal", "healing", "revive"))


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


class Fact(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="fact", tag=kebab):
    """The names of a fact's class and fields are stored, so a change to one needs an upgrade step."""

    who: Named = NOBODY
    whom: Named = NOBODY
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


class Said(Fact, frozen=True):
    """From a history of schema 1, which kept only sentences."""

    text: str
    kind: str = ""
    chat: tuple[str, ...] = ()


class Dropped(Fact, frozen=True):
    """A waiting command was given up. `whom` is the hero who was being asked."""

    reason: str
    prompt: str = ""


class Edit(Struct, frozen=True):
    field: str
    before: str
    after: str


class Corrected(Fact, frozen=True):
    """Values were set by hand: by the Guide on `whom`, or by an `admin` on `what`."""

    kind = "correction"

    edits: tuple[Edit, ...] = ()
    reason: str = ""
    admin: str = ""  # their name
    what: str = ""  # such as "hero Wren"
    how: Literal["edited", "added", "deleted"] = "edited"


SharedFact = Said | Dropped | Corrected

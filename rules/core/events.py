"""What happened, for the log."""

from msgspec import Struct

from rules.core.dice import Roll
from rules.core.modifiers import Number


class Event(Struct, kw_only=True, omit_defaults=True):
    kind: str
    text: str
    who: str | None = None
    whom: str | None = None
    roll: Roll | None = None
    number: Number | None = None
    chat: list[str] = []  # lines to paste into another game's chat
    secret: bool = False  # for the Guide alone

    @property
    def changes_hp(self) -> bool:
        return self.kind in ("damage", "down", "fall", "death", "heal", "healing", "revive")

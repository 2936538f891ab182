"""The Guide's bestiary and saved encounters. They can be large, so a shelf is read only when a rule asks."""

from collections.abc import Callable
from typing import Any, Self

BESTIARY, SAVED = SHELVES = ("beast", "saved")
Shelf = dict[str, Any]  # each design, by its id


class Library:
    def __init__(self, read: Callable[[str], Shelf] | None = None) -> None:
        """With no `read` it is empty, as it is for players."""
        self._read = read
        self.opened: dict[str, Shelf] = {}

    def shelf(self, name: str) -> Shelf:
        if name not in self.opened:
            self.opened[name] = self._read(name) if self._read else {}
        return self.opened[name]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Library) and self.opened == other.opened

    def __reduce__(self) -> tuple[type[Self], tuple[Any, ...]]:
        """A copy of a scene is for trying things out, and has no way back to the database."""
        return type(self), ()

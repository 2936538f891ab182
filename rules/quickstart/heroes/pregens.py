"""The four characters. Each has a module in `abilities`, with its stat block and all that it can do."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.quickstart.state import Hero


@dataclass(frozen=True)
class Pregen:
    name: str
    text: str
    block: Hero
    tactics: str = ""  # how a forecast plays it, where that is not obvious
    unused: Callable[[Hero], list[str]] = lambda hero: []

    def __post_init__(self) -> None:
        PREGENS[self.block.pregen] = self


PREGENS: dict[str, Pregen] = {}

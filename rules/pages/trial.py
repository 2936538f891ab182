"""A command that is tried without being run, to see what it still lacks."""

from collections.abc import Callable
from typing import Generic, TypeVar

from rules.refusal import Missing, Refusal

D = TypeVar("D")


class Trial(Generic[D]):
    def __init__(self, vet: Callable[[], D]) -> None:
        self.deed: D | None = None
        self.missing = self.problem = ""
        try:
            self.deed = vet()
        except Missing as missing:
            self.missing, self.problem = missing.field or "", missing.reason
        except Refusal as refusal:
            self.problem = refusal.reason

    @property
    def why_not(self) -> str:
        """Empty if only a pick is missing."""
        return "" if self.missing else self.problem

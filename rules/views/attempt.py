"""A command that is tried without being run, to see what it still lacks."""

from collections.abc import Callable
from typing import Generic, TypeVar

from rules.core.refusal import Missing, Refusal

D = TypeVar("D")


class Attempt(Generic[D]):
    def __init__(self, vet: Callable[[], D]) -> None:
        self.vetted: D | None = None
        self.refusal: Refusal | None = None
        try:
            self.vetted = vet()
        except Refusal as refusal:
            self.refusal = refusal.with_traceback(None)  # which would hold this attempt in a cycle
        self.problem = self.refusal.reason if self.refusal else ""
        self.missing = self.refusal.field or "" if isinstance(self.refusal, Missing) else ""

    @property
    def ready(self) -> bool:
        return self.vetted is not None

    @property
    def why_not(self) -> str:
        """Empty if only a pick is missing."""
        return "" if self.missing else self.problem

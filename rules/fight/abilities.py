"""What the games that have abilities share: the records, their catalogue, and effects on a figure.

An ability is an action, an offer made at a named moment, or a standing effect. Each is a frozen record
next to its own function. A game's engine reads its catalogue and names none of them.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from msgspec import Struct


class Effect(Protocol):
    key: str
    amount: int


E = TypeVar("E", bound=Effect)
F = TypeVar("F")


class Bearer(Protocol[E]):
    effects: list[E]


class HeldEffect(Struct, Generic[F, E], frozen=True):
    """The trait or effect whose hook is speaking, and who has it."""

    name: str
    bearer: F
    effect: E | None = None

    @property
    def amount(self) -> int:
        return self.effect.amount if self.effect else 0


Hook = Callable[[Any, Any], None]  # takes a situation and a HeldEffect


@dataclass(frozen=True, eq=False)
class Ability:
    catalogue: ClassVar[dict[str, Any]]  # its game's, which it enters as it is made

    key: str
    name: str
    text: str

    def __post_init__(self) -> None:
        assert self.key not in self.catalogue, self.key
        self.catalogue[self.key] = self


@dataclass(frozen=True, kw_only=True, eq=False)
class Standing(Ability):
    """Speaks up in every situation that it has a hook for, while someone has it."""

    hooks: dict[type, Hook] = field(default_factory=dict)

    def on(self, *situations: type) -> Callable[[Hook], None]:
        return lambda hook: self.hooks.update(dict.fromkeys(situations, hook))


A = TypeVar("A", bound=Ability)


def decorator_for(kind: Callable[..., A], role: str) -> Callable[..., Callable[[Callable[..., None]], A]]:
    """Makes `@action(key, name, text, ...)` and its like. The function below becomes the field `role`."""
    return lambda *texts, **fields: lambda function: kind(*texts, **fields, **{role: function})


def find(figure: Bearer[E], standing: Standing) -> E | None:
    for effect in figure.effects:
        if effect.key == standing.key:
            return effect
    return None


def has(figure: Bearer[Any], standing: Standing) -> bool:
    return bool(figure.effects) and find(figure, standing) is not None


def remove(figure: Bearer[Any], standing: Standing) -> None:
    figure.effects = [effect for effect in figure.effects if effect.key != standing.key]

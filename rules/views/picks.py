"""What can be picked while an action is put together."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Generic, Literal, TypeVar

from msgspec import structs

from rules.core.commands import AnyCommand, Given
from rules.core.refusal import Missing, Refusal
from rules.ground.grid import Square, parse_square
from rules.views.things import Named, View

D = TypeVar("D")


def draft_values(draft: Given, fields: Sequence[str], lists: Sequence[str] = ()) -> dict[str, Any]:
    """What a page's address says of a command's fields."""
    values: dict[str, Any] = {name: draft[name] for name in fields if draft.get(name)}
    values |= {name: [value] for name in lists if isinstance(value := values.get(name), str)}
    return values | {"to": parse_square(values.get("to"))}


class Candidate(View, frozen=True):
    figure: Named
    why_not: str
    chance: int | None = None
    on: bool = False
    picked: tuple[str, ...] = ()  # the whole pick, once this one is toggled
    futile: bool = False  # allowed, but it would do them no good
    paces_away: int = 0  # the walk that would bring it within reach
    note: str = ""


class Toggle(View, frozen=True):
    """An offer that can be declared before the roll."""

    name: str
    cost: str
    text: str
    on: bool
    use: tuple[str, ...]  # the whole declaration, once this one is toggled
    why_not: str = ""
    warning: str = ""


def toggled(picks: tuple[str, ...], one: str) -> tuple[str, ...]:
    return tuple(each for each in picks if each != one) if one in picks else (*picks, one)


class Button(View, frozen=True):
    key: str
    name: str
    text: str
    cost: str
    why_not: str
    group: str  # "urgent" is what the moment calls for, and "special" a talent or consumable


ReadyKind = Literal["attack", "approach", "ability", "move", "end", "explore", "talk", "guide"]


class Ready(View, frozen=True):
    """A command with all its picks made, for a program that cannot tap its way there."""

    kind: ReadyKind
    label: str
    command: AnyCommand
    detail: str = ""
    chance: int | None = None
    squares: Sequence[Square] = ()  # what its `to` may be instead


def completions(plan_of: Callable[[Given], Any], draft: Given, kind: ReadyKind) -> Iterator[Ready]:
    """An action on each likely target and with each choice, for the games whose docks have a plan."""
    if (plan := plan_of(draft)) is None:
        return
    if "target" not in draft and plan.aims:
        for each in plan.open_targets:
            yield from completions(plan_of, {**draft, "target": each.figure.id}, kind)
    elif plan.missing == "choice" and "choice" not in draft:
        for choice in plan.choices:
            for ready in completions(plan_of, {**draft, "choice": choice.value}, kind):
                yield structs.replace(ready, label=f"{ready.label}: {choice.label}")
    elif plan.missing == "to" and "to" not in draft and plan.squares:
        for ready in completions(plan_of, {**draft, "to": "{},{}".format(*plan.squares[0])}, kind):
            yield structs.replace(ready, squares=plan.squares)
    elif plan.ready:
        label = f"{plan.name}: {plan.target.name}" if plan.target else plan.name
        yield Ready(kind, label, plan.act, plan.text, plan.chance)


class Attempt(Generic[D]):
    """A command that is tried without being run, to see what it still lacks."""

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

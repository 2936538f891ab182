"""What can be picked while an action is put together."""

from collections.abc import Sequence
from typing import Any

from rules.core.commands import Given
from rules.ground.grid import parse_square
from rules.views.things import Named, View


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

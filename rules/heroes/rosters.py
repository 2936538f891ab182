"""A system may take many heroes at once from a spreadsheet."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol, runtime_checkable

from rules.core.commands import AnyCommand
from rules.core.scene import AnyScene

FORMAT = 1


@dataclass(frozen=True)
class Entrant:
    row: int
    values: dict[str, Any]  # by column
    cells: list[str]  # the same, as a person would write them
    known: bool = False  # already a hero of the campaign, whom it updates


@dataclass(frozen=True)
class BadRow:
    row: int  # as the spreadsheet numbers it
    name: str
    problem: str


@dataclass
class Roster:
    entrants: list[Entrant] = field(default_factory=list)
    bad_rows: list[BadRow] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)  # the headings of columns that mean nothing here
    missing: list[str] = field(default_factory=list)  # the columns that it lacks, which known heroes keep

    def as_json(self) -> dict[str, Any]:
        """Good rows go without their numbers, so that a title or an empty row changes nothing."""
        return {
            "format": FORMAT,
            "heroes": [each.values for each in self.entrants],
            "bad_rows": [vars(each) for each in self.bad_rows],
        }


@runtime_checkable
class Rostering(Protocol):
    roster_example: Mapping[str, Sequence[str]]  # each column, with a few cells

    def read_roster(self, text: str, scene: AnyScene | None = None) -> Roster:
        """Refuses a text that is no roster at all."""

    def enrol(self, roster: Roster, /) -> AnyCommand:
        """One command for all its good rows, so that one undo takes them back."""

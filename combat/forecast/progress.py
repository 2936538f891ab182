"""How far a page's forecast has come.

The server keeps none of it. It travels with the page, signed, and each request plays the next few fights. So
any web process can take the next request, and a page that stops asking has cancelled its forecast.
"""

import hashlib
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import pairwise
from typing import Generic, Literal, TypeVar

import msgspec
from django.core import signing
from msgspec import Struct

from combat.forecast import pool, workers
from rules.forecast.figures import WORDS, Figures
from rules.forecast.matchup import Matchup
from rules.forecast.tactician import Adjustment
from rules.forecast.tally import Tally

VERSION = 3
SEED = 0
FIGHTS = 1000
GLANCE = 200  # fights that tell whether a change is worth a whole forecast
MAX_FIGHTS = 10_000
FIRST_SLICE, SLICE = 0.15, 0.5  # seconds of play in one request
MAX_SECONDS = 60  # of play for one press of a button
AS_IT_IS = -1

Wish = Literal["", "easier", "harder"]
T = TypeVar("T", bound=workers.Counts)


class Run(Struct, Generic[T], omit_defaults=True):
    tally: T
    planned: int = 0
    todo: list[tuple[int, int]] = []  # ranges of fights, each for one worker

    def plan(self, fights: int) -> None:
        if fights > self.planned:
            cuts = [
                self.planned + (fights - self.planned) * n // pool.PROCESSES for n in range(pool.PROCESSES)
            ]
            self.todo += [(first, stop) for first, stop in pairwise([*cuts, fights]) if first < stop]
            self.planned = fights


class Progress(Struct, Generic[T], omit_defaults=True):
    fights: int
    wish: Wish = ""
    runs: dict[int, Run[T]] = {}  # by the adjustment's place in its list
    seconds: float = 0
    stopped: str = ""  # why


@dataclass(frozen=True)
class Tried:
    adjustment: Adjustment
    figures: Figures


class Stepwise(Generic[T]):
    """One page's forecast, of a fight or of an adventure."""

    tally_type: type[T]
    noun: str  # for one playing of it

    def __init__(self, subject: workers.Subject[T], asked: object, token: str, step: int, most: int) -> None:
        """A token from before the subject, or what was `asked`, changed is not taken. It then starts over."""
        self.subject, self.step, self.most, state = subject, step, most, subject.state
        rests_on = (VERSION, state.system.version, state.options, state.records, state.genre)
        self.digest = hashlib.sha256(msgspec.json.encode((rests_on, asked), order="sorted")).hexdigest()[:16]
        self.progress: Progress[T]
        try:
            kind = Progress[self.tally_type]  # type: ignore[name-defined]
            self.progress = msgspec.json.decode(signing.loads(token, salt=self._salt), type=kind)
        except signing.BadSignature:
            self.progress = Progress(step)

    @property
    def _salt(self) -> str:
        return f"forecast/{self.digest}"

    @property
    def token(self) -> str:
        return signing.dumps(msgspec.json.encode(self.progress).decode(), salt=self._salt, compress=True)

    def press(self, button: str) -> None:
        progress = self.progress
        if button == "stop":
            progress.stopped = "Stopped."
        elif button:
            progress.stopped, progress.seconds = "", 0
        if button == "more":
            progress.fights = min(self.most, progress.fights + self.step)

    def advance(self) -> None:
        """Plays for a moment. Raises `pool.Busy` if the workers have no room."""
        progress, owed = self.progress, self.owed
        if progress.stopped or owed is None:
            return
        index, fights = owed
        run, began, subject = self._run(index), time.monotonic(), self._subject(index)
        run.plan(fights)
        lanes, seconds = run.todo[: pool.PROCESSES], SLICE if self._played(AS_IT_IS) else FIRST_SLICE
        jobs = [partial(workers.play, subject, SEED, range(*lane), seconds, self.patience) for lane in lanes]
        try:
            tallies = pool.POOL.run(jobs, self.patience)
        except workers.TooSlow:
            progress.stopped = (
                f"One {self.noun} alone takes too long: it is very large, or the server is busy."
            )
            return
        left = [(first + tally.played, stop) for (first, stop), tally in zip(lanes, tallies, strict=True)]
        run.todo = [(first, stop) for first, stop in run.todo[len(lanes) :] + left if first < stop]
        for tally in tallies:
            run.tally.add(tally)
        progress.seconds += time.monotonic() - began
        if progress.seconds > MAX_SECONDS and self.owed:
            progress.stopped = f"Stopped after {MAX_SECONDS} seconds."

    @property
    def patience(self) -> float:
        return pool.PATIENCE

    def _subject(self, index: int) -> workers.Subject[T]:
        return self.subject

    def _run(self, index: int) -> Run[T]:
        return self.progress.runs.setdefault(index, Run(self.tally_type()))

    def _played(self, index: int) -> int:
        return self.progress.runs[index].tally.played if index in self.progress.runs else 0

    @property
    def owed(self) -> tuple[int, int] | None:
        """Which run has fights still to play, and how many it is to have."""
        return (AS_IT_IS, self.progress.fights) if self._played(AS_IT_IS) < self.progress.fights else None

    @property
    def running(self) -> bool:
        return bool(self.owed) and not self.progress.stopped

    @property
    def doing(self) -> tuple[str, int, int]:
        """The change being played, if any, with the fights played and wanted."""
        return ("", self._played(AS_IT_IS), self.progress.fights)

    @property
    def can_grow(self) -> bool:
        return self.progress.fights < self.most


class Forecast(Stepwise[Tally]):
    """Of a matchup, with the search for the change that the Guide has asked for."""

    tally_type, noun = Tally, "fight"

    def __init__(self, matchup: Matchup, token: str = "") -> None:
        super().__init__(matchup, (matchup.rested, matchup.turnout), token, FIGHTS, MAX_FIGHTS)
        self.matchup = matchup

    def press(self, button: str) -> None:
        super().press(button)
        if button in ("easier", "harder") and button != self.progress.wish:
            self.progress.wish = "harder" if button == "harder" else "easier"
            self.progress.runs = {AS_IT_IS: self._run(AS_IT_IS)}

    def _subject(self, index: int) -> Matchup:
        return (
            self.matchup if index == AS_IT_IS else replace(self.matchup, change=self.changes[index].command)
        )

    def _figures(self, index: int) -> Figures:
        return Figures(self._run(index).tally)

    @property
    def figures(self) -> Figures | None:
        return self._figures(AS_IT_IS) if self._played(AS_IT_IS) else None

    @cached_property
    def changes(self) -> Sequence[Adjustment]:
        wish = self.progress.wish
        return (
            self.matchup.state.system.tactician.adjustments(self.matchup.scene(), wish == "harder")
            if wish
            else ()
        )

    def _search(self) -> tuple[int, int] | None:
        """The change to play next, with its number of fights. Once those are played, it is the proposal.

        That is the mildest change that moves the word as wished, or else the one that goes farthest.
        """
        if not self.changes:
            return None
        sign, word = 1 if self.progress.wish == "harder" else -1, self._figures(AS_IT_IS).word
        if word not in WORDS or word == WORDS[-(sign > 0)]:  # there is no word beyond this one
            return (0, FIGHTS)

        def moves(index: int) -> bool:
            new = self._figures(index).word
            return new in WORDS and sign * (WORDS.index(new) - WORDS.index(word)) > 0

        for index in range(len(self.changes)):
            if self._played(index) < GLANCE:
                return (index, GLANCE)
            if self._run(index).todo or moves(index):
                return (index, FIGHTS)
        return (max(range(len(self.changes)), key=lambda index: sign * self._figures(index).risk), FIGHTS)

    @property
    def owed(self) -> tuple[int, int] | None:
        played = self._played(AS_IT_IS)
        found = self._search() if played >= GLANCE else None
        # A wish gets its glances at once, and need not wait for the figures to firm up.
        if played < self.progress.fights and not (found and found[1] == GLANCE):
            return (AS_IT_IS, self.progress.fights)
        return found if found and self._played(found[0]) < found[1] else None

    @property
    def doing(self) -> tuple[str, int, int]:
        index, fights = self.owed or (AS_IT_IS, self.progress.fights)
        return ("" if index == AS_IT_IS else self.changes[index].label, self._played(index), fights)

    @property
    def proposal(self) -> Tried | None:
        found = None if self.owed else self._search()
        return found and Tried(self.changes[found[0]], self._figures(found[0]))

    @property
    def also_tried(self) -> list[Tried]:
        proposal = self.proposal
        return [
            Tried(change, self._figures(index))
            for index, change in enumerate(self.changes)
            if self._played(index) and not (proposal and proposal.adjustment is change)
        ]

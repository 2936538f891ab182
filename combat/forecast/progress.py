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
from typing import Literal

import msgspec
from django.core import signing
from msgspec import Struct

from combat.forecast import pool, workers
from rules.forecast.figures import WORDS, Figures
from rules.forecast.matchup import Matchup
from rules.forecast.tactician import Adjustment
from rules.forecast.tally import Tally

VERSION = 2
SEED = 0
FIGHTS = 1000
GLANCE = 200  # fights that tell whether a change is worth a whole forecast
MAX_FIGHTS = 10_000
FIRST_SLICE, SLICE = 0.15, 0.5  # seconds of play in one request
MAX_SECONDS = 60  # of play for one press of a button
AS_IT_IS = -1

Wish = Literal["", "easier", "harder"]


class Run(Struct, omit_defaults=True):
    tally: Tally = msgspec.field(default_factory=Tally)
    planned: int = 0
    todo: list[tuple[int, int]] = []  # ranges of fights, each for one worker

    def plan(self, fights: int) -> None:
        if fights > self.planned:
            cuts = [
                self.planned + (fights - self.planned) * n // pool.PROCESSES for n in range(pool.PROCESSES)
            ]
            self.todo += [(first, stop) for first, stop in pairwise([*cuts, fights]) if first < stop]
            self.planned = fights


class Progress(Struct, omit_defaults=True):
    fights: int
    wish: Wish = ""
    runs: dict[int, Run] = {}  # by the adjustment's place in its list
    seconds: float = 0
    stopped: str = ""  # why


@dataclass(frozen=True)
class Tried:
    adjustment: Adjustment
    figures: Figures


class Forecast:
    """One page's forecast of a matchup, and its search for the change that the Guide has asked for."""

    def __init__(self, matchup: Matchup, token: str = "") -> None:
        """A token from before the fight or the party changed is not taken, so the forecast starts over."""
        self.matchup, state = matchup, matchup.state
        rests_on = (VERSION, state.system.version, state.options, state.records, state.genre)
        asked = (matchup.rested, matchup.turnout)
        self.digest = hashlib.sha256(msgspec.json.encode((rests_on, asked), order="sorted")).hexdigest()[:16]
        try:
            self.progress = msgspec.json.decode(signing.loads(token, salt=self._salt), type=Progress)
        except signing.BadSignature:
            self.progress = Progress(FIGHTS)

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
            progress.fights = min(MAX_FIGHTS, progress.fights + FIGHTS)
        elif button in ("easier", "harder") and button != progress.wish:
            progress.wish = "harder" if button == "harder" else "easier"
            progress.runs = {AS_IT_IS: self._run(AS_IT_IS)}

    def advance(self) -> None:
        """Plays for a moment. Raises `pool.Busy` if the workers have no room."""
        progress, owed = self.progress, self.owed
        if progress.stopped or owed is None:
            return
        index, fights = owed
        run, began = self._run(index), time.monotonic()
        run.plan(fights)
        matchup = (
            self.matchup if index == AS_IT_IS else replace(self.matchup, change=self.changes[index].command)
        )
        lanes, seconds = run.todo[: pool.PROCESSES], SLICE if self.figures else FIRST_SLICE
        jobs = [partial(workers.play, matchup, SEED, range(*lane), seconds, pool.PATIENCE) for lane in lanes]
        try:
            tallies = pool.POOL.run(jobs)
        except workers.TooSlow:
            progress.stopped = "One fight alone takes too long: it is very large, or the server is busy."
            return
        left = [(first + tally.fights, stop) for (first, stop), tally in zip(lanes, tallies, strict=True)]
        run.todo = [(first, stop) for first, stop in run.todo[len(lanes) :] + left if first < stop]
        for tally in tallies:
            run.tally.add(tally)
        progress.seconds += time.monotonic() - began
        if progress.seconds > MAX_SECONDS and self.owed:
            progress.stopped = f"Stopped after {MAX_SECONDS} seconds."

    def _run(self, index: int) -> Run:
        return self.progress.runs.setdefault(index, Run())

    def _played(self, index: int) -> int:
        return self.progress.runs[index].tally.fights if index in self.progress.runs else 0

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
        """Which run has fights still to play, and how many it is to have."""
        played = self._played(AS_IT_IS)
        found = self._search() if played >= GLANCE else None
        # A wish gets its glances at once, and need not wait for the figures to firm up.
        if played < self.progress.fights and not (found and found[1] == GLANCE):
            return (AS_IT_IS, self.progress.fights)
        return found if found and self._played(found[0]) < found[1] else None

    @property
    def running(self) -> bool:
        return bool(self.owed) and not self.progress.stopped

    @property
    def doing(self) -> tuple[str, int, int]:
        """The change being played, if any, with the fights played and wanted."""
        index, fights = self.owed or (AS_IT_IS, self.progress.fights)
        return ("" if index == AS_IT_IS else self.changes[index].label, self._played(index), fights)

    @property
    def can_grow(self) -> bool:
        return self.progress.fights < MAX_FIGHTS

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

"""The processes that play fights. They import no Django, so they start quickly and hold no connection."""

import gc
import multiprocessing
import os
import random
import signal
import sys
import threading
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from typing import Any, Protocol, Self, TypeVar

from rules.core.dice import Die
from rules.core.records import State
from rules.core.telling import Fact
from rules.core.wording import Line
from rules.forecast.matchup import Matchup
from rules.forecast.tally import Tally, tally_of

NICENESS = 10  # a tenth of a core that anything else wants; less, and a busy machine would forecast nothing
WINDOWS_BELOW_NORMAL = 0x4000


class Counts(Protocol):
    @property
    def played(self) -> int: ...

    def add(self, other: Self) -> None: ...


T = TypeVar("T", bound=Counts, covariant=True)


class Subject(Protocol[T]):
    """What is forecast: a fight, or a whole adventure. Here, one run of that counts as a fight."""

    @property
    def state(self) -> State: ...

    def play(self, die: Die) -> Any: ...

    def tally_of(self, played: Iterable[Any], /) -> T: ...


class TooSlow(Exception):
    """One fight alone took longer than is allowed."""


def cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def dice(seed: int, fight: int, seconds: float) -> Die:
    """Each fight has dice of its own, so it comes out the same whichever process plays it.

    They are the clock too: a roll after `seconds` ends the fight.
    """
    chance, deadline = random.Random(f"{seed}/{fight}").random, time.monotonic() + seconds

    def die(sides: int) -> int:
        if time.monotonic() > deadline:
            raise TooSlow
        return int(chance() * sides) + 1  # only `random()` is promised to stay the same in later Pythons

    return die


def play(subject: Subject[T], seed: int, fights: range, seconds: float, patience: float) -> T:
    """Plays `fights` in order, and starts no more after `seconds`. Any one may take `patience` seconds."""
    deadline = time.monotonic() + seconds

    def playthroughs() -> Iterator[Any]:
        for fight in fights:
            yield subject.play(dice(seed, fight, patience))
            if time.monotonic() > deadline:
                return

    return subject.tally_of(playthroughs())


def sample(matchup: Matchup, seed: int, fight: int, patience: float) -> tuple[list[Line], Tally]:
    log: list[Fact] = []
    played = matchup.play(dice(seed, fight, patience), log)
    return matchup.state.system.wording.lines(log), tally_of([played])


def _die_with_the_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _settle_in(humble: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle
    threading.Thread(target=_die_with_the_parent, daemon=True).start()
    import rules.registry  # noqa: F401  (so that the collector can be told to leave it alone)

    gc.freeze()
    gc.set_threshold(50_000)
    if not humble:
        return
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.kernel32.SetPriorityClass(ctypes.c_void_p(-1), WINDOWS_BELOW_NORMAL)  # this process
    else:
        os.nice(NICENESS)


def start(processes: int, *, humble: bool) -> ProcessPoolExecutor:
    """`humble` ones give way to every other process.

    They are spawned on every platform: a fork would copy the server's sockets, and locks that threads hold.
    """
    return ProcessPoolExecutor(processes, multiprocessing.get_context("spawn"), _settle_in, (humble,))

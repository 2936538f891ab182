"""A whole forecast at once, on every core."""

from collections.abc import Callable, Iterable
from functools import partial
from math import inf
from typing import TypeVar

from combat.forecast import workers

SHARE = 25  # fights that a worker is handed at a time
PATIENCE = 120  # seconds for one fight

T = TypeVar("T", bound=workers.Counts)


def forecast(
    subject: workers.Subject[T],
    seed: int,
    fights: int,
    processes: int | None = None,
    progress: Callable[[int, int], None] = lambda played, fights: None,
    share: int = SHARE,
) -> T:
    shares = [range(first, min(fights, first + share)) for first in range(0, fights, share)]
    processes = min(processes or min(workers.cores(), 16), len(shares))
    play = partial(workers.play, subject, seed, seconds=inf, patience=PATIENCE)

    def total(tallies: Iterable[T]) -> T:
        whole = subject.tally_of(())
        for tally in tallies:
            whole.add(tally)
            progress(whole.played, fights)
        return whole

    if processes == 1:
        return total(map(play, shares))
    executor = workers.start(processes, humble=False)
    try:
        return total(executor.map(play, shares))
    finally:
        executor.shutdown(cancel_futures=True)

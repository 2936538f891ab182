"""A whole forecast at once, on every core."""

from collections.abc import Callable, Iterable
from functools import partial
from math import inf

from combat.forecast import workers
from rules.forecast.matchup import Matchup
from rules.forecast.tally import Tally

SHARE = 25  # fights that a worker is handed at a time
PATIENCE = 120  # seconds for one fight


def forecast(
    matchup: Matchup,
    seed: int,
    fights: int,
    processes: int | None = None,
    progress: Callable[[int, int], None] = lambda played, fights: None,
) -> Tally:
    shares = [range(first, min(fights, first + SHARE)) for first in range(0, fights, SHARE)]
    processes = min(processes or min(workers.cores(), 16), len(shares))
    play = partial(workers.play, matchup, seed, seconds=inf, patience=PATIENCE)

    def total(tallies: Iterable[Tally]) -> Tally:
        whole = Tally()
        for tally in tallies:
            whole.add(tally)
            progress(whole.fights, fights)
        return whole

    if processes == 1:
        return total(map(play, shares))
    executor = workers.start(processes, humble=False)
    try:
        return total(executor.map(play, shares))
    finally:
        executor.shutdown(cancel_futures=True)

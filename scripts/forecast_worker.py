"""Plays fights for `scripts/forecasts compare`, with whichever checkout is the working directory.

Each line in is a request, and each line out its answer, both in JSON.
"""

import cProfile
import gc
import json
import runpy
import sys
import time
from functools import cache
from math import inf
from typing import Any

import msgspec

THEIRS = runpy.run_path("scripts/forecasts.py")


@cache
def matchup(level: int, mapped: bool) -> Any:
    kind = THEIRS.get("Matchup") or THEIRS["Trial"]  # as the first release calls it
    return kind(THEIRS["encounter"]("tactical-clash", level, mapped=mapped))


def play(level: int, mapped: bool, first: int, fights: int, counting: bool) -> dict[str, Any]:
    job = (matchup(level, mapped), 1, range(first, first + fights), inf, inf)
    profile, began = cProfile.Profile(), time.process_time()
    tally = profile.runcall(THEIRS["workers"].play, *job) if counting else THEIRS["workers"].play(*job)
    cost = sum(each.callcount for each in profile.getstats()) if counting else time.process_time() - began
    return {"cost": cost, "tally": msgspec.to_builtins(tally)}


gc.freeze()  # as a forecast's own workers do
gc.set_threshold(50_000)
for line in sys.stdin:
    print(json.dumps(play(*json.loads(line))), flush=True)

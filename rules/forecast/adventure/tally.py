"""Counts of what happened in many runs of an adventure. Like a fight's, they add up alike in any order."""

from collections.abc import Iterable

from msgspec import Struct

from rules.forecast.adventure.expedition import Expedition
from rules.forecast.tally import add_counts

SUMMED = ("fights", "rests")  # the other events are counted once in a run


class Tally(Struct, omit_defaults=True):
    endings: dict[str, int] = {}
    obstacles: dict[str, int] = {}  # why runs were stuck
    deaths: int = 0  # runs in which someone died
    xp: int = 0
    areas: dict[str, dict[str, int]] = {}  # by "PLACE/NUMBER", then by event
    bosses: int = 0  # runs that came to the Boss
    left: dict[str, int] = {}  # of each of the party's gauges then
    most: dict[str, int] = {}

    @property
    def played(self) -> int:
        return sum(self.endings.values())

    def add(self, other: "Tally") -> None:
        for name in ("endings", "obstacles", "left", "most"):
            add_counts(getattr(self, name), getattr(other, name))
        self.deaths += other.deaths
        self.xp += other.xp
        self.bosses += other.bosses
        for key, events in other.areas.items():
            add_counts(self.areas.setdefault(key, {}), events)


def _of_one(run: Expedition) -> Tally:
    tally = Tally(
        {run.ending: 1}, {run.why: 1} if run.why else {}, xp=run.xp, bosses=int(bool(run.at_the_boss))
    )
    for ((place, number), event), times in (+run.events).items():
        tally.areas.setdefault(f"{place}/{number}", {})[event] = times if event in SUMMED else 1
        tally.deaths |= event == "deaths"
    for name, (left, most) in run.at_the_boss.items():
        tally.left[name], tally.most[name] = left, most
    return tally


def tally_of(runs: Iterable[Expedition]) -> Tally:
    tally = Tally()
    for run in runs:
        tally.add(_of_one(run))
    return tally

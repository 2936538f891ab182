"""Counts of what happened in many fights. They are whole numbers, so they add up alike in any order."""

from collections.abc import Iterable, Mapping
from itertools import chain
from typing import TypeVar

from msgspec import Struct

from rules.forecast.runner import Playthrough
from rules.forecast.tactician import Itemising

K = TypeVar("K")


def add_counts(counts: dict[K, int], more: Mapping[K, int]) -> None:
    for key, number in more.items():
        counts[key] = counts.get(key, 0) + number


class HeroTally(Struct, omit_defaults=True):
    dropped: int = 0
    died: int = 0
    left: dict[str, int] = {}  # each gauge, summed over all fights
    used: dict[str, int] = {}  # by the ability's key


class Tally(Struct, omit_defaults=True):
    endings: dict[str, int] = {}
    drops: int = 0  # fights in which someone did
    deaths: int = 0
    rounds: dict[int, int] = {}  # how many fights ended in each
    heroes: dict[str, HeroTally] = {}
    party: int = 0  # how many living heroes go into each fight

    @property
    def played(self) -> int:
        return sum(self.endings.values())

    def add(self, other: "Tally") -> None:
        add_counts(self.endings, other.endings)
        add_counts(self.rounds, other.rounds)
        self.party = max(self.party, other.party)
        self.drops += other.drops
        self.deaths += other.deaths
        for hero_id, theirs in other.heroes.items():
            ours = self.heroes.setdefault(hero_id, HeroTally())
            ours.dropped += theirs.dropped
            ours.died += theirs.died
            add_counts(ours.left, theirs.left)
            add_counts(ours.used, theirs.used)


def tally_of(playthroughs: Iterable[Playthrough]) -> Tally:
    """The playthroughs are all of one matchup."""
    tally, itemising = Tally(), None
    for playthrough in playthroughs:
        tactician = playthrough.tactician
        if not tally.endings and isinstance(tactician, Itemising):
            itemising = tactician
        add_counts(tally.endings, {str(playthrough.ending): 1})
        if playthrough.ending != "unfinished":
            add_counts(tally.rounds, {playthrough.rounds: 1})
        tally.party = playthrough.party
        tally.drops += bool(playthrough.dropped)
        tally.deaths += bool(playthrough.died)
        for hero in playthrough.scene.fighters():
            own = tally.heroes.setdefault(hero.id, HeroTally())
            own.dropped += hero.id in playthrough.dropped
            own.died += hero.id in playthrough.died
            gauges = tactician.gauges(playthrough.scene, hero)
            add_counts(own.left, {name: max(0, left) for name, (left, _) in gauges.items()})
        if itemising:
            for user, key in chain(playthrough.taken, *map(itemising.uses, playthrough.given)):
                if user in tally.heroes:
                    add_counts(tally.heroes[user].used, {key: 1})
    return tally

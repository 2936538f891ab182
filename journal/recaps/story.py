"""Where the party went in one night, and what it chose there."""

from collections import deque
from collections.abc import Iterator
from itertools import groupby

from journal.recaps.battles import Foe, kinds
from rules.core.facts import Explored
from rules.core.telling import Fact
from rules.text.words import listed

MOST = 200  # the latest rooms and choices, so that the recap fits a page


def _choices(facts: list[Explored]) -> str:
    by_hero: dict[str, dict[str, None]] = {}
    for fact in facts:
        by_hero.setdefault(fact.who.name, {})[f"“{fact.what}”"] = None
    return "; ".join(f"{hero} chose {listed(choices)}" for hero, choices in by_hero.items())


def _lines(told: list[Explored]) -> Iterator[str]:
    """Rooms that follow each other share a line, and so do the choices in one talk."""

    def topic(fact: Explored) -> tuple[str, str]:
        return ("rooms", "") if fact.how == "told" and fact.title else (fact.how, fact.title)

    for (how, title), alike in groupby(told, topic):
        facts = list(alike)
        if how == "rooms":
            yield f"The party found {listed(fact.title for fact in facts)}."
        elif how == "chose":
            yield f"{title}: {_choices(facts)}." if title else f"{_choices(facts)}."
        elif how == "gone":
            yield f"{kinds(Foe(foe.name) for fact in facts for foe in fact.group)} left."
        elif how == "arrived":
            yield f"The party came to {', then to '.join(fact.what for fact in facts)}."
        elif how == "ended":
            yield f"The adventure in {facts[0].what} came to its end."
        else:
            yield from (fact.what for fact in facts)


class Story:
    def __init__(self) -> None:
        self._facts: deque[Explored] = deque(maxlen=MOST)
        self._place = ""
        self._rooms: set[tuple[str, str]] = set()

    def add(self, facts: list[Fact]) -> None:
        """Of one step, as the players were told it."""
        ending = False
        for fact in (each for each in facts if isinstance(each, Explored)):
            if fact.how == "arrived":
                is_news, self._place = fact.what != self._place, fact.what
            elif fact.how == "told" and fact.title:
                is_news = (self._place, fact.title) not in self._rooms
                self._rooms.add((self._place, fact.title))
            else:
                is_news = fact.how in ("chose", "gone", "ended") or (ending and fact.how == "told")
            ending |= fact.how == "ended"
            if is_news:
                self._facts.append(fact)

    def parts(self) -> tuple[Iterator[str], Iterator[str]]:
        """What is told before the fights, and an ending, which is told after them unless play went on."""
        facts = list(self._facts)
        cut = max((at for at, fact in enumerate(facts) if fact.how == "ended"), default=len(facts))
        if any(fact.how != "told" or fact.title for fact in facts[cut + 1 :]):
            cut = len(facts)
        return _lines(facts[:cut]), _lines(facts[cut:])

"""Telling apart things that would have one name."""

import itertools
import unicodedata
from collections import Counter
from collections.abc import Iterable

from rules.core.refusal import require
from rules.core.scene import AnyScene, Hero
from rules.core.stored import NAME_LENGTH


def folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def _first_free(name: str, marks: Iterable[str], taken: Iterable[str], length: int) -> str:
    used = set(map(folded, taken))
    marked = (name[: length - len(mark)] + mark for mark in marks)
    return next(each for each in itertools.chain([name], marked) if folded(each) not in used)


def distinct(name: str, taken: Iterable[str], word: str = "copy", length: int = NAME_LENGTH) -> str:
    """`name` if it is free, or else the first free one of “name (copy)”, “name (copy 2)” and so on."""
    marks = (f" ({word}{f' {number}' if number > 1 else ''})" for number in itertools.count(1))
    return _first_free(name, marks, taken, length)


def for_hero(scene: AnyScene, name: str, hero: Hero | None = None) -> str:
    """`name` if no hero but `hero` has it, or else the first free one of “name 2”, “name 3” and so on."""
    taken = (other.name for other in scene.everyone() if other is not hero and other.away != "deleted")
    return _first_free(name, (f" {number}" for number in itertools.count(2)), taken, NAME_LENGTH)


def must_be_no_new_namesakes(before: AnyScene, after: AnyScene) -> None:
    """For a change that no command made, such as an undo."""
    known = {hero.id: hero.name for hero in before.heroes.values()}
    bearers = Counter(folded(hero.name) for hero in after.heroes.values())
    for hero in after.heroes.values():
        unique = known.get(hero.id) == hero.name or bearers[folded(hero.name)] == 1
        require(unique, f"Another hero is called {hero.name}. Rename that one first.", "name")

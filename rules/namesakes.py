"""Telling a copy from what it was copied from."""

import itertools
import unicodedata
from collections.abc import Iterable

from rules.scene import NAME_LENGTH


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def distinct(name: str, taken: Iterable[str], word: str = "copy", length: int = NAME_LENGTH) -> str:
    """`name` if it is free, or else the first free one of “name (copy)”, “name (copy 2)” and so on."""
    folded = set(map(_folded, taken))
    marks = (f" ({word}{f' {number}' * (number > 1)})" for number in itertools.count(1))
    marked = (name[: length - len(mark)] + mark for mark in marks)
    return next(each for each in itertools.chain([name], marked) if _folded(each) not in folded)

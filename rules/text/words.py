"""Small helpers for the sentences that the rules write."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence

_SEVERAL = re.compile(r"([0-9]{1,6}) ?[x×] (.+)|(.+?) \(?[x×] ?([0-9]{1,6})\)?", re.IGNORECASE)


def signed(value: int) -> str:
    return f"+{value}" if value >= 0 else f"−{-value}"


def count(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def in_megabytes(megabytes: float) -> str:
    """Rounded up, so that what is just past a limit does not seem to be at it."""
    return f"{math.ceil(round(10 * megabytes, 6)) / 10:,.1f} MB"


def listed(words: Iterable[str], last: str = "and") -> str:
    *most, final = list(words) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def times(name: str, number: int) -> str:
    """No line breaks between the name and its number."""
    return f"{name}\N{NO-BREAK SPACE}×\N{NO-BREAK SPACE}{number}" if number > 1 else name


def few(names: Sequence[str], most: int) -> str:
    """Of a crowd, that many by name and the rest by number. One more is named rather than counted."""
    if len(names) > most + 1:
        return listed([*names[:most], count(len(names) - most, "other")])
    return listed(names)


def kebab(name: str) -> str:
    return "".join(f"-{c.lower()}" if c.isupper() else c for c in name).lstrip("-")


def between_commas(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.split(","))))


def name_and_number(text: str) -> tuple[str, int]:
    """Of “2 x Rope”, “Rope x2” or “Rope”."""
    found = _SEVERAL.fullmatch(text)
    return (found[2] or found[3], int(found[1] or found[4])) if found else (text, 1)


def true_of(phrases: Mapping[str, object]) -> list[str]:
    return [phrase for phrase, holds in phrases.items() if holds]

"""A map written as text, a letter to a square."""

from collections.abc import Iterator
from typing import Any

BRUSHES = {
    "#": "wall",
    "+": "door",
    ":": "rubble",
    "~": "water",
    "o": "cover",
    "^": "raise",
    "m": "mist",
    "s": "smoke",
    "1": "minor",
    "2": "major",
    "3": "lethal",
}


def strokes(plan: str) -> Iterator[dict[str, Any]]:
    """The fields of each `paint` command that it takes to draw it on a map of its size."""
    letters = {(x, y): letter for y, row in enumerate(plan.split()) for x, letter in enumerate(row)}
    yield {"brush": "erase", "squares": list(letters)}
    for letter, brush in BRUSHES.items():
        if squares := [square for square, found in letters.items() if found == letter]:
            yield {"brush": brush, "squares": squares}

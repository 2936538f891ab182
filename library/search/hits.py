"""What a search finds, and how a name is matched."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from rules.text import alphabet


@dataclass(frozen=True)
class Hit:
    name: str
    url: str
    detail: str = ""
    excerpt: list[tuple[str, bool]] = field(default_factory=list)  # each word, and whether it was wanted


def holds(text: str, words: list[str]) -> bool:
    folded = alphabet.fold(text)
    return all(word in folded for word in words)


def in_order(hits: Iterable[Hit], words: list[str]) -> list[Hit]:
    """A name that starts with what was typed comes first."""
    typed = " ".join(words)
    return sorted(
        hits, key=lambda hit: (not alphabet.fold(hit.name).startswith(typed), alphabet.order(hit.name))
    )

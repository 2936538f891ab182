"""The plot of how many rounds the fights took."""

from dataclasses import dataclass
from math import ceil

from rules.forecast.figures import Chance, Figures

MAX_BARS = 12
TOP, BASE = 12, 88  # of the plot's height, in percent; the rest is for labels


@dataclass(frozen=True)
class Bar:
    """Placed in percent, so that the plot fits any width while its text keeps its size."""

    label: str
    chance: Chance
    x: str
    middle: str
    width: str
    y: str
    height: str


def bars(figures: Figures) -> list[Bar]:
    """One for each round, or for several. Rare long fights share the last."""
    rounds = figures.tally.rounds
    if not rounds:
        return []
    first, longest = min(rounds), max(rounds)
    last = next(r for r in sorted(rounds) if 100 * sum(n for k, n in rounds.items() if k > r) < figures.ended)
    step = ceil((last - first + 1) / MAX_BARS)
    spans = [(low, low + step - 1) for low in range(first, last + 1, step)]
    spans[-1] = (spans[-1][0], longest)
    counts = [sum(n for r, n in rounds.items() if low <= r <= high) for low, high in spans]
    slot = 100 / max(len(spans), 5)
    margin, found = (100 - slot * len(spans)) / 2, []
    for place, ((low, high), count) in enumerate(zip(spans, counts, strict=True)):
        height, left = (BASE - TOP) * count / max(counts), margin + slot * place
        label = str(low) if low == high else f"{low}+" if high == longest else f"{low}–{high}"
        sizes = (left + slot * 0.08, left + slot / 2, slot * 0.84, BASE - height, height)
        found.append(Bar(label, Chance(count, figures.fights), *(f"{size:.2f}%" for size in sizes)))
    return found

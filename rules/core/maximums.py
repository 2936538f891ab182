"""Keeping HP and pools in step with a maximum that has changed."""

from rules.core.scene import Figure
from rules.core.stored import MAX_COUNT


def follow(figure: Figure, name: str, change: int, least: int = 0) -> None:
    """Move the number `name` as far as its maximum has moved, but not below `least`.

    What it could not give up comes out of the next rise, so that lowering and raising a maximum heals nobody.
    """
    owed = figure.overdrawn.get(name, 0)
    repaid = min(owed, max(0, change))
    wanted = getattr(figure, name) + change - repaid
    setattr(figure, name, max(least, wanted))
    forgive(figure, name)
    if owed := owed - repaid + max(0, least - wanted):
        figure.overdrawn[name] = min(owed, MAX_COUNT)


def forgive(figure: Figure, name: str) -> None:
    """For a number that starts afresh: one that a rest has filled, or the Guide has set."""
    figure.overdrawn = {key: owed for key, owed in figure.overdrawn.items() if key != name}

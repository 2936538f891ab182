"""A system may let a player name their hero on the invite's own page, and go straight into the fight."""

from typing import Protocol, runtime_checkable

from rules.core.commands import AnyCommand
from rules.core.scene import AnyScene, Hero


@runtime_checkable
class QuickJoining(Protocol):
    arrival: type[AnyCommand]
    """Has a `name`. It is given as the new member, in the running fight if there is one.

    The system's folder holds its fields' markup, as `campaigns/_arrival.html`.
    """

    def namesake(self, scene: AnyScene, name: str) -> Hero | None:
        """The hero that someone who types this name means to claim."""

"""What a game shows. Each takes a scene from which its audience's secrets have gone, and gives values."""

from collections.abc import Iterable
from typing import Any, Protocol

from rules.core.commands import Given, Sender
from rules.core.questions import Marking
from rules.core.scene import AnyScene
from rules.text.reference import Section
from rules.views.board import BoardView
from rules.views.picking import Controls, Draft
from rules.views.picks import Ready
from rules.views.sheets import Glance
from rules.views.table import TableView
from rules.views.tokens import Token


class Views(Protocol):
    def table(self, scene: AnyScene, *, guide: bool) -> TableView: ...

    def token_of(self, scene: AnyScene, figure: Any, *, guide: bool) -> Token: ...

    def board_of(self, scene: AnyScene, tokens: list[Token]) -> BoardView | None: ...

    def controls(
        self, scene: AnyScene, sender: Sender, draft: Given, marking: Marking | None
    ) -> Controls: ...

    def ready(self, scene: AnyScene, sender: Sender, draft: Given) -> Iterable[Ready]:
        """What a fight's dock leads to, for the figure that `draft` picks. Some may yet be refused."""

    def tap(self, scene: AnyScene, sender: Sender, given: Given, marking: Marking | None) -> Draft:
        """The draft after the tap that it names: `pick` for a figure, or `square`."""

    def glance(self, scene: AnyScene, hero: Any) -> Glance: ...

    def sheet(self, scene: AnyScene, hero: Any, draft: Given) -> Glance: ...

    def vitals(self, scene: AnyScene, hero: Any) -> dict[str, str]:
        """A hero's figures by name, to compare before and after a command."""

    def reminders(self, scene: AnyScene, hero: Any) -> list[str]:
        """What waits for this hero's player between games."""

    def shared(self, scene: AnyScene) -> object:
        """What the heroes have in common, besides loot."""

    def reference(self, scene: AnyScene) -> list[Section]:
        """The rules as this campaign plays them."""

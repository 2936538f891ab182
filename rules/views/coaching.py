"""Hints for a newcomer. A game picks one from what a viewer can see, and says what makes it needless."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rules.core.questions import Question
from rules.core.scene import AnyScene
from rules.views.picking import Controls
from rules.views.things import View


class Tip(View, frozen=True):
    lesson: str
    text: str
    control: str = ""  # the one that it is about, as learning.css names it


@dataclass(frozen=True)
class Glimpse:
    """What one viewer has before them: a fight, a place, or else an adventure's first page."""

    scene: AnyScene  # with its secrets taken out
    guide: bool
    hero: str = ""  # the one that they play in a place
    questions: Sequence[Question] = ()  # theirs to answer
    controls: Controls | None = None  # in a fight


@dataclass(frozen=True)
class Deed:
    """A command by its name, or else "answer" or "undo"."""

    name: str
    guide: bool
    values: Mapping[str, Any]
    showing: str  # the lesson whose hint was on the page


class Coach:
    lessons: tuple[str, ...] = ()

    def tips(self, glimpse: Glimpse) -> Iterator[Tip]:
        """All that matter now, the most pressing first."""
        return iter(())

    def shown_by(self, deed: Deed) -> Iterator[str]:
        """The lessons that someone who does this has no more need of."""
        return iter(())

    def tip(self, glimpse: Glimpse, seen: Collection[str]) -> Tip | None:
        return next((each for each in self.tips(glimpse) if each.lesson not in seen), None)

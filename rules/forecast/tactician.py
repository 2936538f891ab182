"""What a system provides so that its fights can be played with nobody at the table."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, runtime_checkable

from rules.core.commands import AnyCommand
from rules.core.dice import Die
from rules.core.questions import Answer, Question
from rules.core.scene import AnyScene

WALLS = (
    "Fog plays no part, but walls and the dark do. Both sides walk round walls and open shut doors to get a "
    "shot. Nobody opens a locked or secret door."
)


@dataclass(frozen=True)
class Adjustment:
    """A change to the foes. The Guide applies it with one button, so it is one command with a `title`."""

    label: str  # such as "Add 2 Minions"
    command: AnyCommand


class Tactician(Protocol):
    """Plays both sides and the Guide. It keeps nothing between calls, and rolls no dice of its own.

    Only `rest` and `gather` change the scene. All else is done by commands, checked as at the table.
    """

    def rest(self, scene: AnyScene) -> None:
        """Put the fight's living heroes on their feet, with everything that a full rest gives back."""

    def start(self, scene: AnyScene) -> AnyCommand:
        """Starts a prepared fight."""

    def play(self, scene: AnyScene) -> Iterable[AnyCommand]:
        """What happens next: one command, or a generator of several, such as a whole turn.

        Each has been played on `scene`, with its follow-ups and what was `due`, before the next is drawn. The
        rest are left undrawn once a side has nobody standing. It is called again until then, so it must
        always move the fight on, and must bring hidden foes into it. A refused command is skipped and kept
        in `Playthrough.refused`, which a system's tests should find empty.
        """

    def answer(self, scene: AnyScene, question: Question, command: AnyCommand) -> Answer:
        """Answers an offer, or a question for anyone, that the running `command` asks. Dice are not asked."""

    def aftermath(self, scene: AnyScene) -> Iterable[AnyCommand]:
        """What is played out after a victory, such as stabilising. Drawn like `play`, but only once."""

    def died(self, hero: Any, won: bool) -> bool:
        """Is this hero lost, after the aftermath or a defeat? Anyone who stops being `up` has dropped."""

    def gauges(self, scene: AnyScene, hero: Any) -> Mapping[str, tuple[int, int]]:
        """HP, then each pool, by name: what is left and the most. Always the same names for one hero."""

    def tactics(self, scene: AnyScene) -> Mapping[str, Sequence[str]]:
        """How the fight is played, as sentences under headings such as "Heroes" and "Foes"."""

    def unused(self, scene: AnyScene, hero: Any) -> Sequence[str]:
        """The names of this hero's abilities that these tactics never use in this fight."""

    def adjustments(self, scene: AnyScene, harder: bool) -> Sequence[Adjustment]:
        """Up to six changes that should make the fight harder, or easier, the mildest first."""


@runtime_checkable
class Itemising(Protocol):
    """A tactician may do this too. The page then says how often each hero used each ability."""

    def weighed(self, scene: AnyScene, hero: Any) -> Mapping[str, str]:
        """The names of the abilities that this hero may use, by key. An offer's key is its option's name."""

    def uses(self, command: AnyCommand) -> Iterable[tuple[str, str]]:
        """The abilities that a command declares, each as its user's id and its key."""


@runtime_checkable
class Gathering(Protocol):
    """A tactician may do this too, if its game lets heroes into a fight without the Guide's adding them."""

    def gather(self, scene: AnyScene, turnout: int | None) -> None:
        """Bring in those who are free to come. To reach a `turnout`, leave some out or add stand-ins."""


class Leading(Protocol):
    """A tactician does this too if the computer can guide its game. Whole adventures can then be forecast."""

    def recruit(self, scene: AnyScene, die: Die, heroes: int, level: int) -> Iterable[tuple[str, AnyCommand]]:
        """Makes ready heroes. Each command is played before the next is drawn, and comes after its id.

        Like heroes get like ids, so that what the tactics have learnt of one holds in the next run too.
        """

    def care(self, scene: AnyScene, *, rested: bool) -> Iterable[Sequence[AnyCommand]]:
        """What players would do before they walk on, as beats. They have `rested` since the last fight."""

    def is_rest(self, command: AnyCommand) -> bool: ...

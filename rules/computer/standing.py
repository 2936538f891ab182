"""Standing answers: what a player says once, so that other people's turns need not wait for them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from rules.core.play import DICE
from rules.core.questions import Option, Question
from rules.core.scene import AnyScene

Pick = Callable[[AnyScene, Question], Option | None]  # None is the plain answer
Chosen = Mapping[str, str]  # the key of a way, by the key of its subject

ROUTINE = "routine"  # in any game, the subject of its `routine` moments


def plainly(scene: AnyScene, question: Question) -> None:
    return None


def best_offer(scene: AnyScene, question: Question) -> Option | None:
    return max(question.offers, key=lambda each: (each.chance or 0, each.cost == "Free"), default=None)


@dataclass(frozen=True)
class Way:
    """It always has an answer, or the table would wait after all."""

    key: str
    label: str
    pick: Pick = plainly


@dataclass(frozen=True)
class Subject:
    """Something that the rules keep asking. Its key and those of its ways are stored."""

    key: str
    label: str
    moments: tuple[str, ...]
    ways: tuple[Way, ...]
    help: str = ""
    out_of_turn: bool = False  # a player is still asked in a command that they gave themselves

    def way(self, chosen: Chosen) -> Way | None:
        return next((each for each in self.ways if each.key == chosen.get(self.key)), None)


REAL_DICE = Subject(
    "dice",
    "My real dice, out of turn",
    (DICE,),
    (Way("plain", "Let the server roll"),),
    "For rolls that someone else sets off. It matters only if you roll real dice.",
    out_of_turn=True,
)

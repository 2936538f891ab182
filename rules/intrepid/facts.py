"""What can happen in Intrepid and in no other game."""

from typing import Literal

from rules.core.facts import Attacked, Finished, SharedFact, Started
from rules.core.modifiers import Part
from rules.core.telling import Cue, Fact, Named
from rules.intrepid.state import Outcome, Terms


class Struck(Attacked, frozen=True):
    blaster: bool = False


class Announced(Started, frozen=True):
    terms: Terms


class Reported(Finished, frozen=True):
    """All that the report holds. A hostile that stayed hidden is not even counted."""

    outcome: Outcome
    objective: str = ""
    summary: str = ""
    hostiles: int = 0
    defeated: int = 0
    standing: tuple[Named, ...] = ()
    withdrawn: tuple[Named, ...] = ()
    out: tuple[Named, ...] = ()
    marked: tuple[Named, ...] = ()  # who bear the lasting consequence
    lasting: str = ""


class Declared(Fact, frozen=True):
    terms: Terms
    part: Literal["mode", "objective", "scale"] = "mode"


class Fell(Fact, frozen=True):
    """The `group` is out, or else bears the `lasting` consequence."""

    kind = "fall"

    lasting: str | None = None

    @property
    def cue(self) -> Cue | None:
        return Cue("fall", self.befallen) if self.lasting is None else None


class Swept(Fact, frozen=True):
    """Damage to a `group`: first as the Guide gave it, then as some took it."""

    kind = "damage"

    how: Literal["given", "reducible", "taken"]
    amount: int

    @property
    def cue(self) -> Cue | None:
        return Cue("damage", self.befallen, amount=self.amount) if self.how == "taken" else None


class Recovered(Fact, frozen=True):
    """The `group` is at full HP, or else `whom` is back in the scene."""


class Acted(Fact, frozen=True):
    how: Literal["passed", "landed", "sent", "lapsed", "emoted", "again"]
    text: str = ""  # the emote, or the reason

    @property
    def kind(self) -> str:
        return "turn" if self.how in ("passed", "landed", "sent") else self.how


class Scaled(Fact, frozen=True):
    percent: int


class Fitted(Fact, frozen=True):
    heroes: int
    came: int
    went: int


class Mastered(Fact, frozen=True):
    offense: Part
    defense: Part
    was: str = ""  # the name before
    arrives: bool = False


class Consented(Fact, frozen=True):
    kind = "consent"

    to: Literal["pvp", "lasting"]
    on: bool


class Enrolled(Fact, frozen=True):
    new: int
    updated: int


AnyFact = (
    SharedFact | Struck | Announced | Reported | Declared | Fell | Swept | Recovered | Acted | Scaled
    | Fitted | Mastered | Consented | Enrolled
)  # fmt: skip

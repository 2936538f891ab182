"""What can happen in Easy Play and in no other game."""

from typing import Literal

from rules.core.facts import SharedFact
from rules.core.modifiers import Part
from rules.core.telling import Cue, Fact
from rules.easyplay.state import Attribute


class Evaded(Fact, frozen=True):
    """`who` is attacked by `whom`. With no roll, the ability `thanks_to` made it certain."""

    kind = "evasion"

    thanks_to: str = ""

    @property
    def cue(self) -> Cue:
        return Cue("miss" if self.thanks_to or self.success else "hit", (self.who.id,), self.whom.id)


class Checked(Fact, frozen=True):
    attribute: Attribute

    @property
    def kind(self) -> str:
        return "foe-check" if self.who.foe else "check"


class Dying(Fact, frozen=True):
    how: Literal["fell", "bleeding", "helpless", "spared", "bled-out", "killed"]
    turns: int = 0
    damage: int = 0

    @property
    def kind(self) -> str:
        return {"fell": "fall", "bleeding": "bleed", "bled-out": "death", "killed": "death"}.get(
            self.how, "dying"
        )


class InitiativeRolled(Fact, frozen=True):
    """By a hero, or else by the Guide for the target."""

    kind = "initiative"


class TurnEnded(Fact, frozen=True):
    kind = "turn"

    lost_to: str = ""  # the condition that took the whole turn


class FoesActed(Fact, frozen=True):
    how: Literal[
        "sent", "rallied", "held", "broke", "overruled", "fled", "surrendered", "minions", "lair", "erupted"
    ]

    @property
    def kind(self) -> str:
        return "phase" if self.how == "sent" else "morale"


class PowerUsed(Fact, frozen=True):
    """A disguised foe's has no `name`. The `rule` comes with a power's first use."""

    kind = "ability"

    name: str = ""
    rule: str = ""


class Handled(Fact, frozen=True):
    how: Literal["wielded", "fetched", "readied", "stowed", "handed", "too-heavy", "second-suit"]
    item: str


class Searched(Fact, frozen=True):
    found: int


class Complicated(Fact, frozen=True):
    how: Literal["rolled", "picked", "hazard"]
    what: str


class Advanced(Fact, frozen=True):
    """`amount` is the XP, or else the level."""

    how: Literal["earned", "due", "reached", "taken-back"]
    amount: int
    gains: tuple[str, ...] = ()


class Rested(Fact, frozen=True):
    rest: str
    gains: tuple[Part, ...]


class SheetChanged(Fact, frozen=True):
    how: Literal["talents", "alias", "phase", "cover", "no-cover"]
    gained: tuple[str, ...] = ()
    lost: tuple[str, ...] = ()
    name: str = ""  # of the talent, or the phase
    alias: str = ""


class Warned(Fact, frozen=True):
    kind = "warning"

    how: Literal["too-heavy", "idle-shield", "stash-full", "lost"]
    things: tuple[str, ...] = ()
    amount: int = 0


class Driven(Fact, frozen=True):
    how: Literal["boarded", "left", "crashed", "flees", "pursues", "gained", "over"]
    vehicle: str
    detail: str = ""  # the quarry, or how the chase ended
    step: tuple[int, int] = (0, 0)  # and of how many


class Guided(Fact, frozen=True):
    """By the computer."""

    kind = "story"

    how: Literal["found", "undisturbed", "come-round", "days-pass", "old-key"]
    risk: int = 0  # in 6


AnyFact = (
    SharedFact | Evaded | Checked | Dying | InitiativeRolled | TurnEnded | FoesActed | Handled | Searched
    | Complicated | Advanced | Rested | SheetChanged | Warned | Driven | PowerUsed | Guided
)  # fmt: skip

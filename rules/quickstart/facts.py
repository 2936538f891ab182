"""What can happen in Quickstart and in no other game."""

from typing import Literal

from rules.core.facts import Attacked, ItemGiven, SharedFact
from rules.core.telling import Cue, Fact
from rules.ground.grid import Square
from rules.quickstart.state import Concealment, Posture, Weapon

Again = Literal["", "now", "still"]  # an attack is told a second time, once luck has turned it or has not
Gait = Literal["move", "step", "sprint", "charge"]


class Struck(Attacked, frozen=True):
    again: Again = ""
    damage: int | None = None


class Rolled(Fact, frozen=True):
    """A roll that is no attack. `on` is what luck is added to."""

    kind: Literal["initiative", "perception", "check", "resist", "stability", "luck", "vigor", "dice"] = (
        "dice"
    )
    on: str = ""


class Fell(Fact, frozen=True):
    status: Literal["unconscious", "dead"]

    @property
    def kind(self) -> str:
        return "down" if self.whom.foe else "death" if self.status == "dead" else "fall"


class Went(Fact, frozen=True):
    kind = "move"

    gait: Gait
    feet: int = 0
    to: Square | None = None
    via: tuple[Square, ...] = ()  # the squares before `to`

    @property
    def cue(self) -> Cue | None:
        return Cue("walk", (self.who.id,), route=(*self.via, self.to)) if self.to else None


class Postured(Fact, frozen=True):
    """By their own action, by a hit, or else as the Guide has set it."""

    how: Literal["took", "knocked", "set"]
    posture: Posture | None = None
    concealment: Concealment = ""

    @property
    def kind(self) -> str:
        return "move" if self.how == "took" else "effect"


class TurnBegan(Fact, frozen=True):
    kind = "turn"

    hindered_by: str = ""


class SheetChanged(Fact, frozen=True):
    how: Literal["stat-block", "uses", "day", "focus", "enhanced"]
    amount: int = 0
    weapon: str = ""


class Armed(Fact, frozen=True):
    """`whom`, or else the bestiary's `beast`, gains or loses an attack."""

    weapon: Weapon
    lost: bool = False
    beast: str = ""


class Equipped(ItemGiven, frozen=True):
    """With homebrew: a weapon, or else armour."""

    weapon: Weapon | None = None
    armor: tuple[int, int] = (0, 0)  # before and after


AnyFact = SharedFact | Struck | Rolled | Fell | Went | Postured | TurnBegan | SheetChanged | Armed | Equipped

"""What a rule stops to ask, and who answers."""

from typing import Literal, Protocol

from msgspec import Struct

from rules.core.dice import Roll, Throw
from rules.ground.grid import Square

PERSON = "person/"  # starts the id of a player who is asked as themselves, having no hero


class Option(Struct, kw_only=True, omit_defaults=True):
    """One button. The same ability can be several, told apart by `choice`, `second` or `to`."""

    name: str
    label: str
    cost: str = ""
    detail: str = ""
    chance: int | None = None
    why_not: str = ""
    futile: bool = False  # allowed, but it would change nothing
    choice: str | None = None
    second: str | None = None
    to: Square | None = None

    @property
    def one_of_several(self) -> bool:
        """Its `detail` is the ability's, and is said once for all the ways to use it."""
        return bool(self.choice or self.second or self.to)

    @property
    def key(self) -> str:
        square = f"{self.to[0]},{self.to[1]}" if self.to else None
        return "/".join(filter(None, (self.name, self.choice, self.second, square)))


class Marking(Struct, kw_only=True):
    """Squares for the Guide to mark on the map."""

    most: int = 1
    radius: int = 0
    proposed: list[Square] = []


class Question(Struct, kw_only=True, omit_defaults=True):
    moment: str
    who: str | None  # a hero's id; None is the Guide
    prompt: str
    options: list[Option] = []  # the first is the plain answer
    optional: bool = False  # an offer: nobody is asked unless something is worth taking
    taken: list[str] = []  # offers already accepted at this moment
    throw: Throw | None = None  # the roll that follows, or whose faces are asked for
    marking: Marking | None = None
    stake: int = 0  # the damage that a failed roll would cost
    subject: str = ""  # of the standing answers that would settle it
    key: str = ""

    @property
    def for_onlooker(self) -> bool:
        return bool(self.who and self.who.startswith(PERSON))

    @property
    def about(self) -> str:
        """The id of the figure that it concerns, such as the foe that was hit, or ""."""
        return self.key.removeprefix(f"{self.moment}:{self.who or ''}:").rpartition(":")[0]

    @property
    def offers(self) -> list[Option]:
        """Those besides the plain answer that can be taken, and would change something."""
        return [each for each in self.options[1:] if not (each.why_not or each.futile)]

    @property
    def worth_asking(self) -> bool:
        return not self.optional or bool(self.offers)


class Answer(Struct, kw_only=True, omit_defaults=True):
    option: Option | None = None
    squares: list[Square] = []
    roll: Roll | None = None
    by: Literal["", "standing", "computer"] = ""  # if it was given in someone's stead


class Answerer(Protocol):
    """Replies at once, or with None to stop the rule until a person has."""

    def roll(self, throw: Throw) -> Roll | None: ...

    def roll_for(self, throw: Throw) -> Roll:
        """Roll after all, for a person who was asked for real dice."""

    def choose(self, question: Question) -> Answer | None:
        """It is also asked for the real dice that `roll` has left to a person."""

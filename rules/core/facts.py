"""The facts that all games share. `wording` has their sentences."""

from typing import Literal

from msgspec import Struct

from rules.core.telling import NOBODY, Cue, Fact, Named
from rules.ground.grid import Square

AttackOutcome = Literal["hit", "miss", "critical", "open"]  # "open": there was no number to reach
HomebrewChange = Literal["added", "edited", "retired", "deleted", "restored"]


class Said(Fact, frozen=True):
    """From a history of schema 1, which kept only sentences."""

    text: str
    kind: str = ""
    chat: tuple[str, ...] = ()


class Dropped(Fact, frozen=True):
    """A waiting command was given up, or else went on without its offer. `whom` was being asked."""

    reason: str
    prompt: str = ""
    went_on: bool = False


class AnsweredFor(Fact, frozen=True):
    """`who` was not asked, or did not answer in time. With no `answer`, it was a roll or a square."""

    by: Literal["standing", "computer"]
    answer: str = ""
    turn: bool = False  # their whole turn follows


class Edit(Struct, frozen=True):
    field: str
    before: str
    after: str


class Corrected(Fact, frozen=True):
    """Values were set by hand: by the Guide on `whom`, or by an `admin` on `what`."""

    kind = "correction"

    edits: tuple[Edit, ...] = ()
    reason: str = ""
    admin: str = ""  # their name
    what: str = ""  # such as "hero Wren"
    how: Literal["edited", "added", "deleted"] = "edited"


class Used(Fact, frozen=True):
    kind = "ability"

    abilities: tuple[str, ...]
    cost: str = ""


class Narrated(Fact, frozen=True):
    """An ability's own line, with {who}, {whom} and {at} for the names."""

    line: str
    kind: Literal["story", "ability", "move"] = "story"
    at: Square | None = None


class Attacked(Fact, frozen=True):
    kind = "attack"

    weapon: str = ""
    outcome: AttackOutcome = "open"

    @property
    def cue(self) -> Cue:
        return Cue(self.outcome, self.befallen, self.who.id)


class Hurt(Fact, frozen=True):
    """`number` is the damage, where players may know it."""

    drops: bool = False

    @property
    def kind(self) -> str:
        return "down" if self.drops else "damage"

    @property
    def cue(self) -> Cue:
        amount = self.total if self.number else None
        return Cue("fall" if self.drops else "damage", self.befallen, amount=amount)


class Healed(Fact, frozen=True):
    kind = "heal"

    @property
    def cue(self) -> Cue:
        return Cue("heal", self.befallen, amount=self.total)


class Revived(Fact, frozen=True):
    kind = "revive"

    hp: int = 0

    @property
    def cue(self) -> Cue:
        return Cue("heal", self.befallen)


class Affected(Fact, frozen=True):
    kind = "effect"

    effect: str
    rule: str = ""
    condition: bool = False
    ends: bool = False


class PoolChanged(Fact, frozen=True):
    kind = "pool"

    pool: str
    points: int
    spent: bool = False


class Moved(Fact, frozen=True):
    kind = "move"

    how: Literal[
        "moved", "stopped", "placed", "pushed", "pulled", "not-pushed", "took-off", "landed", "vanished"
    ] = "moved"
    to: Square | None = None
    steps: int = 0
    via: tuple[Square, ...] = ()  # the squares before `to`

    @property
    def cue(self) -> Cue | None:
        return Cue("walk", ((self.who or self.whom).id,), route=(*self.via, self.to)) if self.to else None


class Called(Fact, frozen=True):
    """The Guide asks the `group` for a check."""

    check: str
    about: str = ""
    dc: int | None = None


class PhaseBegan(Fact, frozen=True):
    kind = "phase"

    round: int
    phase: str = ""


class Started(Fact, frozen=True):
    """`group` is the party."""

    kind = "start"

    fight: str


class Finished(Fact, frozen=True):
    kind = "finish"

    fight: str
    rounds: int


class FightChanged(Fact, frozen=True):
    how: Literal[
        "prepared", "paused", "resumed", "renamed", "deleted", "restored", "notes", "opened", "closed"
    ]
    fight: str


class CastChanged(Fact, frozen=True):
    how: Literal["joined", "appeared", "left", "up", "fled", "surrendered"]


class Disguised(Fact, frozen=True):
    true_name: str
    unmasked: bool = False


class MapChanged(Fact, frozen=True):
    kind = "map"

    how: Literal[
        "sized", "removed", "painted", "picture", "no-picture", "aligned", "drawn", "revealed", "hidden",
        "fogged",
    ]  # fmt: skip
    size: Square = (0, 0)
    brush: str = ""
    squares: int = 0


class DoorUsed(Fact, frozen=True):
    """`at` is where `who` stood. With nobody, it was the Guide's doing."""

    kind = "door"

    how: Literal["opened", "shut", "locked", "tried", "unlocked", "picked", "forced"]
    door: str = "door"
    key: str = ""
    at: Square | None = None


class Explored(Fact, frozen=True):
    how: Literal[
        "arrived", "left", "follows", "apart", "frozen", "thawed", "entered", "told", "met", "spied", "woken",
        "ambush", "found", "nothing", "disarmed", "took", "stocked", "peopled",
        "talk", "chose", "paid", "talk-left", "gone", "ended",
    ]  # fmt: skip
    what: str = ""
    at: Square | None = None
    title: str = ""  # of the area whose words are told, or of the talk in which one chooses

    @property
    def kind(self) -> str:
        if self.how in ("met", "spied", "found", "took"):
            return "discovery"
        return {"stocked": "map", "peopled": "map", "told": "story"}.get(self.how, "explored")


class Sprung(Fact, frozen=True):
    kind = "discovery"


class HeroChanged(Fact, frozen=True):
    how: Literal[
        "joined", "offered", "adopted", "waits", "back", "renamed", "story", "notes",
        "portrait", "no-portrait", "retired", "buried", "deleted",
    ]  # fmt: skip
    was: str = ""  # the name before
    archetype: str = ""


class TagsMoved(Fact, frozen=True):
    """Loot Tags changed hands, or failed to."""

    how: Literal[
        "awarded", "given", "named", "stashed", "reclaimed", "left-behind", "kept", "gone", "no-room"
    ]
    minors: int = 0
    majors: tuple[str, ...] = ()  # their names, which may be empty
    source: Named = NOBODY
    to: Named = NOBODY
    name: str = ""  # a Major Tag's new one
    limit: int = 0

    @property
    def kind(self) -> str:
        return "warning" if self.how in ("kept", "gone", "no-room") else "loot"


class TagsSpent(Fact, frozen=True):
    """Minor Tags, or else a Major one. `source` is None for many purses, and `to` if nobody holds it."""

    kind = "loot"

    bought: str
    source: Named | None
    minors: int = 0
    major: str = ""
    amount: int = 1
    to: Named | None = None


class Bought(Fact, frozen=True):
    """In a shop, by `who` or else for the stash."""

    kind = "loot"

    item: str
    minors: int = 0
    majors: tuple[str, ...] = ()
    from_stash: int = 0  # how many of those tags


class Restocked(Fact, frozen=True):
    shop: str


class TableRolled(Fact, frozen=True):
    kind = "tray"

    table: str
    result: str


class ItemGiven(Fact, frozen=True):
    """By the Guide, or by a table's roll."""

    item: str
    to: Named = NOBODY
    amount: int = 1


class ItemChanged(Fact, frozen=True):
    how: Literal["moved", "renamed", "noted", "discarded"]
    item: str
    source: Named = NOBODY
    to: Named = NOBODY
    was: str = ""


class HomebrewChanged(Fact, frozen=True):
    how: HomebrewChange
    noun: str
    name: str
    holders: tuple[str, ...] = ()


class TrayRolled(Fact, frozen=True):
    """One group of dice. The first of a formula's groups has the `formula`, and its total as `number`."""

    kind = "tray"

    formula: str = ""
    readings: tuple[str, ...] = ()
    subtracted: bool = False


class Foretold(Fact, frozen=True):
    """By the oracle."""

    kind = "tray"

    question: str
    chance: int  # of a yes, in percent
    answer: str


SharedFact = (
    Said | Dropped | Corrected | Used | Narrated | Attacked | Hurt | Healed | Revived | Affected | PoolChanged
    | Moved | Called | PhaseBegan | Started | Finished | FightChanged | CastChanged | Disguised | MapChanged
    | HeroChanged | TagsMoved | TagsSpent | ItemGiven | ItemChanged | HomebrewChanged | TrayRolled
    | Explored | DoorUsed | Sprung | Bought | Restocked | TableRolled | Foretold | AnsweredFor
)  # fmt: skip

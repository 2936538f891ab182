"""Talks as a pack gives them and a place keeps them. `docs/packs.md` describes each field."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.core.stored import NAME_LENGTH, NOTE_LENGTH, Count, Name, OptionalName

MAX_TALKS = 300
MAX_CHOICES = 8
KEY = "[a-z0-9][a-z0-9-]{0,59}"

Key = Annotated[str, Meta(pattern=rf"^{KEY}\Z")]
OptionalKey = Annotated[str, Meta(pattern=rf"^({KEY})?\Z")]
Words = Annotated[str, Meta(max_length=4000)]
Names = Annotated[str, Meta(max_length=20 * NAME_LENGTH)]  # with commas between
Small = Annotated[int, Meta(ge=0, le=99)]
Needs = Annotated[tuple[Annotated[str, Meta(max_length=200)], ...], Meta(max_length=10)]  # see talks.needs
When = Literal["", "arrival", "area", "parley", "fight", "ending"]  # empty is only by another's `then`


class Value(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Fate(Value, frozen=True, kw_only=True):
    """What befalls some foes: those of the talk's area or fight, unless it names another area."""

    name: OptionalName = ""
    area: Count | None = None
    most: Small = 0  # 0 is all of them
    leave: bool = False
    damage: Small = 0
    per_hero: bool = False
    condition: OptionalName = ""


class Outcome(Value, frozen=True, kw_only=True):
    words: Words = ""
    remember: Annotated[tuple[Key, ...], Meta(max_length=10)] = ()
    xp: Small = 0
    level: Small = 0  # everyone is brought up to its XP
    minor: Small = 0
    major: Annotated[int, Meta(ge=0, le=20)] = 0
    names: Names = ""
    items: Names = ""
    treasure: bool = False  # the party takes what lies open in the talk's area
    damage: Small = 0  # to whoever chose
    heal: Small = 0
    foes: Annotated[tuple[Fate, ...], Meta(max_length=10)] = ()
    fight: bool = False
    reveal: Count | None = None  # an area, whose secret doors, traps and treasure are shown
    stay: bool = False  # the talk goes on
    then: OptionalKey = ""


class Cost(Value, frozen=True, kw_only=True):
    minor: Small = 0
    item: OptionalName = ""
    action: bool = False  # in a fight


class Reply(Value, frozen=True, kw_only=True):
    """One of a talk's choices. It is known by its label."""

    label: Name
    needs: Needs = ()
    times: Small = 1  # 0 sets no bound
    cost: Cost = Cost()
    within: Small = 0  # paces of the talk's foe
    check: OptionalName = ""
    advantage: Needs = ()
    sure: Needs = ()  # it passes with no roll
    outcome: Outcome = Outcome()
    failure: Outcome | None = None


class Talk(Value, frozen=True, kw_only=True):
    key: Key
    title: OptionalName = ""
    words: Words = ""
    when: When = ""
    area: Count | None = None
    foe: OptionalName = ""  # the one who speaks in a fight
    needs: Needs = ()
    outcome: Outcome = Outcome()  # of its first opening
    choices: Annotated[tuple[Reply, ...], Meta(max_length=MAX_CHOICES)] = ()
    leave: OptionalName = ""  # the label of the button that sets it aside

    def outcomes(self) -> Iterator[Outcome]:
        yield self.outcome
        for reply in self.choices:
            yield from filter(None, (reply.outcome, reply.failure))


Talks = Annotated[tuple[Talk, ...], Meta(max_length=MAX_TALKS)]


class Goal(Value, frozen=True, kw_only=True):
    """It is reached when that foe is beaten or gone, or else when that area is entered."""

    text: Annotated[str, Meta(max_length=NOTE_LENGTH)] = ""
    foe: OptionalName = ""
    area: Count | None = None
    level: Small = 0  # whose XP it brings everyone up to; 0 is each hero's next


class Passage(Value, frozen=True, kw_only=True):
    """Words that have been read out."""

    title: OptionalName = ""
    words: Words = ""
    area: Count | None = None  # if they are that area's own
    gains: Words = ""  # what came of it, in brief


class Story(Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """How far the party has come with a place's talks."""

    open: list[str] = []  # the last is on the table, and the others led to it
    opened: list[str] = []
    settled: list[str] = []
    chosen: dict[str, Count] = {}  # how often, by "TALK/LABEL"
    remembered: list[str] = []
    said: list[Passage] = []  # what is in front of the players now
    ending: list[Passage] = []

    def say(self, passage: Passage) -> None:
        self.said = [*(each for each in self.said[-2:] if each != passage), passage]

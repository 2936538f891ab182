"""What every command is, and how it describes its own form.

A field with a title is one that a person fills in; any other travels hidden.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Generic

from msgspec import Meta, Struct

from rules.core.play import Play, S
from rules.core.refusal import Forbidden, Refusal
from rules.core.scene import AnyScene, Figure
from rules.text.words import kebab


@dataclass(frozen=True)
class Sender:
    """Who gives a command or an answer."""

    guide: bool
    heroes: frozenset[str] = frozenset()
    person: str = ""  # stands in for a hero's id, in a question to someone who has none
    owner: bool = False  # of the campaign, who is a player while the computer guides

    def controls(self, figure_id: str | None) -> bool:
        return self.guide or figure_id in self.heroes or figure_id == self.person != ""

    def must_control(self, *figure_ids: str | None) -> None:
        if not all(self.controls(figure_id) for figure_id in figure_ids):
            raise Forbidden("Only that hero’s player or the Guide can do that.")

    def must_guide(self) -> None:
        if not self.guide:
            raise Forbidden("Only the Guide can do that.")


GUIDE = Sender(guide=True)


@dataclass(frozen=True)
class Choice:
    value: str
    label: str
    detail: str = ""
    cost: str = ""
    why_not: str = ""
    warning: str = ""


@dataclass(frozen=True)
class Hint:
    """What a form field offers in this scene."""

    choices: Sequence[Choice] | None = None
    initial: object = None
    suggestions: Sequence[str] = ()
    rollable: bool = False  # the builder offers a die beside it
    hidden: bool = False
    help: str = ""


Hints = dict[str, Hint]
Given = Mapping[str, Any]
Run = Callable[[Play[Any]], None]


class Command(Struct, Generic[S], frozen=True, kw_only=True, tag_field="do", tag=kebab):
    title: ClassVar[str] = ""  # heads its form; one without, such as a follow-up, has no route of its own
    button: ClassVar[str] = ""
    for_players: ClassVar[bool] = False
    concerns: ClassVar[tuple[str, ...]] = ()  # the fields that name its figures; the first is who may give it
    edits: ClassVar[bool] = False  # its hints are what is stored, and only the changes to them are meant
    anywhere: ClassVar[bool] = False  # no part of preparing an encounter, even if given from its page
    revives: ClassVar[bool] = False  # may be given to a deleted encounter
    discovers: ClassVar[bool] = False  # takes a player to a place that they know nothing of
    called: ClassVar[bool] = False  # a check, which the Guide can dismiss together with the others
    urgency: ClassVar[int] = 0  # follow-ups run lowest first
    merges: ClassVar[bool] = False  # set off twice at once, it runs once
    rechecks: ClassVar[bool] = False  # while it waits, its whole `check` must go on holding
    bulky: ClassVar[tuple[str, ...]] = ()  # fields that the history leaves out, as its changes hold them

    @classmethod
    def key(cls) -> str:
        return str(cls.__struct_config__.tag)

    @classmethod
    def must_be_possible(cls, scene: S, sender: Sender, given: Given) -> None:
        """Refuse if no way of filling in its form could work. Cheap, as each link to the form asks."""

    @classmethod
    def hints(cls, scene: S, sender: Sender, given: Given) -> Hints:
        return {}

    @classmethod
    def is_hinted(cls) -> bool:
        """Does its form depend on the scene?"""
        return any("hints" in vars(base) for base in cls.__mro__ if base is not Command)

    @classmethod
    def is_an_edit(cls, given: Given) -> bool:
        return cls.edits

    def figures(self) -> Sequence[str | None]:
        """Whom it is about. It waits only while they are there, and it runs in their fight."""
        return [getattr(self, field) for field in self.concerns]

    def explorer(self) -> str | None:
        """The hero whose surroundings it acts on. Given from a sheet, it runs in the place they are in."""
        return None

    def authorize(self, scene: S, sender: Sender) -> None:
        if self.for_players and self.concerns:
            sender.must_control(getattr(self, self.concerns[0]))
        else:
            sender.must_guide()

    def check(self, scene: S) -> None:
        """Refuse before anything is rolled. Asked again of a waiting command only if it `rechecks`."""

    def vet(self, scene: S) -> Run:
        """Check it, and return what runs it on this scene. A costly check can pass on what it found."""
        self.check(scene)
        return self.run

    def recheck(self, scene: S) -> None:
        """Refuse a waiting command that has lost its point; it is then dropped and refunded."""
        if self.rechecks:
            self.check(scene)
        for figure_id in filter(None, self.figures()):
            if figure_id not in scene.heroes and figure_id not in scene.foes:
                raise Refusal("Someone it concerned has left the fight.", code="stale")

    def run(self, play: Play[S]) -> None:
        raise NotImplementedError


AnyCommand = Command[Any]
Amount = Annotated[int, Meta(ge=1, le=999, title="Amount")]


class HeroCommand(Command[S], frozen=True, kw_only=True):
    """A command about one hero, for that hero's player or the Guide."""

    for_players = True
    concerns = ("hero",)

    hero: str


class FigureCommand(Command[S], frozen=True, kw_only=True):
    """About a hero, for its player or the Guide; or about a foe, for the Guide."""

    for_players = True
    concerns = ("target",)

    target: str


class TurnCommand(Command[S], frozen=True, kw_only=True):
    """Given in one figure's name, by whoever plays it."""

    for_players = True
    concerns: ClassVar[tuple[str, ...]] = ("by",)

    by: str
    stamp: str = ""  # the phase that its page showed


def hero_choices(scene: AnyScene, sender: Sender = GUIDE) -> list[Choice]:
    """The living heroes that `sender` plays."""
    heroes = scene.heroes.values()
    return [Choice(h.id, h.name) for h in heroes if h.status != "dead" and sender.controls(h.id)]


def all_ticked(figures: Iterable[Figure]) -> Hint:
    choices = [Choice(figure.id, figure.name) for figure in figures]
    return Hint(choices, initial=[choice.value for choice in choices])


def those_here_ticked(scene: AnyScene, choices: Sequence[Choice]) -> Hint:
    """For a choice of heroes. If none of them is in the scene's fight or place, all are ticked."""
    able = [choice.value for choice in choices if not choice.why_not]
    return Hint(choices, initial=[each for each in able if each in scene.party] or able)


def pick_heroes(scene: AnyScene, sender: Sender = GUIDE) -> Hint:
    return those_here_ticked(scene, hero_choices(scene, sender))


def by_key(*groups: Iterable[type[AnyCommand]]) -> dict[str, type[AnyCommand]]:
    return {command.key(): command for group in groups for command in group}


def choices_of(labels: Mapping[str, str]) -> list[Choice]:
    return [Choice(value, label) for value, label in labels.items()]


def as_stored(holder: object, *fields: str) -> Hints:
    """For a form that edits those fields."""
    return {field: Hint(initial=getattr(holder, field)) for field in fields}

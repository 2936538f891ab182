"""What a game provides to the site, the command line and replay."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, cast, runtime_checkable

from rules.computer.standin import StandIn
from rules.computer.standing import REAL_DICE, Subject
from rules.core.commands import AnyCommand, Choice, Given
from rules.core.dice import Die
from rules.core.pack import Pack
from rules.core.scene import AnyScene, Fight, Foe, Hero, Labels
from rules.core.stored import Stored
from rules.core.wording import Wording
from rules.forecast.tactician import Tactician
from rules.ground.grid import Square
from rules.ground.positions import Ground
from rules.homebrew.workshop import Workshop
from rules.places.referee import Referee
from rules.sites.generator import Generator
from rules.text.primer import Primer
from rules.views.coaching import Coach
from rules.views.protocol import Views

Json = dict[str, Any]


class Replayer(Protocol):
    """Translates between a system and the replay format."""

    def scene(self, scenario: Json) -> AnyScene: ...

    def command(self, scene: AnyScene, step: Json) -> AnyCommand: ...

    def moments(self, name: str) -> tuple[str, ...]:
        """When the option `name` of a step's `use` is offered."""

    def state(self, scene: AnyScene) -> Json: ...


class SampleGuide(Protocol):
    """Plays a sample campaign into being, as its Guide."""

    die: Die

    def do(self, name: str, fight: str | None = None, /, **fields: Any) -> str:
        """Returns the key of the hero or fight that the command made, or ""."""

    def arrange(self, fight: str, squares: Sequence[Square]) -> None:
        """Place that fight's foes, in the order that they joined it."""

    def hand_over(self, hero: str) -> None:
        """Make that hero the sample player's."""


@dataclass(frozen=True)
class Sample:
    name: str
    genre: str
    play: Callable[[SampleGuide], None]


class Schema(Protocol):
    """What a game stores. With it records become a scene."""

    options_type: type[Stored]
    world_type: type[Stored]
    hero_type: type[Hero]
    foe_type: type[Foe]
    fight_type: type[Fight]
    ground: Ground
    pack: Pack = Pack()
    workshop: Workshop

    def validate(self, scene: AnyScene) -> None:
        """Refuse values that no command could have produced."""

    def choices(self, scene: AnyScene, kind: type, record: Json) -> dict[str, Labels]:
        """What a stored record's fields can hold, by names like "effects.key". One with none is unused."""


class CommandRules(Protocol):
    """What the loop needs, at the table and in a forecast."""

    version: int  # raise it when a waiting command would no longer run the same way
    commands: Mapping[str, type[AnyCommand]]
    wording: Wording
    stand_in: StandIn = StandIn()
    standing: Sequence[Subject] = (REAL_DICE,)  # all that a player can be asked out of turn

    def due(self, scene: AnyScene) -> AnyCommand | None:
        """What now happens by itself, such as the end of a phase in which all have acted."""
        return None


class HeroBuilder(Protocol):
    ready_field: str = ""  # the builder’s field by which a newcomer picks a ready hero
    ready_heroes: Sequence[Choice] = ()

    def propose_hero(self, given: Given, changed: str, die: Die) -> Json:
        """The builder's values after the field `changed` was picked or rolled."""
        return dict(given)

    def ready_hero(self, scene: AnyScene, die: Die) -> AnyCommand:
        """A command that makes a whole hero, ready to play."""


class Policy(Protocol):
    """What the site's own pages say and allow in this game."""

    key: str
    name: str
    blurb: str  # one sentence, for whoever picks a system
    has_death: bool = True
    has_loot: bool = True  # if its book has none, pages speak of loot only once the Guide has awarded some
    has_notebook: bool = False  # the journal's shelves for the notes areas of its book
    has_roster: bool = False  # a hero with no player is someone who has signed up, and may not come
    consents: frozenset[str] = frozenset()  # a hero's switches that only its player may turn on
    previewed: frozenset[str] = frozenset()  # commands whose form shows the heroes before and after
    routine: frozenset[str] = frozenset()  # moments whose plain answers can be given several at a tap


class System(Schema, CommandRules, HeroBuilder, Policy, Protocol):
    """A whole game. Code that needs one part of it asks for that part."""

    referee: Referee = Referee()
    views: Views
    primer: Primer
    coach: Coach = Coach()
    replayer: Replayer
    tactician: Tactician
    sample: Sample
    generator: Generator | None = None


def system_of(scene: AnyScene) -> System:
    """For the commands that all games share, and that need a game's homebrew or its kind of hero."""
    return cast(System, scene.system)


@runtime_checkable
class QuickJoining(Protocol):
    """A game may let a player name their hero on the invite's own page, and go straight into the fight."""

    arrival: type[AnyCommand]
    """Has a `name`. It is given as the new member, in the running fight if there is one.

    The system's folder holds its fields' markup, as `campaigns/_arrival.html`.
    """

    def namesake(self, scene: AnyScene, name: str) -> Hero | None:
        """The hero that someone who types this name means to claim."""

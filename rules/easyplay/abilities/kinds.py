"""Easy Play's actions, offers and standing effects, and their catalogue."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from rules.core.commands import Choice
from rules.core.questions import Option
from rules.easyplay.abilities.situations import InZone, Rolling, Use
from rules.easyplay.heroes.gear import Style
from rules.easyplay.state import POOLS, Attribute, Figure, Hero, Play, Pool, Scene, Until
from rules.fight import abilities
from rules.ground.grid import Square

# An item is used up; gear is not.
Source = Literal["anyone", "hero", "foe", "passive", "talent", "item", "gear"]
Who = Literal["foe", "opponent", "friend", "ally"]  # a friend may be oneself; an ally may not
Run = Callable[[Play, Use], None]
Take = Callable[[Any, Option], None]
CATALOGUE: dict[str, "Ability"] = {}


@dataclass(frozen=True)
class Cost:
    pool: Pool | None = None
    points: int = 0
    action: bool = False
    move: bool = False
    once_a_turn: str = ""  # a free action that shares this limit

    @cached_property
    def text(self) -> str:
        parts = (
            self.pool and f"{self.points} {POOLS[self.pool]}",
            self.action and "Action",
            self.move and "Move",
        )
        return " + ".join(part for part in parts if part) or "Free"


FREE = Cost()
ACTION = Cost(action=True)
MOVE = Cost(move=True)


@dataclass(frozen=True)
class Aim:
    who: Who
    reach: int | None = 1  # None is the reach of the weapon, or of the foe
    fallen: bool = False  # may be a dying hero


@dataclass(frozen=True)
class Area:
    radius: int
    reach: int | None  # None is the reach of the weapon
    catches: Literal["foes", "heroes", "all"]
    around_self: bool = False  # with no square given, the user's own


@dataclass(frozen=True, kw_only=True, eq=False)
class Ability(abilities.Ability):
    catalogue = CATALOGUE

    source: Source = "hero"
    tier: int = 0
    cost: Cost = FREE
    homebrew: bool = False  # it is its campaign's, and no catalogue's

    def __post_init__(self) -> None:
        if not self.homebrew:
            super().__post_init__()

    @property
    def manoeuvre(self) -> bool:
        """It takes no talent, passive or item."""
        return self.source in ("anyone", "hero", "foe")


@dataclass(frozen=True, kw_only=True, eq=False)
class Action(Ability):
    run: Run
    when: Literal["fight", "calm", "any"] = "fight"
    map: bool | None = None  # only with a map, or only without one
    during: str = ""  # the effect that makes this action available
    shown: Callable[[Scene, Figure], bool] | None = None  # whether it is worth a button just now
    weapon: Style | None = None
    aim: Aim | None = None
    two_foes: bool = False
    area: Area | None = None
    squares: Callable[[Use], Iterable[Square]] | None = None  # where it can go, on a map
    picks_foes: bool = False  # with no map, foes are picked in place of a square
    choices: Callable[[Use], Sequence[Choice]] | None = None
    ready: Callable[[Use], None] | None = None  # refuses on account of the user
    fits: Callable[[Use], None] | None = None  # refuses on account of the target
    helps: Callable[[Use], bool] | None = None  # a target that it would not help is allowed, but not offered
    rolls: Attribute | Literal["attack"] | Callable[[Use], Rolling | None] | None = None
    tweak: Callable[[Any], None] | None = None  # changes that roll before it is shown
    outlook: Callable[[Use], str] | None = None  # who else it will affect, for the preview
    out_of_turn: bool = False
    searches: bool = False  # it needs the place that its user is exploring


@dataclass(frozen=True, kw_only=True, eq=False)
class Offer(Ability):
    """Declared before a roll, or accepted after it, at one of `moments`."""

    take: Take
    moments: tuple[str, ...]
    weapon: Style | None = None
    fits: Callable[[Any], None] | None = None
    ways: Callable[[Any], Sequence[Option]] | None = None  # one button for each way to use it
    futile: Callable[[Any], bool] | None = None
    spares_action: bool = False  # its cost is paid in place of the Action
    repeats: bool = False


@dataclass(frozen=True, kw_only=True, eq=False)
class Standing(Ability, abilities.Standing):
    kind: Literal["trait", "condition", "effect", "mark"] = "effect"
    until: Until = "fight-end"
    stacks: bool = False
    aura: bool = False  # also speaks in situations that its bearer is no party to
    incapacitates: bool = False
    telling: bool = False  # it names a role, so on a disguised foe it is the Guide's secret


@dataclass(frozen=True, kw_only=True)
class ZoneKind:
    key: str
    name: str
    entered: Callable[[InZone], None] | None = None
    turn_started: Callable[[InZone], None] | None = None
    stopped: Callable[[InZone], None] | None = None  # a move ended inside it

    def __post_init__(self) -> None:
        ZONES[self.key] = self


ZONES: dict[str, ZoneKind] = {}


def text_of(function: Callable[..., None]) -> str:
    if not function.__doc__:
        raise RuntimeError(
            f"{function.__name__} has no docstring to state its rule. Python’s -OO drops them."
        )
    return " ".join(function.__doc__.split())


def key_of(function: Callable[..., None]) -> str:
    """Keys are stored, so to rename an ability's function needs an upgrade step."""
    return function.__name__.replace("_", "-")


def action(name: str, **facts: Any) -> Callable[[Run], Action]:
    """The function below gives the key, and its docstring is the rule as players read it."""
    return lambda run: Action(key_of(run), name, text_of(run), run=run, **facts)


def offer(name: str, **facts: Any) -> Callable[[Take], Offer]:
    return lambda take: Offer(key_of(take), name, text_of(take), take=take, **facts)


def from_source(source: Source) -> list[Ability]:
    return [ability for ability in CATALOGUE.values() if ability.source == source]


def names_of(source: Source) -> dict[str, str]:
    return {ability.key: ability.name for ability in from_source(source)}


def find(scene: Scene, key: str) -> Ability | None:
    """The book's ability of that key, or the campaign's own."""
    return CATALOGUE.get(key) or getattr(scene.homebrew.get(key), "ability", None)


def lookup(scene: Scene, key: str) -> Ability:
    ability = find(scene, key)
    assert ability, key
    return ability


def homebrew_of(figure: Figure) -> list[Ability]:
    """The campaign's own abilities that this figure has, as talents, consumables or gear."""
    if not (isinstance(figure, Hero) and figure.homebrew):
        return []
    keys = dict.fromkeys((*figure.talents, *(item.kind for item in figure.items)))
    found = (getattr(figure.homebrew.get(key), "ability", None) for key in keys)
    return [ability for ability in found if ability and owns(figure, ability)]


def abilities_of(figure: Figure) -> list[Ability]:
    return [*(each for each in CATALOGUE.values() if owns(figure, each)), *homebrew_of(figure)]


def actions_of(figure: Figure) -> list[Action]:
    return [each for each in abilities_of(figure) if isinstance(each, Action)]


def standings(*kinds: str) -> list[Standing]:
    return [each for each in CATALOGUE.values() if isinstance(each, Standing) and each.kind in kinds]


def traits_of(tier: str, role: str = "") -> list[Ability]:
    return [CATALOGUE[key] for key in (f"tier-{tier}", role) if key in CATALOGUE]


def standing_of(key: str) -> Standing:
    found = CATALOGUE[key]
    assert isinstance(found, Standing)
    return found


def owns(figure: Figure, ability: Ability) -> bool:
    if not isinstance(figure, Hero):
        return ability.source in ("anyone", "foe")
    if ability.source == "talent":
        return ability.key in figure.talents
    if ability.source == "passive":
        return ability.key == figure.passive
    if ability.source == "item":
        return any(item.kind == ability.key for item in figure.items)
    if ability.source == "gear":
        return any(item.ready and item.kind == ability.key for item in figure.items)
    return ability.source != "foe"

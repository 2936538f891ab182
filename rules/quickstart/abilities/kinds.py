"""Quickstart's actions, offers and standing effects, and their catalogue."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

from rules.core.commands import Choice
from rules.fight import abilities
from rules.quickstart.abilities.situations import Shot, Situation, Use
from rules.quickstart.state import Effect, Figure, Hero, Play, Scene, Weapon

Cost = Literal["standard", "secondary", "swift", "free"]
S = TypeVar("S", bound=Situation)

COSTS: dict[Cost, str] = {"standard": "Standard", "secondary": "Secondary", "swift": "Swift", "free": "Free"}
CATALOGUE: dict[str, "Ability"] = {}


@dataclass(frozen=True, kw_only=True, eq=False)
class Ability(abilities.Ability):
    catalogue = CATALOGUE

    owner: str = ""  # the character that has it; empty is everyone
    cost: Cost = "free"
    limit: str = ""
    brief: str = ""  # a few words for its button: what else it costs, or what it does
    addition: bool = False  # wholly or partly our own


@dataclass(frozen=True, kw_only=True, eq=False)
class Action(Ability):
    run: Callable[[Play, Use], None]
    short: str = ""  # for its button, where the name is too long
    when: Literal["fight", "calm", "any"] = "fight"
    aim: Literal["", "opponent", "ally", "friend"] = ""  # a friend may be oneself; an ally may not
    reach: int = 0  # squares; 0 is no limit
    armed: bool = False  # it is an attack with a weapon
    rushes: bool = False  # it closes to its target first, and so has no need of reach
    goes: Callable[[Figure], int] | None = None  # how many squares, on a map
    provokes: bool = False
    heals: bool = False
    helps: Callable[[Scene, Figure], bool] | None = None  # any other target is allowed, but not offered
    seldom: bool = False  # kept out of the way of a stray tap
    choices: Callable[[Use], Sequence[Choice]] | None = None
    shown: Callable[[Scene, Figure], bool] | None = None  # whether it is worth a button just now
    ready: Callable[[Use], None] | None = None  # refuses on account of the user
    fits: Callable[[Use], None] | None = None  # refuses on account of the picks
    out_of_turn: bool = False
    prepares: bool = False  # it only betters attacks, so a turn with none left does not wait for it
    unconscious: bool = False  # may be taken by the unconscious
    forecast_picks: Callable[[Scene, Hero], Mapping[str, Any] | None] | None = None  # if a forecast takes it


@dataclass(frozen=True, kw_only=True, eq=False)
class Offer(Ability):
    """Declared with an attack; or, with no `take`, accepted after a miss to roll again."""

    take: Callable[[Shot, Use], None] | None = None
    group: str = ""  # an attack has at most one of each
    usual: bool = False  # free, and better than none of its group, so the dock starts with it
    suits: Callable[[Weapon], bool]
    wants: Literal["", "second", "picked"] = ""
    worth: Callable[[Shot], float] | None = None  # to a forecast, in damage, beyond the shot's own


@dataclass(frozen=True, kw_only=True, eq=False)
class Standing(Ability, abilities.Standing):
    """A trait that its owner always has, a stage of mutation, or an effect that comes and goes."""

    kind: Literal["trait", "mutation", "condition", "effect"] = "effect"
    family: str = ""  # of a mutation
    rank: str = ""  # in that family
    adds: Mapping[str, int] = field(default_factory=dict)  # to derived numbers, by name
    shields: bool = False
    pips: int = 0  # the most of an effect whose amount is a count of tokens
    counts: str = ""  # the effect that holds a trait's tokens
    gauge: Callable[[Hero], int] | None = None  # a trait shows as a chip while this is above 0
    lasting: bool = False  # it outlives the fight

    def __post_init__(self) -> None:
        super().__post_init__()
        STANDINGS[self.key] = self
        if self.kind == "trait":
            _TRAITS.setdefault(self.owner, []).append((self, None))


STANDINGS: dict[str, Standing] = {}
_TRAITS: dict[str, list[tuple[Standing, None]]] = {}

action = abilities.decorator_for(Action, "run")
offer = abilities.decorator_for(Offer, "take")


def owns(figure: Figure, ability: Ability) -> bool:
    return not ability.owner or (isinstance(figure, Hero) and ability.owner in (figure.pregen, "hero"))


def offers_of(figure: Figure) -> list[Offer]:
    return [each for each in CATALOGUE.values() if isinstance(each, Offer) and owns(figure, each)]


def standings_of(figure: Figure) -> list[tuple[Standing, Effect | None]]:
    """Its traits and mutations, then its effects."""
    held: list[tuple[Standing, Effect | None]] = []
    if isinstance(figure, Hero):
        held += _TRAITS.get(figure.pregen, ())
        for key in figure.mutations:
            held.append((STANDINGS[key], None))
    for effect in figure.effects:
        held.append((STANDINGS[effect.key], effect))
    return held


def consult(situation: S) -> S:
    """Let all that the situation's actor holds change it."""
    actor, moment = situation.actor, type(situation)
    for each, effect in standings_of(actor):
        if moment in each.hooks:
            each.hooks[moment](situation, abilities.HeldEffect(each.name, actor, effect))
    return situation

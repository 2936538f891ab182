"""How often a thing may be used, and the actions and points that pay for it."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.core.refusal import require
from rules.quickstart.abilities.kinds import Cost
from rules.quickstart.state import POOLS, Figure, Hero, Play, Pool, Scene


@dataclass(frozen=True, kw_only=True)
class Limit:
    key: str
    text: str
    rule: str = ""  # where the text does not say it all
    rests: bool = False  # not in the round after one in which it was used
    once: bool = False  # in an encounter
    one_a_turn: bool = False  # of all the things that have this limit
    standard: bool = False  # never with the secondary action
    daily: Callable[[Hero], int] | None = None
    shared: bool = False  # the daily count is one for all the things that have this limit

    def __post_init__(self) -> None:
        LIMITS[self.key] = self


LIMITS: dict[str, Limit] = {}

Limit(key="", text="")
Limit(key="other-round", text="Every other round", rests=True)
Limit(key="encounter", text="Once an encounter", once=True)
Limit(key="daily", text="Once a day", once=True, daily=lambda hero: 1)


def left_today(hero: Hero, key: str, limit: Limit) -> int:
    assert limit.daily
    return max(0, limit.daily(hero) - hero.used_today.get(limit.key if limit.shared else key, 0))


def uses_left(figure: Figure, key: str, limit_key: str) -> str:
    """Such as “2 left”, for what is counted by the day."""
    limit = LIMITS[limit_key]
    return f"{left_today(figure, key, limit)} left" if limit.daily and isinstance(figure, Hero) else ""


def shared_by(hero: Hero) -> list[Limit]:
    """The daily counts that its attacks draw on together, and so are pools on its sheet."""
    return [LIMITS[key] for key in dict.fromkeys(each.limit for each in hero.weapons) if LIMITS[key].shared]


def must_be_unspent(scene: Scene, figure: Figure, key: str, name: str, limit_key: str) -> None:
    limit = LIMITS[limit_key]
    if limit.daily and isinstance(figure, Hero):
        require(left_today(figure, key, limit), f"{name} is used up until a new day.")
    if limit_key and scene.in_fight(figure):
        last, now = figure.last_used.get(key), scene.the_fight().round
        require(not (limit.once and last), f"{name} has been used in this encounter.")
        if limit.rests and last:
            require(last != now - 1, f"{name} was used last round, and rests in this one.")
        if limit.one_a_turn:
            require(figure.last_used.get(limit.key) != now, f"Only one {limit.key} system a turn.")


def note_use(scene: Scene, figure: Figure, key: str, limit_key: str) -> None:
    limit = LIMITS[limit_key]
    if limit.daily and isinstance(figure, Hero):
        counted = limit.key if limit.shared else key
        figure.used_today[counted] = figure.used_today.get(counted, 0) + 1
    if limit_key and scene.in_fight(figure):
        keys = (key, limit.key) if limit.one_a_turn else (key,)
        figure.last_used |= dict.fromkeys(keys, scene.the_fight().round)


def must_afford(figure: Figure, cost: Cost) -> None:
    turn = figure.turn
    left = {"standard": turn.standard, "secondary": turn.secondary + turn.standard, "swift": turn.swift}
    require(left.get(cost, 1), f"{figure.name} has no {cost} action left this turn.")


def pay(figure: Figure, cost: Cost) -> None:
    """A standard action stands in for a secondary one that is gone."""
    spent = "standard" if cost == "secondary" and not figure.turn.secondary else cost
    if spent != "free":
        setattr(figure.turn, spent, max(0, getattr(figure.turn, spent) - 1))


def must_have_point(scene: Scene, hero: Hero, pool: Pool) -> None:
    left = getattr(hero, pool) - scene.reserved.get(f"{hero.id}/{pool}", 0)
    require(left > 0, f"{hero.name} has no {POOLS[pool]} left today.")


def spend_point(play: Play, hero: Hero, pool: Pool) -> None:
    play.paid[f"{hero.id}/{pool}"] += 1
    setattr(hero, pool, max(0, getattr(hero, pool) - 1))

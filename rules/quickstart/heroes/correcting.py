"""The Guide's last word on any number that play has changed."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Annotated

from msgspec import Meta

from rules.core import maximums
from rules.core.commands import Choice, Given, Hint, Hints, Sender
from rules.core.facts import Corrected, Edit
from rules.core.refusal import Refusal, require
from rules.fight.abilities import find, remove
from rules.quickstart.abilities.kinds import STANDINGS, Standing, standings_of
from rules.quickstart.facts import SheetChanged
from rules.quickstart.fight import limits
from rules.quickstart.fight.harm import LEAST_HP, settle
from rules.quickstart.fight.limits import Limit
from rules.quickstart.fight.turns import current
from rules.quickstart.state import POOLS, Effect, Figure, FigureCommand, Hero, Play, Scene


@dataclass(frozen=True)
class Correctable:
    label: str
    least: int
    most: int
    value: int
    put: Callable[[int], None]


def _field(label: str, least: int, most: int, holder: object, name: str) -> Correctable:
    return Correctable(label, least, most, getattr(holder, name), partial(setattr, holder, name))


def _uses(hero: Hero, limit: Limit) -> Correctable:
    most = limit.daily(hero) if limit.daily else 0

    def put(left: int) -> None:
        hero.used_today[limit.key] = most - left

    return Correctable(limit.key.title(), 0, most, limits.left_today(hero, "", limit), put)


def _tokens(figure: Figure, counted: Standing) -> Correctable:
    def put(amount: int) -> None:
        remove(figure, counted)
        figure.effects.append(Effect(key=counted.key, amount=amount))

    held = find(figure, counted)
    return Correctable(counted.name, 0, counted.pips, held.amount if held else 0, put)


def _stages(hero: Hero) -> Correctable:
    def put(kept: int) -> None:
        hero.mutations = hero.mutations[:kept]

    return Correctable("Mutation stages", 0, len(hero.mutations), len(hero.mutations), put)


def points(hero: Hero) -> dict[str, Correctable]:
    """The pools on its sheet that a new day refills."""
    found = {
        str(pool): _field(name, 0, getattr(hero, f"max_{pool}"), hero, pool) for pool, name in POOLS.items()
    }
    return found | {limit.key: _uses(hero, limit) for limit in limits.shared_by(hero)}


def correctables(scene: Scene, figure: Figure) -> dict[str, Correctable]:
    found = {"hp": _field("HP", LEAST_HP, figure.max_hp, figure, "hp")}
    if isinstance(figure, Hero):
        found |= points(figure) | ({"mutations": _stages(figure)} if figure.mutations else {})
    if scene.in_fight(figure):
        found["rolled"] = _field("Initiative", -99, 99, figure, "rolled")
        for each, _ in standings_of(figure):
            if counted := STANDINGS.get(each.counts):
                found[counted.key] = _tokens(figure, counted)
    if figure is current(scene):
        for cost in ("standard", "secondary", "swift"):
            found[cost] = _field(f"{cost.title()} actions left", 0, 9, figure.turn, cost)
    for effect in figure.effects:
        if effect.amount and effect.key not in found:
            found[effect.key] = _field(STANDINGS[effect.key].name, 1, 99, effect, "amount")
    return found


class Correct(FigureCommand, frozen=True, kw_only=True):
    title = "Correct a number"
    button = "Correct it"
    for_players = False

    number: Annotated[str, Meta(title="Number", extra={"compact": True})] = "hp"
    value: Annotated[int, Meta(ge=LEAST_HP, le=999, title="Should be")]

    @classmethod
    def hints(cls, scene: Scene, sender: Sender, given: Given) -> Hints:
        numbers = correctables(scene, scene.figure(given.get("target")))
        choices = [Choice(key, f"{each.label} (now {each.value})") for key, each in numbers.items()]
        return {"number": Hint(choices)}

    def check(self, scene: Scene) -> None:
        figure = scene.figure(self.target)
        if (number := correctables(scene, figure).get(self.number)) is None:
            raise Refusal(f"{figure.name} has no such number.", "number", code="not-found")
        within = number.least <= self.value <= number.most
        require(within, f"{number.label} goes from {number.least} to {number.most}.", "value")
        require(self.value != number.value, f"{number.label} is {self.value} already.", "value")

    def run(self, play: Play) -> None:
        figure = play.scene.figure(self.target)
        number = correctables(play.scene, figure)[self.number]
        edit = Edit(number.label, str(number.value), str(self.value))
        play.tell(Corrected((edit,), secret=not isinstance(figure, Hero)), whom=figure)
        number.put(self.value)
        maximums.forgive(figure, self.number)
        settle(play, figure)


class Recharge(FigureCommand, frozen=True, kw_only=True):
    title = "Give back every limited use"
    for_players = False

    def run(self, play: Play) -> None:
        figure = play.scene.figure(self.target)
        figure.last_used, figure.turn.weapons = {}, []
        if isinstance(figure, Hero):
            figure.used_today = {}
        play.tell(SheetChanged("uses"), whom=figure)


COMMANDS = (Correct, Recharge)

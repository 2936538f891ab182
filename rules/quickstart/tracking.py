"""What a pencil does on a sheet: damage, healing, points and conditions."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from rules.commands import Amount, Choice, Given, Hint, Hints, Sender
from rules.encounters import must_be_in_it
from rules.modifiers import Number
from rules.quickstart import limits
from rules.quickstart.abilities import STANDINGS, Standing, held_by
from rules.quickstart.attacks import WOUND_PER_DIE
from rules.quickstart.effects import WOUNDED, find, give, lift
from rules.quickstart.harm import LEAST_HP, heal, lose, settle
from rules.quickstart.state import (
    POOLS,
    Concealment,
    Effect,
    Figure,
    FigureCommand,
    Hero,
    HeroCommand,
    Play,
    Pool,
    Posture,
    Scene,
)
from rules.quickstart.turns import current
from rules.refusal import Refusal, require

BY_HAND = "Entered by hand"


class ByHand(FigureCommand, frozen=True, kw_only=True):
    amount: Amount

    def check(self, scene: Scene) -> None:
        target = scene.figure(self.target)
        require(target.in_play, f"{target.name} is out of the fight: {target.status}.", "amount")


class Damage(ByHand, frozen=True, kw_only=True):
    title = "Damage"

    def run(self, play: Play) -> None:
        lose(play, play.scene.figure(self.target), Number.of(BY_HAND, self.amount))


class Heal(ByHand, frozen=True, kw_only=True):
    title = "Heal"

    def run(self, play: Play) -> None:
        heal(play, play.scene.figure(self.target), Number.of(BY_HAND, self.amount))


class SpendPoint(HeroCommand, frozen=True, kw_only=True):
    title = "Spend a point"

    pool: Pool

    def check(self, scene: Scene) -> None:
        limits.must_have_point(scene, scene.hero(self.hero), self.pool)

    def run(self, play: Play) -> None:
        hero = play.scene.hero(self.hero)
        limits.spend_point(play, hero, self.pool)
        play.tell("pool", f"{hero.name} spends 1 {POOLS[self.pool]}.", hero)


class RegainPoint(HeroCommand, frozen=True, kw_only=True):
    title = "Regain a point"

    pool: Pool

    def check(self, scene: Scene) -> None:
        hero = scene.hero(self.hero)
        require(getattr(hero, self.pool) < getattr(hero, f"max_{self.pool}"), f"{POOLS[self.pool]} is full.")

    def run(self, play: Play) -> None:
        hero = play.scene.hero(self.hero)
        setattr(hero, self.pool, getattr(hero, self.pool) + 1)
        play.tell("pool", f"{hero.name} regains 1 {POOLS[self.pool]}.", hero)


class SetEffect(FigureCommand, frozen=True, kw_only=True):
    """A condition that the Guide sets lasts until it is taken off, or the fight ends."""

    title = "Set a condition"
    for_players = False

    effect: str
    on: bool = False

    @property
    def standing(self) -> Standing:
        found = STANDINGS.get(self.effect)
        if found is None or found.kind not in ("condition", "effect"):
            raise Refusal("There is no such condition.")
        return found

    def check(self, scene: Scene) -> None:
        standing, has_it = self.standing, bool(find(scene.figure(self.target), self.standing))
        require(has_it != self.on, f"{standing.name} is {'on' if self.on else 'off'} already.")
        require(not self.on or standing.kind == "condition", f"{standing.name} comes from an ability.")

    def run(self, play: Play) -> None:
        target = play.scene.figure(self.target)
        if self.on:
            give(play, target, self.standing, amount=WOUND_PER_DIE * (self.standing is WOUNDED))
        else:
            lift(play, target, self.standing)


class SetPosition(FigureCommand, frozen=True, kw_only=True):
    title = "Set posture or concealment"
    for_players = False

    posture: Posture | None = None  # without one, it is the concealment that is set
    concealment: Concealment = ""

    def check(self, scene: Scene) -> None:
        must_be_in_it(scene, self.target)

    def run(self, play: Play) -> None:
        target = play.scene.figure(self.target)
        if self.posture:
            target.posture = self.posture
        else:
            target.concealment = self.concealment
        hidden = {"": "not", "partial": "partly", "full": "completely"}[self.concealment]
        play.tell("effect", f"{target.name} is {self.posture or f'{hidden} concealed'}.", whom=target)


@dataclass(frozen=True)
class Correctable:
    label: str
    least: int
    most: int
    holder: object  # what has the number
    field: str

    @property
    def value(self) -> int:
        return int(getattr(self.holder, self.field))


def correctables(scene: Scene, figure: Figure) -> dict[str, Correctable]:
    found = {"hp": Correctable("HP", LEAST_HP, figure.max_hp, figure, "hp")}
    if isinstance(figure, Hero):
        for pool, name in POOLS.items():
            found[pool] = Correctable(name, 0, getattr(figure, f"max_{pool}"), figure, pool)
    if scene.in_fight(figure):
        found["rolled"] = Correctable("Initiative", -99, 99, figure, "rolled")
        for each, _ in held_by(figure):
            if tokens := STANDINGS.get(each.counts):
                holder = find(figure, tokens) or Effect(key=tokens.key)
                found[tokens.key] = Correctable(tokens.name, 0, tokens.pips, holder, "amount")
    if figure is current(scene):
        for cost in ("standard", "secondary", "swift"):
            found[cost] = Correctable(f"{cost.title()} actions left", 0, 9, figure.turn, cost)
    for effect in figure.effects:
        if effect.amount and effect.key not in found:
            found[effect.key] = Correctable(STANDINGS[effect.key].name, 1, 99, effect, "amount")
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
        return {"number": Hint(choices), "value": Hint(initial=numbers["hp"].value)}

    def check(self, scene: Scene) -> None:
        figure = scene.figure(self.target)
        if (number := correctables(scene, figure).get(self.number)) is None:
            raise Refusal(f"{figure.name} has no such number.", "number")
        within = number.least <= self.value <= number.most
        require(within, f"{number.label} goes from {number.least} to {number.most}.", "value")
        require(self.value != number.value, f"{number.label} is {self.value} already.", "value")

    def run(self, play: Play) -> None:
        figure = play.scene.figure(self.target)
        number = correctables(play.scene, figure)[self.number]
        text = f"The Guide corrects {figure.name}’s {number.label} from {number.value} to {self.value}."
        play.tell("correction", text, whom=figure, secret=not isinstance(figure, Hero))
        if isinstance(number.holder, Effect) and number.holder not in figure.effects:
            figure.effects.append(number.holder)
        setattr(number.holder, number.field, self.value)
        settle(play, figure)


class Recharge(FigureCommand, frozen=True, kw_only=True):
    title = "Give back every limited use"
    for_players = False

    def run(self, play: Play) -> None:
        figure = play.scene.figure(self.target)
        figure.last_used, figure.turn.weapons = {}, []
        if isinstance(figure, Hero):
            figure.used_today = {}
        play.tell("correction", f"The Guide gives {figure.name} back every limited use.", whom=figure)


COMMANDS = (Damage, Heal, SpendPoint, RegainPoint, SetEffect, SetPosition, Correct, Recharge)

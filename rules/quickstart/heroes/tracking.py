"""What a pencil does on a sheet: damage, healing, points and conditions."""

from typing import Annotated

from msgspec import Meta

from rules.core.commands import Amount
from rules.core.facts import PoolChanged
from rules.core.modifiers import Number
from rules.core.refusal import Refusal, require
from rules.fight.abilities import find
from rules.fight.encounters import must_be_in_it
from rules.quickstart.abilities.effects import WOUNDED, give, lift
from rules.quickstart.abilities.kinds import STANDINGS, Standing
from rules.quickstart.facts import Postured
from rules.quickstart.fight.attacks import WOUND_PER_DIE
from rules.quickstart.fight.harm import heal, lose
from rules.quickstart.heroes.correcting import Correctable, points
from rules.quickstart.state import Concealment, FigureCommand, HeroCommand, Play, Posture, Scene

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


class PointCommand(HeroCommand, frozen=True, kw_only=True):
    pool: Annotated[str, Meta(max_length=20)]

    def points(self, scene: Scene) -> Correctable:
        hero = scene.hero(self.hero)
        require(self.pool in points(hero), f"{hero.name} has no such pool.", "pool", code="not-found")
        return points(hero)[self.pool]


class SpendPoint(PointCommand, frozen=True, kw_only=True):
    title = "Spend a point"

    def check(self, scene: Scene) -> None:
        pool = self.points(scene)
        left = pool.value - scene.reserved.get(f"{self.hero}/{self.pool}", 0)
        require(
            left > 0, f"{scene.hero(self.hero).name} has no {pool.label} left today.", code="cannot-afford"
        )

    def run(self, play: Play) -> None:
        hero, pool = play.scene.hero(self.hero), self.points(play.scene)
        pool.put(pool.value - 1)
        play.tell(PoolChanged(pool.label, 1, spent=True), hero)


class RegainPoint(PointCommand, frozen=True, kw_only=True):
    title = "Regain a point"

    def check(self, scene: Scene) -> None:
        pool = self.points(scene)
        require(pool.value < pool.most, f"{pool.label} is full.")

    def run(self, play: Play) -> None:
        hero, pool = play.scene.hero(self.hero), self.points(play.scene)
        pool.put(pool.value + 1)
        play.tell(PoolChanged(pool.label, 1), hero)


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
            raise Refusal("There is no such condition.", code="not-found")
        return found

    def check(self, scene: Scene) -> None:
        standing, has_it = self.standing, bool(find(scene.figure(self.target), self.standing))
        require(has_it != self.on, f"{standing.name} is {'on' if self.on else 'off'} already.")
        require(not self.on or standing.kind == "condition", f"{standing.name} comes from an ability.")

    def run(self, play: Play) -> None:
        target = play.scene.figure(self.target)
        if self.on:
            give(play, target, self.standing, amount=WOUND_PER_DIE if self.standing is WOUNDED else 0)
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
        play.tell(Postured("set", self.posture or None, self.concealment), whom=target)


COMMANDS = (Damage, Heal, SpendPoint, RegainPoint, SetEffect, SetPosition)

"""What a pencil does on a sheet: damage, healing, pool points and conditions."""

from typing import Annotated

from msgspec import Meta

from rules.core.commands import Amount, Sender
from rules.core.facts import PoolChanged
from rules.core.modifiers import Number
from rules.core.refusal import Refusal, require
from rules.easyplay.abilities.conditions import PINNED, PRONE
from rules.easyplay.abilities.effects import give, lift
from rules.easyplay.abilities.kinds import CATALOGUE, Cost, Standing
from rules.easyplay.facts import SheetChanged
from rules.easyplay.fight import costs, space
from rules.easyplay.fight.harm import heal, hurt, must_be_healable, regain
from rules.easyplay.heroes import stats
from rules.easyplay.state import POOLS, Figure, FigureCommand, Foe, HeroCommand, Play, Pool, Scene
from rules.fight.abilities import has


class Damage(FigureCommand, frozen=True, kw_only=True):
    title = "Damage"

    amount: Amount

    def check(self, scene: Scene) -> None:
        target = scene.figure(self.target)
        require(target.status in ("up", "dying"), f"{target.name} is {target.status} already.", "amount")

    def run(self, play: Play) -> None:
        hurt(play, play.scene.figure(self.target), Number.of("Entered by hand", self.amount))


class Heal(FigureCommand, frozen=True, kw_only=True):
    title = "Heal"

    amount: Amount

    def check(self, scene: Scene) -> None:
        must_be_healable(scene, scene.figure(self.target), "amount")

    def run(self, play: Play) -> None:
        heal(play, play.scene.figure(self.target), Number.of("Entered by hand", self.amount))


class SpendPoint(HeroCommand, frozen=True, kw_only=True):
    title = "Spend a point"

    pool: Pool

    def check(self, scene: Scene) -> None:
        costs.afford(scene, scene.hero(self.hero), costs.bill_of(Cost(self.pool, 1)))

    def run(self, play: Play) -> None:
        hero = play.scene.hero(self.hero)
        costs.pay(play, hero, costs.bill_of(Cost(self.pool, 1)))
        play.tell(PoolChanged(POOLS[self.pool], 1, spent=True), hero)


class RegainPoint(HeroCommand, frozen=True, kw_only=True):
    title = "Regain a point"

    pool: Pool

    def check(self, scene: Scene) -> None:
        hero = scene.hero(self.hero)
        require(not stats.is_full(hero, self.pool), f"{POOLS[self.pool]} is full.")

    def run(self, play: Play) -> None:
        regain(play, play.scene.hero(self.hero), self.pool, 1)


def pinning_damage(scene: Scene, pinned: Figure | None = None) -> int:
    """When the Guide does not say who pinned, it was the other side's hardest hitter."""
    if isinstance(pinned, Foe):
        return max((stats.held_damage(hero).total for hero in scene.fighters()), default=0)
    return max((stats.base_damage(foe).total for foe in space.standing_foes(scene)), default=0)


class SetEffect(FigureCommand, frozen=True, kw_only=True):
    title = "Set a condition"

    effect: str
    on: bool = False
    amount: Annotated[int, Meta(ge=0, le=99)] = 0  # what moving costs the Pinned Down

    @property
    def standing(self) -> Standing:
        found = CATALOGUE.get(self.effect)
        if not isinstance(found, Standing) or found.kind == "trait":
            raise Refusal("There is no such condition.", code="not-found")
        return found

    def authorize(self, scene: Scene, sender: Sender) -> None:
        super().authorize(scene, sender)
        if self.standing.kind != "condition":
            sender.must_guide()

    def check(self, scene: Scene) -> None:
        target, standing = scene.figure(self.target), self.standing
        require(has(target, standing) != self.on, f"{standing.name} is {'on' if self.on else 'off'} already.")
        if self.on:
            require(standing.kind != "effect", f"{standing.name} comes from an ability.")
            require(
                standing.source != "foe" or isinstance(target, Foe), f"Only a foe can be {standing.name}."
            )
        require(self.on or standing is not PRONE or target.status != "dying", "The dying stay Prone.")

    def run(self, play: Play) -> None:
        scene, target = play.scene, play.scene.figure(self.target)
        if not self.on:
            lift(play, target, self.standing)
            return
        amount = self.amount or pinning_damage(scene, target)
        give(play, target, self.standing, amount=amount if self.standing is PINNED else 0)


class SetCover(FigureCommand, frozen=True, kw_only=True):
    title = "Set cover"
    for_players = False

    on: bool = False

    def check(self, scene: Scene) -> None:
        require(scene.figure(self.target) in scene.combatants(), "Cover is for those in an encounter.")

    def run(self, play: Play) -> None:
        target = play.scene.figure(self.target)
        target.cover = self.on
        play.tell(SheetChanged("cover" if self.on else "no-cover"), whom=target)


COMMANDS = (Damage, Heal, SpendPoint, RegainPoint, SetEffect, SetCover)

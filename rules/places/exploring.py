"""What every command of a hero in a place has in common."""

from typing import Any

from rules.core.commands import HeroCommand, Sender
from rules.core.play import Play
from rules.core.refusal import Refusal, require
from rules.core.scene import AnyScene
from rules.ground.grid import Square
from rules.places.referee import Price, Referee, Task
from rules.places.state import Place
from rules.system import system_of


def referee_of(scene: AnyScene) -> Referee:
    return system_of(scene).referee


def at_peace(scene: AnyScene) -> Place:
    """The place, if it is being explored."""
    place = scene.the_place()
    require(
        scene.exploring and not (place.fight or scene.fought_over), "A fight is under way here.", code="stale"
    )
    return place


def must_not_be_frozen(scene: AnyScene, sender: Sender) -> None:
    frozen = scene.exploring and scene.the_place().frozen
    require(sender.guide or not frozen, "Wait for the Guide: everyone is frozen.", code="unsettled")


def square_of(scene: AnyScene, hero: Any) -> Square:
    """Of one who can act there."""
    if not scene.in_fight(hero):
        at_peace(scene)
    if hero.id not in scene.party or hero.at is None:
        raise Refusal(f"{hero.name} is not here.", code="stale")
    require(hero.up, f"{hero.name} is {hero.status}.")
    square: Square = hero.at
    return square


class Exploit(HeroCommand[AnyScene], frozen=True, kw_only=True):
    """Something that a hero does on the spot."""

    rechecks = True

    def authorize(self, scene: AnyScene, sender: Sender) -> None:
        super().authorize(scene, sender)
        must_not_be_frozen(scene, sender)

    def must_afford(self, scene: AnyScene, price: Price) -> None:
        if scene.in_fight(hero := scene.hero(self.hero)):
            referee_of(scene).must_afford(scene, hero, price)

    def pay(self, play: Play[AnyScene], price: Price) -> None:
        if play.scene.in_fight(hero := play.scene.hero(self.hero)):
            referee_of(play.scene).pay(play, hero, price)

    def must_be_able(self, scene: AnyScene, task: Task, way: str) -> None:
        ways = referee_of(scene).ways(scene, scene.hero(self.hero), task)
        found = next((each for each in ways if each.value == way), None)
        require(found, "That is not one of the ways to do it.", code="not-found")
        require(not (found and found.why_not), found.why_not if found else "")
        self.must_afford(scene, "action")

    def attempt(self, play: Play[AnyScene], task: Task, way: str) -> bool:
        self.pay(play, "action")
        return referee_of(play.scene).passes(play, play.scene.hero(self.hero), task, way)

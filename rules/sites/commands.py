"""The generator at work on a campaign's own place. The page that gives these reads the bestiary for them."""

from typing import Any, cast

import msgspec

from rules.core.commands import Command
from rules.core.facts import Explored
from rules.core.play import Play
from rules.core.refusal import Refusal, require, why_not
from rules.core.scene import AnyScene
from rules.ground.grid import Square
from rules.packs.contents import Entry, PackFoe
from rules.places.exploring import at_peace
from rules.places.state import Area, Rolled
from rules.sites.chance import seeded
from rules.sites.generator import Generator, Means, Order
from rules.system import system_of

BOSS = "boss"


def _generator(scene: AnyScene) -> Generator:
    if (generator := system_of(scene).generator) is None:
        raise Refusal("This game has no generator.", code="not-found")
    return generator


def must_be_stockable(scene: AnyScene) -> None:
    _generator(scene)
    place = at_peace(scene)
    require(place.lasting and place.size, "That is an encounter’s own map. Bring the party to it first.")
    require(
        not any(area.rolled for area in place.areas), "It is stocked already. Roll its areas again instead."
    )
    require(not scene.party, "The party is in it. Take them out first.")


def is_stockable(scene: AnyScene) -> bool:
    return not why_not(must_be_stockable, scene)


def rolled_area(scene: AnyScene, number: int) -> tuple[Area, Rolled]:
    for area in scene.the_place().areas:
        if area.number == number and area.rolled:
            return area, area.rolled
    raise Refusal("The generator has stocked no such area.", code="not-found")


def _means(play: Play[AnyScene], bestiary: dict[str, Entry]) -> Means:
    def squares(figures: Any) -> frozenset[Square]:
        return frozenset(each.at for each in figures if each.at and each.in_play)

    return Means(
        seeded(play.new_id()), bestiary, squares(play.scene.foes.values()), squares(play.scene.fighters())
    )


def _post(play: Play[AnyScene], foes: list[PackFoe], what: str) -> None:
    scene, workshop, told = play.scene, system_of(play.scene).workshop, len(play.facts)
    for each in foes:
        before = set(scene.foes)
        workshop.recruit(play, msgspec.convert(each.foe, workshop.beast), each.number, hidden=False)
        for key in scene.foes.keys() - before:
            scene.foes[key].at, scene.foes[key].unaware = cast(Square | None, each.at), each.unaware
    del play.facts[told:]  # one line in the log, not one for each foe
    play.tell(Explored("stocked", what, secret=True))


class StockPlace(Command[AnyScene], frozen=True, kw_only=True):
    bulky = ("bestiary",)

    order: Order
    bestiary: dict[str, Entry]

    def check(self, scene: AnyScene) -> None:
        must_be_stockable(scene)

    def run(self, play: Play[AnyScene]) -> None:
        place = play.scene.the_place()
        _post(play, _generator(play.scene).stock(self.order, _means(play, self.bestiary), place), place.name)


class RollArea(Command[AnyScene], frozen=True, kw_only=True):
    bulky = ("bestiary",)

    area: int
    bestiary: dict[str, Entry]

    def check(self, scene: AnyScene) -> None:
        at_peace(scene)
        rolled_area(scene, self.area)

    def run(self, play: Play[AnyScene]) -> None:
        scene = play.scene
        area, rolled = rolled_area(scene, self.area)
        if "foes" not in rolled.kept:
            scene.foes = {
                k: foe for k, foe in scene.foes.items() if foe.at not in area.squares or foe.rank == BOSS
            }
        foes = _generator(scene).roll(_means(play, self.bestiary), scene.the_place(), area)
        _post(play, foes, f"Area {area.number}")


COMMANDS = (StockPlace, RollArea)

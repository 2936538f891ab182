"""Intrepid in a place. The Guide calls the checks."""

from rules.core.refusal import require
from rules.intrepid.fight.movement import squares_left
from rules.intrepid.fight.turns import must_have_phase
from rules.intrepid.state import Hero, Play, Scene
from rules.places.referee import Price, Referee


class IntrepidReferee(Referee):
    def must_afford(self, scene: Scene, hero: Hero, price: Price) -> None:
        super().must_afford(scene, hero, price)
        must_have_phase(scene, hero)
        enough = price == "action" or squares_left(scene, hero)
        require(enough, f"That takes a square, and {hero.name} has moved this round.", code="cannot-afford")

    def pay(self, play: Play, hero: Hero, price: Price) -> None:
        if price != "action":
            hero.turn.unspent = squares_left(play.scene, hero) - 1
            hero.turn.moved = play.scene.the_fight().round

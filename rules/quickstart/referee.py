"""Quickstart in a place. The Guide calls the checks."""

from rules.core.refusal import require
from rules.places.referee import Price, Referee
from rules.quickstart.abilities.effects import UNAWARE, give
from rules.quickstart.abilities.manoeuvres import squares_left
from rules.quickstart.fight import limits
from rules.quickstart.fight.battle import Start
from rules.quickstart.fight.turns import current, roll_initiative
from rules.quickstart.heroes.stats import CHECKS
from rules.quickstart.state import Foe, Hero, Play, Scene


class QuickstartReferee(Referee):
    checks = CHECKS
    has_dcs = True

    def must_afford(self, scene: Scene, hero: Hero, price: Price) -> None:
        super().must_afford(scene, hero, price)
        require(current(scene) is hero, f"It is not {hero.name}’s turn.")
        if price != "action" and not hero.turn.unspent:
            limits.must_afford(hero, "secondary")

    def pay(self, play: Play, hero: Hero, price: Price) -> None:
        """A door takes one square of a move, which it starts if none is under way."""
        if price != "action":
            if not hero.turn.unspent:
                limits.pay(hero, "secondary")
            hero.turn.unspent = max(0, squares_left(hero) - 1)

    def start(self, play: Play) -> None:
        for foe in play.scene.foes.values():
            if foe.unaware:
                give(play, foe, UNAWARE)
        play.follow(Start())

    def reinforce(self, play: Play, foe: Foe) -> None:
        if play.scene.the_fight().started:
            roll_initiative(play, foe)

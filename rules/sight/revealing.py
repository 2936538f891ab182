"""The Guide lifts the fog, or brings it back. What the party has in sight stays known."""

from itertools import product

from rules.core.commands import Command
from rules.core.facts import MapChanged
from rules.core.play import Play
from rules.core.refusal import require
from rules.core.scene import AnyScene
from rules.fight.managing import must_be_open
from rules.ground.grid import Square
from rules.ground.regions import region_of, squares_of
from rules.places import fog
from rules.places.state import Look, Place
from rules.sight.witnessing import party_sight


def _fogged(scene: AnyScene) -> Place:
    must_be_open(scene)
    require(scene.the_place().fog, "There is no fog here. Turn it on first.")
    return scene.the_place()


class RevealSquares(Command[AnyScene], frozen=True, kw_only=True):
    title = "Reveal or hide squares"

    start: Square
    end: Square
    hide: bool = False

    def _squares(self, scene: AnyScene) -> frozenset[Square]:
        place = _fogged(scene)
        require(
            place.size and place.holds(self.start) and place.holds(self.end), "That square is off the map."
        )
        spans = (range(min(ends), max(ends) + 1) for ends in zip(self.start, self.end, strict=True))
        squares = frozenset((x, y) for x, y in product(*spans))
        if not self.hide:
            require(floor := squares - place.solid, "That is all rock. It shows with the floor beside it.")
            return floor
        require(known := squares & squares_of(place.known), "The party knows none of those squares.")
        require(unwatched := known - party_sight(scene), "The party has those squares in sight.")
        return unwatched

    def check(self, scene: AnyScene) -> None:
        self._squares(scene)

    def run(self, play: Play[AnyScene]) -> None:
        place, squares = play.scene.the_place(), self._squares(play.scene)
        if self.hide:
            place.known = region_of(squares_of(place.known) - squares)
        else:
            fog.learn(place, squares)
        play.tell(MapChanged("hidden" if self.hide else "revealed", squares=len(squares), secret=True))


class ResetFog(Command[AnyScene], frozen=True, kw_only=True):
    title = "Reset the fog"
    button = "Hide all that the party cannot see now"

    def check(self, scene: AnyScene) -> None:
        known = squares_of(_fogged(scene).known)
        require(known - party_sight(scene), "The party knows only what it has in sight.")

    def run(self, play: Play[AnyScene]) -> None:
        place = play.scene.the_place()
        place.known, place.gone_unseen, place.come_unseen = "", Look(), Look()
        play.tell(MapChanged("fogged"))


COMMANDS = (RevealSquares, ResetFog)

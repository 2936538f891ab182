import copy

from rules.core.commands import Command
from rules.core.facts import FightChanged
from rules.core.play import Play
from rules.core.scene import AnyScene
from rules.fight.encounters import must_be_new
from rules.places.state import Place


class ImportPlace(Command[AnyScene], frozen=True, kw_only=True):
    """Given by the page that has read the file."""

    bulky = ("place",)

    place: Place

    def check(self, scene: AnyScene) -> None:
        must_be_new(scene, ())

    def run(self, play: Play[AnyScene]) -> None:
        play.scene.place = place = copy.deepcopy(self.place)
        place.id = play.new_id()
        play.tell(FightChanged("prepared", place.name, secret=True))

"""What every command that adds foes has, for a place: where they stand, and whether they are aware."""

from typing import TYPE_CHECKING, Annotated

from msgspec import Meta

from rules.core.commands import Command, Hint, Hints
from rules.core.play import Play, S
from rules.core.refusal import require
from rules.core.scene import AnyScene
from rules.ground.grid import Square
from rules.ground.layout import layout_of
from rules.places.routes import room_around

Unaware = Annotated[bool, Meta(title="Unaware", description="The party can sneak past, or up on them.")]


def only_in_a_place(scene: AnyScene) -> Hints:
    return {"unaware": Hint(hidden=not scene.exploring)}


class Recruit(Command[S], frozen=True, kw_only=True):
    """A subclass has the field `unaware`, last, as its form follows the order of its fields."""

    at: Square | None = None  # in a place, none makes them wandering foes
    if TYPE_CHECKING:
        unaware: bool = False

    def muster(self, play: Play[S]) -> None:
        raise NotImplementedError

    def run(self, play: Play[S]) -> None:
        scene, before = play.scene, set(play.scene.foes)
        self.muster(play)
        if not scene.exploring:
            return
        place, taken = scene.the_place(), {each.at for each in scene.combatants() if each.in_play}
        require(not self.at or layout_of(place).stands(self.at), "Nobody can stand on that square.")
        room = room_around(place, self.at, taken) if self.at else iter(())
        for foe in (foe for foe in scene.foes.values() if foe.id not in before):
            foe.at, foe.unaware = next(room, None), self.unaware
            require(foe.at or not self.at, "There is no room there for so many.", "number")

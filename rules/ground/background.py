"""The picture under a map."""

from typing import Annotated

from msgspec import Meta, structs

from rules.core.commands import Command
from rules.core.facts import MapChanged
from rules.core.play import Play
from rules.core.refusal import require
from rules.core.scene import AnyScene
from rules.fight.managing import must_be_open
from rules.places.state import Picture


class SetPicture(Command[AnyScene], frozen=True, kw_only=True):
    """Given by the upload page, once the file is stored."""

    picture: Picture | None = None

    def check(self, scene: AnyScene) -> None:
        must_be_open(scene)
        require(scene.board and scene.board.size, "Give this encounter a map first.")

    def run(self, play: Play[AnyScene]) -> None:
        place = play.scene.the_place()
        assert place.size
        place.picture = self.picture and structs.replace(self.picture, across=place.size[0])
        if self.picture and len(place.solid) == place.size[0] * place.size[1]:
            place.rock = ""  # nothing has been drawn, and the rock would cover the picture
        play.tell(MapChanged("picture" if self.picture else "no-picture", secret=True))


class RemovePicture(Command[AnyScene], frozen=True, kw_only=True):
    title = "Remove the picture"

    def check(self, scene: AnyScene) -> None:
        require(scene.board and scene.board.size, "There is no map.")

    def run(self, play: Play[AnyScene]) -> None:
        SetPicture().run(play)


Offset = Annotated[float, Meta(ge=-200, le=200)]


class AlignPicture(Command[AnyScene], frozen=True, kw_only=True):
    title = "Line up the background"

    across: Annotated[float, Meta(ge=1, le=200, title="Squares across")]
    x: Annotated[Offset, Meta(title="Shift right")] = 0
    y: Annotated[Offset, Meta(title="Shift down")] = 0

    def check(self, scene: AnyScene) -> None:
        SetPicture().check(scene)
        require(scene.the_place().picture, "This map has no picture.")

    def run(self, play: Play[AnyScene]) -> None:
        place = play.scene.the_place()
        assert place.picture
        place.picture = structs.replace(place.picture, across=self.across, x=self.x, y=self.y)
        play.tell(MapChanged("aligned", secret=True))


COMMANDS = (SetPicture, RemovePicture, AlignPicture)

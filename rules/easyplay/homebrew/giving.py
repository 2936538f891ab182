"""Handing out the campaign's own gear."""

from typing import Annotated

from msgspec import Meta

from rules.core.commands import Given, Hint, Hints, Sender, hero_choices
from rules.core.facts import ItemGiven, holder_of
from rules.core.refusal import require
from rules.easyplay.heroes.inventory import own_kinds
from rules.easyplay.state import Command, Play, Scene
from rules.heroes.items import create
from rules.heroes.loot import STASH


class GiveHomebrew(Command, frozen=True, kw_only=True):
    title = "Give gear"
    button = "Give it"
    anywhere = True

    entry: str
    to: Annotated[str, Meta(title="To")] = ""
    number: Annotated[int, Meta(ge=1, le=20, title="How many")] = 1

    @classmethod
    def hints(cls, scene: Scene, sender: Sender, given: Given) -> Hints:
        return {"to": Hint([STASH, *hero_choices(scene)])}

    def check(self, scene: Scene) -> None:
        require(self.entry in own_kinds(scene), "That gear has been deleted or retired.", code="not-found")
        scene.holder_name(self.to)

    def run(self, play: Play) -> None:
        names = [create(play, self.to or None, self.entry) for _ in range(self.number)]
        play.tell(ItemGiven(names[0], holder_of(play.scene, self.to), self.number))

"""Items and spending for a system whose book has neither gear to buy nor prices."""

from typing import Annotated

from msgspec import Meta

from rules.core.commands import Choice, Command, Given, Hint, Hints, Sender, hero_choices
from rules.core.facts import ItemGiven, TagsSpent
from rules.core.pack import FREE_FORM
from rules.core.play import Play
from rules.core.refusal import require
from rules.core.scene import AnyScene
from rules.core.stored import Name
from rules.core.telling import Named, holder_of
from rules.heroes import loot
from rules.heroes.items import ItemNote, create

NO_ITEM = Choice("none", "Nobody: it is no item")


class AddItem(Command[AnyScene], frozen=True, kw_only=True):
    title = "Add an item"
    button = "Add"
    for_players = True

    holder: str = ""
    name: Annotated[Name, Meta(title="Name")]
    note: ItemNote = ""

    def authorize(self, scene: AnyScene, sender: Sender) -> None:
        sender.must_control(self.holder)

    def run(self, play: Play[AnyScene]) -> None:
        create(play, self.holder or None, FREE_FORM, self.name, self.note)
        play.tell(ItemGiven(self.name, holder_of(play.scene, self.holder)))


class Spend(Command[AnyScene], frozen=True, kw_only=True):
    for_players = True

    name: Annotated[Name, Meta(title="On what", description="A thing, a favour, a bribe.")]
    to: Annotated[str, Meta(title="Who carries it", extra={"compact": True})] = ""

    @classmethod
    def hints(cls, scene: AnyScene, sender: Sender, given: Given) -> Hints:
        return {"to": Hint([loot.STASH, *hero_choices(scene), NO_ITEM], initial=given.get("source", ""))}

    def buy(self, play: Play[AnyScene]) -> Named | None:
        """Returns who now holds it."""
        if self.to == NO_ITEM.value:
            return None
        create(play, self.to or None, FREE_FORM, self.name)
        return holder_of(play.scene, self.to)


class SpendMinor(Spend, frozen=True, kw_only=True):
    title = "Spend Minor Tags"
    button = "Spend"

    source: str = ""
    amount: Annotated[int, Meta(ge=1, le=99, title="Tags to spend")] = 1

    def authorize(self, scene: AnyScene, sender: Sender) -> None:
        if self.source:
            sender.must_control(self.source)

    def run(self, play: Play[AnyScene]) -> None:
        scene = play.scene
        loot.spend(scene, loot.minor_tags(scene, self.source, self.amount))
        play.tell(TagsSpent(self.name, holder_of(scene, self.source), self.amount, to=self.buy(play)))


class SpendMajor(Spend, frozen=True, kw_only=True):
    title = "Trade a Major Tag"
    button = "Trade it"

    tag: str

    def authorize(self, scene: AnyScene, sender: Sender) -> None:
        if holder := loot.major_tag(scene, self.tag, None).holder:
            sender.must_control(holder)

    def run(self, play: Play[AnyScene]) -> None:
        scene, tag = play.scene, loot.major_tag(play.scene, self.tag, None)
        loot.spend(scene, [tag])
        play.tell(TagsSpent(self.name, holder_of(scene, tag.holder), major=tag.name, to=self.buy(play)))


def validate(scene: AnyScene) -> None:
    for item in [*scene.stash, *(item for hero in scene.everyone() for item in hero.items)]:
        require(item.kind == FREE_FORM, f"In this game every item is of the kind “{FREE_FORM}”.", "kind")


COMMANDS = (AddItem, SpendMinor, SpendMajor)

"""Passing items about, in any system."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Any

from msgspec import Meta

from rules.core.commands import Command, Given, Hints, Sender, as_stored
from rules.core.facts import ItemChanged, ItemGiven
from rules.core.pack import FREE_FORM, find_item, items_of, receive
from rules.core.play import Play
from rules.core.refusal import require
from rules.core.scene import AnyScene, Item
from rules.core.stored import NOTE_LENGTH, OptionalName
from rules.core.telling import holder_of
from rules.heroes.loot import must_have_recipient, recipients
from rules.text.alphabet import fold

ItemName = Annotated[OptionalName, Meta(title="Name", description="Your own name for it; its rules stay.")]
ItemNote = Annotated[str, Meta(max_length=NOTE_LENGTH, title="Note")]


def create(play: Play[Any], holder: str | None, kind: str, name: str = "", note: str = "") -> str:
    """Returns the new item's name."""
    scene: AnyScene = play.scene
    item = Item(id=play.new_id(), kind=kind, name=name, note=note)
    receive(scene, holder, item)
    return scene.pack.name_of(scene, item)


def create_called(play: Play[Any], holder: str | None, name: str, note: str = "") -> str:
    """With the rules of whatever is called so. It keeps the name that the players have read."""
    scene: AnyScene = play.scene
    kind = scene.pack.kind_called(scene, name)
    is_usual = kind and fold(name) == fold(scene.pack.name_of(scene, Item(id="", kind=kind)))
    return create(play, holder, kind or FREE_FORM, "" if is_usual else name, note)


def tell_of_items(play: Play[Any], given: Iterable[ItemGiven]) -> None:
    """Those that are alike, and go to one holder, take one line."""
    for (item, to), amount in Counter((each.item, each.to) for each in given).items():
        play.tell(ItemGiven(item, to, amount))


class ItemCommand(Command[AnyScene], frozen=True, kw_only=True):
    for_players = True

    item: str
    source: str = ""  # who holds it; empty is the stash

    def authorize(self, scene: AnyScene, sender: Sender) -> None:
        sender.must_control(self.source)

    def check(self, scene: AnyScene) -> None:
        find_item(scene, self.source, self.item)


class GiveItem(ItemCommand, frozen=True, kw_only=True):
    title = "Give an item"
    button = "Give it"

    to: Annotated[str, Meta(title="To")] = ""

    @classmethod
    def must_be_possible(cls, scene: AnyScene, sender: Sender, given: Given) -> None:
        source = given.get("source") or ""
        must_have_recipient(scene, sender, source)
        if source and not sender.guide:
            scene.pack.must_have_time(scene, source)

    @classmethod
    def hints(cls, scene: AnyScene, sender: Sender, given: Given) -> Hints:
        return {"to": recipients(scene, sender, given.get("source"))}

    def authorize(self, scene: AnyScene, sender: Sender) -> None:
        sender.must_control(self.source or self.to)
        if not sender.guide:
            scene.pack.must_have_time(scene, self.source, self.to)

    def check(self, scene: AnyScene) -> None:
        super().check(scene)
        require(self.source != self.to, "It is there already.", "to")

    def run(self, play: Play[AnyScene]) -> None:
        scene, item = play.scene, find_item(play.scene, self.source, self.item)
        items_of(scene, self.source).remove(item)
        receive(scene, self.to or None, item)
        source, to = holder_of(scene, self.source), holder_of(scene, self.to)
        play.tell(ItemChanged("moved", scene.pack.name_of(scene, item), source, to))


class EditItem(ItemCommand, frozen=True, kw_only=True):
    title = "Rename an item"
    button = "Save"
    edits = True

    name: ItemName = ""
    note: ItemNote = ""

    @classmethod
    def hints(cls, scene: AnyScene, sender: Sender, given: Given) -> Hints:
        return as_stored(find_item(scene, given.get("source"), given.get("item", "")), "name", "note")

    def run(self, play: Play[AnyScene]) -> None:
        scene, item = play.scene, find_item(play.scene, self.source, self.item)
        before = scene.pack.name_of(scene, item)
        item.name, item.note = self.name, self.note
        after = scene.pack.name_of(scene, item)
        play.tell(ItemChanged("noted" if before == after else "renamed", after, was=before))


class DiscardItem(ItemCommand, frozen=True, kw_only=True):
    title = "Discard an item"

    def run(self, play: Play[AnyScene]) -> None:
        scene, item = play.scene, find_item(play.scene, self.source, self.item)
        items_of(scene, self.source).remove(item)
        play.tell(ItemChanged("discarded", scene.pack.name_of(scene, item), holder_of(scene, self.source)))


COMMANDS = (GiveItem, EditItem, DiscardItem)

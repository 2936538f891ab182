"""Active Slots, the backpack and the party's stash."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from rules.commands import Choice, Given, Hint, Hints, Sender, hero_choices
from rules.dice import Throw
from rules.easyplay import gear, stats
from rules.easyplay.abilities import CATALOGUE, from_source
from rules.easyplay.gear import ARMORS, KIT, SHIELD, WEAPONS
from rules.easyplay.names import item_name, kind_name
from rules.easyplay.state import Command, Hero, HeroCommand, Play, Scene
from rules.loot import STASH, recipients
from rules.refusal import Refusal, require
from rules.scene import NAME_LENGTH, NOTE_LENGTH, Item

MAX_ITEMS = 200
ItemName = Annotated[
    str, Meta(max_length=NAME_LENGTH, title="Name", description="Your own name for it; its rules stay.")
]
ItemNote = Annotated[str, Meta(max_length=NOTE_LENGTH, title="Note")]


def consumable_kinds() -> list[str]:
    return [ability.key for ability in from_source("item")]


def item_kinds() -> list[str]:
    return [*(key for key in WEAPONS if key != gear.FISTS.kind), *ARMORS, SHIELD, *consumable_kinds(), *KIT]


def item_rules(kind: str) -> str:
    if known := WEAPONS.get(kind) or ARMORS.get(kind):
        return f"{known.style}: {known.text}"
    if kind == SHIELD:
        return "Shield: Speed −1. Allows Active Guard beside a one-handed weapon."
    return "" if kind in KIT else CATALOGUE[kind].text


def kind_choices(scene: Scene, kinds: Sequence[str]) -> list[Choice]:
    return [Choice(kind, kind_name(scene.genre, kind), item_rules(kind)) for kind in kinds]


def must_be_wearable(hero: Hero, item: Item) -> None:
    if armor := ARMORS.get(item.kind):
        require(
            hero.might >= armor.might,
            f"{armor.style} needs Might {armor.might}, and {hero.name} has {hero.might}.",
        )
        require(gear.worn(hero) is gear.UNARMORED, f"{hero.name} is already wearing armour. Stow that first.")


def stow_unwearable(play: Play, hero: Hero) -> None:
    for item in gear.slotted(hero):
        if item.kind in ARMORS and ARMORS[item.kind].might > hero.might:
            item.ready = False
            play.tell(
                "gear",
                f"{item_name(play.scene.genre, item)} is now too heavy, and goes in the backpack.",
                hero,
            )


def items_of(scene: Scene, holder: str | None) -> list[Item]:
    return scene.hero(holder).items if holder else scene.stash


def find_item(scene: Scene, holder: str | None, item_id: str) -> Item:
    if item := next((each for each in items_of(scene, holder) if each.id == item_id), None):
        return item
    now = next(
        (hero.name for hero in scene.heroes.values() if any(i.id == item_id for i in hero.items)), None
    )
    raise Refusal(f"Too late: {now} has it now." if now else "That item is no longer there.")


def receive(scene: Scene, holder: str | None, item: Item) -> None:
    """It goes in a free Active Slot if it can be used, else in the backpack."""
    items = items_of(scene, holder)
    require(len(items) < MAX_ITEMS, f"There is room for {MAX_ITEMS} items, and no more.")
    item.ready = False
    if holder and item.kind != "other":
        hero = scene.hero(holder)
        armor = ARMORS.get(item.kind)
        wearable = not armor or (hero.might >= armor.might and gear.worn(hero) is gear.UNARMORED)
        item.ready = wearable and len(gear.slotted(hero)) < stats.slots(hero).total
    gear.put_last(items, item)


def create(play: Play, holder: str | None, kind: str, name: str = "", note: str = "") -> str:
    """Returns the new item's name."""
    item = Item(id=play.new_id(), kind=kind, name=name, note=note)
    receive(play.scene, holder, item)
    return item_name(play.scene.genre, item)


def roll_consumable(play: Play, holder: str | None) -> None:
    roll = play.roll(Throw(label="Consumable table"))
    name = create(play, holder, consumable_kinds()[(roll.total - 1) // 2])
    play.tell("loot", f"{name} for {play.scene.holder_name(holder)}.", roll=roll)


def not_in_a_fight(scene: Scene, sender: Sender, *holders: str) -> None:
    for hero in map(scene.hero, filter(None, holders)):
        require(
            sender.guide or not scene.fighting(hero),
            f"{hero.name} is in a fight, where that takes an Action.",
        )


class AddItem(Command, frozen=True, kw_only=True):
    title = "Add an item"
    button = "Add"
    for_players = True

    holder: str = ""
    kind: Annotated[str, Meta(title="What")] = "other"
    name: ItemName = ""
    note: ItemNote = ""

    @classmethod
    def hints(cls, scene: Scene, sender: Sender, given: Given) -> Hints:
        if sender.guide:
            return {"kind": Hint(kind_choices(scene, item_kinds()))}
        return {
            "kind": Hint(
                kind_choices(scene, list(KIT)),
                help="Gear with numbers is bought with tags, or given by the Guide.",
            )
        }

    def authorize(self, scene: Scene, sender: Sender) -> None:
        sender.must_control(self.holder)
        if self.kind not in KIT:
            sender.must_guide()

    def check(self, scene: Scene) -> None:
        require(self.kind in item_kinds(), "There is no such item.", "kind")
        require(self.name or self.kind != "other", "Say what it is.", "name")

    def run(self, play: Play) -> None:
        name = create(play, self.holder or None, self.kind, self.name, self.note)
        play.tell("gear", f"{name} for {play.scene.holder_name(self.holder)}.")


class RollConsumable(Command, frozen=True, kw_only=True):
    title = "Roll a consumable"
    button = "Roll the d20"

    to: Annotated[str, Meta(title="For")] = ""

    @classmethod
    def hints(cls, scene: Scene, sender: Sender, given: Given) -> Hints:
        return {"to": Hint([STASH, *hero_choices(scene)])}

    def run(self, play: Play) -> None:
        roll_consumable(play, self.to or None)


class Carry(HeroCommand, frozen=True, kw_only=True):
    title = "Ready or stow an item"

    item: str
    ready: bool = False

    def authorize(self, scene: Scene, sender: Sender) -> None:
        super().authorize(scene, sender)
        not_in_a_fight(scene, sender, self.hero)

    def check(self, scene: Scene) -> None:
        item = find_item(scene, self.hero, self.item)
        require(item.ready != self.ready, "It is there already.")
        if self.ready:
            must_be_wearable(scene.hero(self.hero), item)

    def run(self, play: Play) -> None:
        hero, item = play.scene.hero(self.hero), find_item(play.scene, self.hero, self.item)
        item.ready = self.ready
        play.tell(
            "gear",
            f"{hero.name} {'readies' if self.ready else 'stows'} {item_name(play.scene.genre, item)}.",
            hero,
        )


class ItemCommand(Command, frozen=True, kw_only=True):
    for_players = True

    item: str
    source: str = ""  # who holds it; empty is the stash

    def authorize(self, scene: Scene, sender: Sender) -> None:
        sender.must_control(self.source)

    def check(self, scene: Scene) -> None:
        find_item(scene, self.source, self.item)


class GiveItem(ItemCommand, frozen=True, kw_only=True):
    title = "Give an item"
    button = "Give it"

    to: Annotated[str, Meta(title="To")] = ""

    @classmethod
    def hints(cls, scene: Scene, sender: Sender, given: Given) -> Hints:
        return {"to": recipients(scene, sender, given.get("source"))}

    def authorize(self, scene: Scene, sender: Sender) -> None:
        sender.must_control(self.source or self.to)
        not_in_a_fight(scene, sender, self.source, self.to)

    def check(self, scene: Scene) -> None:
        super().check(scene)
        require(self.source != self.to, "It is there already.", "to")

    def run(self, play: Play) -> None:
        scene, item = play.scene, find_item(play.scene, self.source, self.item)
        items_of(scene, self.source).remove(item)
        receive(scene, self.to or None, item)
        route = f"from {scene.holder_name(self.source)} to {scene.holder_name(self.to)}"
        play.tell("gear", f"{item_name(scene.genre, item)} {route}.")


class EditItem(ItemCommand, frozen=True, kw_only=True):
    title = "Rename an item"
    button = "Save"

    name: ItemName = ""
    note: ItemNote = ""

    @classmethod
    def hints(cls, scene: Scene, sender: Sender, given: Given) -> Hints:
        item = find_item(scene, given.get("source"), given.get("item", ""))
        return {"name": Hint(initial=item.name), "note": Hint(initial=item.note)}

    def run(self, play: Play) -> None:
        scene, item = play.scene, find_item(play.scene, self.source, self.item)
        before = item_name(scene.genre, item)
        item.name, item.note = self.name, self.note
        after = item_name(scene.genre, item)
        play.tell(
            "gear",
            f"{before} is now called {after}." if before != after else f"The note on {after} is edited.",
        )


class DiscardItem(ItemCommand, frozen=True, kw_only=True):
    title = "Discard an item"

    def run(self, play: Play) -> None:
        scene, item = play.scene, find_item(play.scene, self.source, self.item)
        items_of(scene, self.source).remove(item)
        play.tell(
            "gear", f"{item_name(scene.genre, item)} is discarded from {scene.holder_name(self.source)}."
        )


COMMANDS = (AddItem, RollConsumable, Carry, GiveItem, EditItem, DiscardItem)

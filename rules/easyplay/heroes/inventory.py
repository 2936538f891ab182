"""Active Slots, the backpack and the party's stash."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import Meta

from rules.core.commands import Choice, Given, Hint, Hints, Sender, hero_choices
from rules.core.dice import Throw
from rules.core.facts import ItemGiven
from rules.core.pack import FREE_FORM, Pack, find_item
from rules.core.refusal import require, why_not
from rules.core.scene import Item
from rules.core.telling import holder_of
from rules.easyplay.abilities.kinds import CATALOGUE, from_source, names_of
from rules.easyplay.facts import Handled
from rules.easyplay.heroes import gear, stats
from rules.easyplay.heroes.gear import ARMORS, KIT, SHIELD, WEAPONS
from rules.easyplay.homebrew.designs import WARES
from rules.easyplay.names import NAMES, item_name, kind_name
from rules.easyplay.state import Command, Hero, HeroCommand, Play, Scene
from rules.heroes.items import ItemName, ItemNote, create
from rules.heroes.loot import STASH


def item_kinds() -> list[str]:
    return [*(key for key in WEAPONS if key != gear.FISTS.kind), *ARMORS, SHIELD, *names_of("item"), *KIT]


def own_kinds(scene: Scene, *prices: str) -> list[str]:
    """The campaign's own gear that is on offer: all of it, or what has one of those prices."""
    wares: list[Any] = [each for kind in WARES for each in kind.offered(scene)]
    return [each.id for each in wares if each.price in prices or not prices]


def item_rules(scene: Scene, kind: str) -> str:
    if rule := scene.homebrew.get(kind):
        return str(rule.rules(scene))
    if known := WEAPONS.get(kind) or ARMORS.get(kind):
        return f"{known.style}: {known.text}"
    if kind == SHIELD:
        return "Shield: Speed −1. Allows Active Guard beside a one-handed weapon."
    return "" if kind in KIT else CATALOGUE[kind].text


def kind_choices(scene: Scene, kinds: Sequence[str]) -> list[Choice]:
    return [Choice(kind, kind_name(scene, kind), item_rules(scene, kind)) for kind in kinds]


def must_be_wearable(hero: Hero, item: Item) -> None:
    if armor := gear.armor_of(hero, item.kind):
        too_heavy = f"{armor.style} needs Might {armor.might}, and {hero.name} has {hero.might}."
        require(hero.might >= armor.might, too_heavy)
        require(gear.worn(hero) is gear.UNARMORED, f"{hero.name} is already wearing armour. Stow that first.")


def stow_unwearable(play: Play, hero: Hero) -> None:
    """One suit at a time, since an edit can turn a trinket into armour."""
    dressed = False
    for item in sorted(gear.slotted(hero), key=lambda item: item.kind in hero.homebrew):
        if armor := gear.armor_of(hero, item.kind):
            if armor.might <= hero.might and not (dressed and item.kind in hero.homebrew):
                dressed = True
                continue
            item.ready = False
            name = item_name(play.scene, item)
            play.tell(Handled("too-heavy" if armor.might > hero.might else "second-suit", name), hero)


class ActiveSlots(Pack):
    def name_of(self, scene: Scene, item: Item) -> str:
        return item_name(scene, item)

    def rules_of(self, scene: Scene, item: Item) -> str:
        return item_rules(scene, item.kind)

    def kinds_by_name(self, scene: Scene) -> dict[str, str]:
        kinds = (*item_kinds(), *own_kinds(scene))
        return {kind_name(scene, kind): kind for kind in kinds if kind != FREE_FORM}

    def other_names(self, scene: Scene) -> dict[str, str]:
        offered = {*item_kinds(), *own_kinds(scene)}
        names = {name: kind for kind, by_genre in NAMES.items() for name in by_genre.values()}
        for rule in scene.homebrew.values():
            for name, field in rule.former_names:
                names[name] = rule.id if field == "name" else field.replace("_", "-")
        return {name: kind for name, kind in names.items() if kind in offered}

    def fits_a_slot(self, scene: Scene, holder: str, item: Item) -> bool:
        hero = scene.hero(holder)
        wearable = not why_not(must_be_wearable, hero, item)
        return item.kind != FREE_FORM and wearable and len(gear.slotted(hero)) < stats.slots(hero).total

    def must_have_time(self, scene: Scene, *holders: str) -> None:
        for hero in map(scene.hero, filter(None, holders)):
            require(not scene.fighting(hero), f"{hero.name} is in a fight, where that takes an Action.")


def roll_consumable(play: Play, holder: str | None) -> None:
    roll = play.roll(Throw(label="Consumable table"))
    name = create(play, holder, from_source("item")[(roll.total - 1) // 2].key)
    play.tell(ItemGiven(name, holder_of(play.scene, holder), roll=roll))


def not_in_a_fight(scene: Scene, sender: Sender, *holders: str) -> None:
    if not sender.guide:
        scene.pack.must_have_time(scene, *holders)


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
            return {"kind": Hint(kind_choices(scene, [*own_kinds(scene), *item_kinds()]))}
        advice = "Gear with numbers is bought with tags, or given by the Guide."
        return {"kind": Hint(kind_choices(scene, list(KIT)), help=advice)}

    def authorize(self, scene: Scene, sender: Sender) -> None:
        sender.must_control(self.holder)
        if self.kind not in KIT:
            sender.must_guide()

    def check(self, scene: Scene) -> None:
        require(
            self.kind in (*own_kinds(scene), *item_kinds()), "There is no such item.", "kind", "not-found"
        )
        require(self.name or self.kind != "other", "Say what it is.", "name")

    def run(self, play: Play) -> None:
        name = create(play, self.holder or None, self.kind, self.name, self.note)
        play.tell(ItemGiven(name, holder_of(play.scene, self.holder)))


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
        play.tell(Handled("readied" if self.ready else "stowed", item_name(play.scene, item)), hero)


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


COMMANDS = (AddItem, RollConsumable, Carry, GiveHomebrew)

"""How a system's heroes carry things."""

from typing import TYPE_CHECKING

from rules.core.refusal import Refusal, require
from rules.text.alphabet import fold

if TYPE_CHECKING:
    from rules.core.scene import AnyScene, Item

MAX_ITEMS = 200
FREE_FORM = "other"


class Pack:
    """Free-form items, which have a name and a note and no rules. A system with gear extends it."""

    def name_of(self, scene: "AnyScene", item: "Item") -> str:
        return item.name or "Something"

    def rules_of(self, scene: "AnyScene", item: "Item") -> str:
        return ""

    def kinds_by_name(self, scene: "AnyScene") -> dict[str, str]:
        """The kinds of item that have rules."""
        return {}

    def other_names(self, scene: "AnyScene") -> dict[str, str]:
        """Of those kinds. A text may be older than a rename, or written for another genre."""
        return {}

    def kinds_by_any_name(self, scene: "AnyScene") -> dict[str, str]:
        """Folded, for the names in a shop, a treasure or a talk. Today's come last, and so stand."""
        names = (*self.other_names(scene).items(), *self.kinds_by_name(scene).items())
        return {fold(name): kind for name, kind in names}

    def kind_called(self, scene: "AnyScene", name: str) -> str | None:
        return self.kinds_by_any_name(scene).get(fold(name))

    def all_called(self, scene: "AnyScene", items: list["Item"], name: str) -> list["Item"]:
        """One with a name of its own goes by that alone."""
        wanted, kind = fold(name), self.kind_called(scene, name)
        return [
            item
            for item in items
            if fold(self.name_of(scene, item)) == wanted or (item.kind == kind and not item.name)
        ]

    def fits_a_slot(self, scene: "AnyScene", holder: str, item: "Item") -> bool:
        """Does it go straight into use?"""
        return False

    def must_have_time(self, scene: "AnyScene", *holders: str) -> None:
        """Refuse a player whose hero is too busy to pass things about."""


def items_of(scene: "AnyScene", holder: str | None) -> list["Item"]:
    return scene.hero(holder).items if holder else scene.stash


def find_item(scene: "AnyScene", holder: str | None, item_id: str) -> "Item":
    if item := next((each for each in items_of(scene, holder) if each.id == item_id), None):
        return item
    for hero in scene.heroes.values():
        if any(each.id == item_id for each in hero.items):
            raise Refusal(f"Too late: {hero.name} has it now.", code="stale")
    raise Refusal("That item is no longer there.", code="stale")


def put_last(items: list["Item"], item: "Item") -> None:
    item.order = max((other.order for other in items), default=0) + 1
    items.append(item)


def receive(scene: "AnyScene", holder: str | None, item: "Item") -> None:
    items = items_of(scene, holder)
    full = f"There is room for {MAX_ITEMS} items, and no more. Move or discard one first."
    require(len(items) < MAX_ITEMS, full, code="limit")
    item.ready = bool(holder and scene.pack.fits_a_slot(scene, holder, item))
    put_last(items, item)

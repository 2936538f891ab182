"""The game's things, as templates draw them."""

from dataclasses import dataclass

from rules.core.modifiers import Number
from rules.core.scene import AnyScene, Item


@dataclass
class Chip:
    key: str
    name: str
    text: str
    kind: str
    on: bool = True


@dataclass
class PoolView:
    key: str
    name: str
    points: int
    most: Number


@dataclass
class Card:
    key: str
    name: str
    book_name: str
    text: str
    cost: str
    kind: str


@dataclass
class ItemView:
    item: Item
    name: str
    rules: str
    overloads: bool = False


def item_views(scene: AnyScene, items: list[Item]) -> list[ItemView]:
    return [
        ItemView(item, scene.pack.name_of(scene, item), scene.pack.rules_of(scene, item)) for item in items
    ]

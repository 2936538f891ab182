"""The game's things, as templates draw them."""

from typing import TypeVar

import msgspec

from rules.core.modifiers import Number
from rules.core.scene import AnyScene, Figure, Item
from rules.ground.grid import Square

V = TypeVar("V", bound="View")


class View(msgspec.Struct, frozen=True):
    """A value for templates. `of` takes its fields, and nothing else, from something that knows more."""

    @classmethod
    def of(cls: type[V], source: object) -> V:
        return msgspec.convert(source, cls, from_attributes=True)


class Named(View, frozen=True):
    """As much of a figure as anyone who sees it knows."""

    id: str
    name: str
    at: Square | None = None


def named(figure: Figure) -> Named:
    return Named(figure.id, figure.name, figure.at)


class Chip(View, frozen=True):
    key: str
    name: str
    text: str
    kind: str
    on: bool = True


class PoolView(View, frozen=True):
    key: str
    name: str
    points: int
    most: Number


class Card(View, frozen=True):
    key: str
    name: str
    book_name: str
    text: str
    cost: str
    kind: str


class ItemView(View, frozen=True):
    item: Item
    name: str
    rules: str
    overloads: bool = False


def item_views(scene: AnyScene, items: list[Item]) -> list[ItemView]:
    return [
        ItemView(item, scene.pack.name_of(scene, item), scene.pack.rules_of(scene, item)) for item in items
    ]

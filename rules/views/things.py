"""The game's things, as templates draw them."""

from dataclasses import dataclass
from typing import TypeVar

import msgspec

from rules.core.modifiers import Number
from rules.core.scene import AnyScene, Figure, Item
from rules.ground.grid import Square

V = TypeVar("V", bound="View")


class View(msgspec.Struct, frozen=True):
    """Names all that a template may see of something which knows more."""

    @classmethod
    def of(cls: type[V], source: object) -> V:
        return msgspec.convert(source, cls, from_attributes=True)


@dataclass(frozen=True)
class Named:
    """As much of a figure as anyone who sees it knows."""

    id: str
    name: str
    at: Square | None = None


def named(figure: Figure) -> Named:
    return Named(figure.id, figure.name, figure.at)


@dataclass(frozen=True)
class Chip:
    key: str
    name: str
    text: str
    kind: str
    on: bool = True


@dataclass(frozen=True)
class PoolView:
    key: str
    name: str
    points: int
    most: Number


@dataclass(frozen=True)
class Card:
    key: str
    name: str
    book_name: str
    text: str
    cost: str
    kind: str


@dataclass(frozen=True)
class ItemView:
    item: Item
    name: str
    rules: str
    overloads: bool = False


def item_views(scene: AnyScene, items: list[Item]) -> list[ItemView]:
    return [
        ItemView(item, scene.pack.name_of(scene, item), scene.pack.rules_of(scene, item)) for item in items
    ]

"""Conditions on what is remembered or carried, such as "not oath" or "words or has The Letter"."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.core.scene import AnyScene, Item
from rules.talks.state import Needs


class Term(NamedTuple):
    wanted: bool
    is_item: bool
    name: str


def terms(need: str) -> Iterator[Term]:
    """Any one of them meets the need."""
    for text in map(str.strip, need.split(" or ")):
        rest = text.removeprefix("not ")
        yield Term(rest == text, rest.startswith("has "), rest.removeprefix("has "))


def carried(scene: AnyScene, name: str) -> list[tuple[list[Item], Item]]:
    """Each such item of the stash or the party, after the list that holds it."""
    packs = (scene.stash, *(hero.items for hero in scene.fighters()))
    called = scene.pack.all_called(scene, [item for pack in packs for item in pack], name)
    return [(pack, item) for pack in packs for item in pack if item in called]


def are_met(scene: AnyScene, needs: Needs) -> bool:
    remembered = scene.the_place().story.remembered

    def holds(term: Term) -> bool:
        return term.wanted == (bool(carried(scene, term.name)) if term.is_item else term.name in remembered)

    return all(any(map(holds, terms(need))) for need in needs)

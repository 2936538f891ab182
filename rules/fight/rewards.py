"""Loot that the Guide lists, for the end of a fight or for a treasure. It goes to the stash."""

from typing import Annotated, Any

from msgspec import Meta

from rules.core.commands import Hint, Hints
from rules.core.facts import ItemGiven
from rules.core.genres import genre_of
from rules.core.pack import MAX_ITEMS, items_of
from rules.core.play import Play
from rules.core.refusal import require
from rules.core.scene import AnyScene
from rules.core.stored import NAME_LENGTH
from rules.core.telling import holder_of
from rules.heroes import loot
from rules.heroes.items import create_called, tell_of_items
from rules.text.words import between_commas, count, listed, name_and_number

MOST_ALIKE = 20

MinorTags = Annotated[int, Meta(ge=0, le=99, title="Minor Tags")]
MajorTags = Annotated[int, Meta(ge=0, le=20, title="Major Tags")]
TagNames = Annotated[str, Meta(max_length=20 * NAME_LENGTH, title="Names of the Major Tags")]
RewardItems = Annotated[str, Meta(max_length=20 * NAME_LENGTH, title="Items")]


def hints(scene: AnyScene) -> Hints:
    examples = listed(genre_of(scene).major_tags, "or")
    known = list(scene.pack.kinds_by_name(scene))
    rules = " One that is named as in the list has its rules." if known else ""
    return {
        "names": Hint(help=f"With commas between, such as {examples}. The loot goes to the stash."),
        "items": Hint(suggestions=known, help=f"With commas between.{rules}"),
    }


def must_be_named_well(major: int, names: str, items: str) -> None:
    named = len(between_commas(names))
    require(named <= major, f"That is {count(named, 'name')} for {count(major, 'Major Tag')}.", "names")
    for field, given in (("names", names), ("items", items)):
        longest = max(map(len, between_commas(given)), default=0)
        require(longest <= NAME_LENGTH, f"A name has at most {NAME_LENGTH} characters.", field)


def each_item(scene: AnyScene, items: str) -> list[str]:
    """“2 x Rope” is two, as on a treasure's page, unless something is called just that."""
    names = []
    for typed in between_commas(items):
        name, number = name_and_number(typed)
        is_several = 1 <= number <= MOST_ALIKE and not scene.pack.kind_called(scene, typed)
        names += [name] * number if is_several else [typed]
    return names


def must_have_room(scene: AnyScene, items: str) -> None:
    room = max(0, MAX_ITEMS - len(scene.stash))
    require(
        len(each_item(scene, items)) <= room, f"The stash has room for {count(room, 'more item')}.", "items"
    )


def hand_out(
    play: Play[Any], minor: int, major: int, names: str, items: str, finder: str | None = None
) -> None:
    """Gear goes to the `finder`, if there is one with room for it."""
    loot.reward(play, minor, major, between_commas(names))
    given: list[ItemGiven] = []
    for name in each_item(play.scene, items):
        kind = play.scene.pack.kind_called(play.scene, name)
        to = finder if kind and len(items_of(play.scene, finder)) < MAX_ITEMS else None
        given.append(ItemGiven(create_called(play, to, name), holder_of(play.scene, to)))
    tell_of_items(play, given)

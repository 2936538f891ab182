"""The journal's shelves: one for each kind of page."""

from typing import NamedTuple

from journal.models import Kind


class Shelf(NamedTuple):
    kind: str
    icon: str
    name: str
    holds: str


STORY = (
    Shelf(Kind.QUEST, "flag", "Quests", "What the party means to do. Open quests show on the front page."),
    Shelf(Kind.PERSON, "hero", "People", "Who you have met, what they want, and what they are owed."),
    Shelf(Kind.PLACE, "map", "Places", "Where you have been, and where you have only heard of."),
    Shelf(Kind.FACTION, "party", "Factions", "Guilds, cults and crews, and how they feel about you."),
    Shelf(
        Kind.HANDOUT,
        "scroll",
        "Handouts",
        "Letters, maps and riddles. Only their writer and the Guides edit them.",
    ),
    Shelf(Kind.RECAP, "book", "Recaps", "What happened last time. Ending a game night drafts one."),
    Shelf(Kind.NOTE, "edit", "Notes", "Anything else worth keeping."),
)
# The notes areas of the Easy Play book. Another game shows those that hold a page.
NOTEBOOK = (
    Shelf(
        Kind.BACKPACK,
        "pack",
        "Backpack",
        "What is stowed, cached or owed. Items in play are on each hero’s sheet.",
    ),
    Shelf(Kind.ARMORY, "shield", "Armory", "House rules, rulings, and the story of your gear."),
    Shelf(Kind.BUILD, "spark", "Builds", "Talent combinations, and plans for the next levels."),
    Shelf(Kind.ENCOUNTER, "fight", "Encounters", "Ideas for fights, and threads that run between them."),
    Shelf(Kind.WORLD, "post", "World", "History, customs and the feel of the setting."),
)
PLAY = (
    Shelf(Kind.TABLE, "dice", "Tables", "Rumours, weather and wandering foes, to roll on."),
    Shelf(Kind.SHOP, "loot", "Shops", "Wares and their prices in Loot Tags. Whoever can read one can buy."),
    Shelf(Kind.TREASURE, "gem", "Treasure", "Tags and items, ready to be given to the party."),
)
SHELVES = {shelf.kind: shelf for shelf in STORY + PLAY + NOTEBOOK}

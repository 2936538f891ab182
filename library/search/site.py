"""The site's own pages, found by their names and by what people come to them for."""

import re
from collections.abc import Iterator

from django.urls import reverse

from campaigns.pages import Page
from library.search.hits import Hit
from rules.text import alphabet


def _pages(page: Page) -> Iterator[Hit]:
    """Those that this viewer can open."""
    seat, user = page.seat, page.seat.membership.user

    def here(name: str, route: str, detail: str) -> Hit:
        return Hit(name, reverse(route, args=[page.campaign.pk]), detail)

    def for_a_guide(detail: str) -> str:
        return detail if seat.is_guide else ""

    yield here("Party", "party", "The campaign’s front page, with every hero.")
    yield here(
        "Encounters", "fights", "Fights, past and present." + for_a_guide(" Prepare and forecast one.")
    )
    yield here("Places", "places", "Maps to explore." + for_a_guide(" Draw a dungeon, or import a map."))
    yield here("Loot", "loot", "Treasure, and the ledger.")
    yield here("Journal", "journal", "Notes, quests, handouts and recaps.")
    yield here("Chat", "chat", "Messages and whispers.")
    yield here("Rules", "reference", "The reference, and how to play.")
    yield here("Build a hero", "build", "Make a new character.")
    yield here("Import a hero", "import-hero", "From a file.")
    yield here("Print", "print", "Sheets, maps and rules, on paper or as a PDF.")
    yield here("History", "history", "The log of every step, with undo.")
    yield here("Game nights", "nights", "The calendar of sessions, and their recaps.")
    yield here("Recently deleted", "bin", "Restore what was deleted.")
    yield here("Export and import", "data", "Download the journal, the ledger, the rolls or a hero.")
    yield here("My settings", "my-settings", "Sounds, hints, and leaving the campaign.")
    yield here("My dice and answers", "preferences", "Roll real dice, and answer ahead.")
    yield here("When it is my turn", "alerts", "Alerts: a chime, a notification, an email or a mention.")
    yield Hit("Your account", reverse("account"), "Your name, password and email address.")
    yield Hit("Your campaigns", reverse("home"), "Switch to another, or start a new one.")
    if not user.is_guest:
        yield Hit("API tokens", reverse("api-tokens"), "For bots, overlays and scripts.")
    if seat.manages:
        yield here("Members", "members", "Invite players, and share a screen with a television (TV).")
        yield here("Campaign settings", "settings", "Its name, genre and options.")
        yield here("Discord", "discord", "Post the game to a channel.")
    else:
        yield here("Members", "members", "The players at the table.")
    if seat.is_guide:
        yield here("Homebrew", "homebrew", "The bestiary of foes, and your own gear and talents.")
        yield here("Packs", "packs", "Install adventures and foes, or make a pack.")
        if page.campaign.rules.generator:
            yield here("Make an adventure", "make-adventure", "Generate a dungeon.")


def _begins(text: str, words: list[str]) -> bool:
    own = re.findall(r"\w+", alphabet.fold(text))
    stems = (word.removesuffix("s") if len(word) > 3 else word for word in words)
    return all(any(each.startswith(stem) for each in own) for stem in stems)


def pages(page: Page, words: list[str]) -> list[Hit]:
    found = [each for each in _pages(page) if _begins(f"{each.name} {each.detail}", words)]
    return sorted(found, key=lambda each: not _begins(each.name, words))

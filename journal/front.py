"""What the campaign's front page says of the time between games."""

from collections.abc import Iterator
from typing import NamedTuple

from django.urls import reverse

from campaigns.pages import Page
from rules.words import listed


class Reminder(NamedTuple):
    text: str
    url: str


def at_the_table(page: Page) -> Iterator[Reminder]:
    """What the game itself waits for from this person."""
    campaign = page.campaign.pk
    for asking in page.questions:
        if asking.mine:
            url = reverse("fight", args=[campaign, asking.fight]) if asking.fight else "#dock"
            yield Reminder(f"To answer: {asking.question.prompt}", url)
    living = [hero for hero in page.scene.heroes.values() if hero.status != "dead"]
    own = [hero for hero in living if hero.id in page.sender.heroes]
    free = [hero.name for hero in living if not page.loaded.players[hero.id]]
    if free and not own and not page.is_guide:
        yield Reminder(f"Free to claim: {listed(free)}", "#heroes")

"""What the campaign's front page says of the time between games. It takes two queries."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from django.db.models import Q
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import Truncator

from campaigns import prepared
from campaigns.pages import Page
from journal import markup, nights
from journal.models import Audience, JournalPage, Kind, Night
from journal.readers import Reader
from rules.text.words import listed

QUESTS, NEWS, RECAP_WORDS = 5, 3, 40


class Reminder(NamedTuple):
    text: str
    url: str


@dataclass
class Front:
    running: Night | None
    planned: Night | None
    recap: JournalPage | None
    quests: list[JournalPage]
    more_quests: bool
    waiting: list[Reminder]

    @property
    def recap_opening(self) -> SafeString:
        html = markup.glimpse(self.recap) if self.recap else ""
        html = re.sub(r"<(/?)h[2-6]>", r"<\1h3>", html)  # they sit under the card's own heading
        html = Truncator(html).words(RECAP_WORDS, html=True)
        return mark_safe(re.sub(r"<li>\s*…</li>", "", html))


def _at_the_table(page: Page) -> Iterator[Reminder]:
    """What the game itself waits for from this person."""
    campaign = page.campaign.pk
    for asking in page.questions:
        if asking.mine:
            url = reverse("fight", args=[campaign, asking.fight]) if asking.fight else "#dock"
            yield Reminder(f"To answer: {asking.question.prompt}", url)
    living = [hero for hero in page.scene.heroes.values() if hero.status != "dead"]
    own = [hero for hero in living if hero.id in page.sender.heroes]
    free = [hero for hero in living if hero.up and not page.loaded.players[hero.id]]
    for hero in own + free * page.is_guide:
        for text in page.system.reminders(page.scene, hero):
            yield Reminder(f"{hero.name}: {text}", reverse("hero", args=[campaign, hero.id]))
    if free and not own and not page.is_guide:
        yield Reminder(f"Free to claim: {listed(hero.name for hero in free)}", "#heroes")


@cache
def _pages_query(guide: bool) -> prepared.Objects[JournalPage]:
    reader = Reader(prepared.number("campaign"), guide, prepared.number("member"), 0)
    pages = reader.pages().order_by("-updated").values("pk")
    recaps = pages.filter(kind=Kind.RECAP).order_by("-created")
    wanted = (
        pages.filter(kind=Kind.QUEST, done=False)[: QUESTS + 1],
        reader.news()[: NEWS + 1],
        recaps.exclude(audience=Audience.GUIDES)[:1],
        recaps[:1],
    )
    any_of = Q(*(Q(pk__in=each) for each in wanted), _connector=Q.OR)
    # Each of those is the reader's already. Asking so again would walk all the campaign's pages.
    found = JournalPage.objects.filter(any_of).annotate(new=reader.is_new()).order_by("-updated")
    return prepared.Objects(found, defer=("folded_text", "folded_hidden"))


def of(page: Page) -> Front:
    reader = Reader.at(page.seat)
    found = _pages_query(reader.guide)(campaign=reader.campaign_id, member=reader.member_id)
    waiting = list(_at_the_table(page))
    told = sorted((each for each in found if each.kind == Kind.RECAP), key=lambda each: each.created)
    if told and told[-1].audience == Audience.GUIDES:
        waiting.append(Reminder(f"Edit and share the recap: {told[-1]}", told[-1].get_absolute_url()))
    news = [each for each in found if vars(each)["new"]]
    waiting += [Reminder(f"New in the journal: {each}", each.get_absolute_url()) for each in news[:NEWS]]
    if len(news) > NEWS:
        waiting.append(Reminder("More new pages", reverse("journal", args=[page.campaign.pk])))

    running, planned = nights.ahead(page.campaign)
    quests = [each for each in found if each.kind == Kind.QUEST and not each.done]
    shared = next((each for each in reversed(told) if each.audience != Audience.GUIDES), None)
    return Front(running, planned, shared, quests[:QUESTS], len(quests) > QUESTS, waiting)

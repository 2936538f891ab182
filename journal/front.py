"""The campaign's front page: the party, and what it says of the time between games."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import Truncator

from campaigns.live.fragments import Drawn
from campaigns.live.visits import Shown, Visit, shows, visit_of
from campaigns.members.seats import Seat, seated
from campaigns.pages import Page
from campaigns.turns import showing
from characters import party
from journal import markup, nights
from journal.models import Audience, JournalPage, Kind, Night
from journal.readers import BULKY, Reader

QUESTS, PLACES, NEWS, RECAP_WORDS, AWAITED = 5, 3, 3, 40, 8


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
    places: list[tuple[str, str]]  # a Guide's that the party has yet to see: each one's key and name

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
    for hero in own + free if page.is_guide else own:
        for text in page.system.views.reminders(page.scene, hero):
            yield Reminder(f"{hero.name}: {text}", reverse("hero", args=[campaign, hero.id]))


def _in_the_journal(reader: Reader) -> Iterator[Reminder]:
    recaps = reader.pages().filter(kind=Kind.RECAP).defer(*BULKY).order_by("-created")
    if reader.guide and (recap := recaps.first()) and recap.audience == Audience.GUIDES:
        yield Reminder(f"Edit and share the recap: {recap}", recap.get_absolute_url())
    news = list(
        JournalPage.objects.filter(pk__in=reader.news()[: NEWS + 1]).defer(*BULKY).order_by("-updated")
    )
    yield from (Reminder(f"New in the journal: {each}", each.get_absolute_url()) for each in news[:NEWS])
    if len(news) > NEWS:
        yield Reminder("More new pages", reverse("journal", args=[reader.campaign_id]))


def _awaited(page: Page) -> Drawn:
    heroes = {key: hero.name for key, hero in page.scene.heroes.items()}
    awaited = showing.roll_call(page.seat.posing_as or page.seat.membership, page.snapshot.waits, heroes)
    return page.draw(
        "campaigns/turns/_awaited.html", awaited=awaited[:AWAITED], others=len(awaited[AWAITED:])
    )


def _fragments(visit: Visit) -> Shown:
    page = visit.page()
    reminders = [*_at_the_table(page), *_in_the_journal(Reader.at(page.seat))]
    waiting = page.draw("journal/_waiting.html", reminders=reminders)
    own = {"waiting": waiting, "awaited": _awaited(page)}
    return Shown("Party", page.frame(visit.path, visit.match) | party.fragments(page) | own)


@shows(_fragments)
@seated()
def front_page(request: HttpRequest, seat: Seat) -> HttpResponse:
    pages = Reader.at(seat).pages().defer("folded_text", "folded_hidden")
    quests = list(pages.filter(kind=Kind.QUEST, done=False).order_by("-updated")[: QUESTS + 1])
    recap = pages.filter(kind=Kind.RECAP).exclude(audience=Audience.GUIDES).order_by("-created").first()
    prepared = seat.campaign.places.filter(lasting=True, status="prepared").order_by("-id")
    places = list(prepared.values_list("key", "name")[:PLACES]) if seat.is_guide else []
    front = Front(*nights.ahead(seat.campaign), recap, quests[:QUESTS], len(quests) > QUESTS, places)
    return visit_of(request, seat).render(request, "journal/front.html", front=front)

"""One search for all that is in a campaign."""

from dataclasses import dataclass
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from campaigns.chat.views import findings
from campaigns.members.seats import Seat, seated
from campaigns.pages import Page
from journal import searching, syntax
from library.search import game, site
from library.search.hits import Hit, holds

# Each kind's heading and icon, what finds it, and the page that has the rest.
KINDS = (
    ("Go to", "post", site.pages, ""),
    ("Heroes", "hero", game.heroes, ""),
    ("Foes", "blade", game.foes, ""),
    ("Places", "map", game.places, ""),
    ("Encounters", "fight", game.encounters, ""),
    ("Homebrew", "flask", game.homebrew, "homebrew"),
    ("Journal", "book", game.journal, "journal"),
    ("Rules", "scroll", game.rules, "reference"),
)


@dataclass(frozen=True)
class Group:
    title: str
    icon: str
    hits: list[Hit]
    has_more: bool
    rest: str  # the address of them all, if they have one


def _groups(page: Page, query: str, words: list[str]) -> list[Group]:
    """A kind with a thing of that name comes before those that only mention it."""
    groups = []
    for title, icon, find, route in KINDS:
        if hits := find(page, words):
            rest = route and f"{reverse(route, args=[page.campaign.pk])}?{urlencode({'q': query})}"
            groups.append(Group(title, icon, hits[: game.MOST], len(hits) > game.MOST, rest))
    return sorted(groups, key=lambda each: not holds(each.hits[0].name, words))


@seated()
def search(request: HttpRequest, seat: Seat) -> HttpResponse:
    page, query = Page(seat), syntax.one_line(request.GET.get("q", "")[:100])
    words = searching.terms(query)
    context: dict[str, object] = {
        "query": "",
        "pushed": True,
    }  # so that no command makes an open page search again
    if words:
        context |= findings(seat, query) | {"groups": _groups(page, query, words)}
    return page.render(request, "library/search.html", context)

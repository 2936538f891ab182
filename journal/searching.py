"""Finding pages by the words that their readers can see."""

import re

from django.db.models import Case, Q, QuerySet, When

from journal import syntax
from journal.models import JournalPage

MAX_WORDS = 8
EXCERPT = 24
_MARKS = re.compile(r"!\[[^\[\]]*\]\(\)|(?<=\])\([^()\s]*\)|^ *(?:#+ |>|[-+] )|[*`|\[\]\\]", re.MULTILINE)


def terms(query: str) -> list[str]:
    return syntax.fold(query).split()[:MAX_WORDS]


def search(pages: QuerySet[JournalPage], words: list[str]) -> QuerySet[JournalPage]:
    """Those with every word; first those that have them all in the title."""
    found = Q(*(Q(folded_title__contains=word) | Q(folded_text__contains=word) for word in words))
    titled = Q(*(Q(folded_title__contains=word) for word in words))
    return pages.filter(found).order_by(Case(When(titled, then=0), default=1), "folded_title", "pk")


def excerpt(page: JournalPage, wanted: list[str]) -> list[tuple[str, bool]]:
    """A few of the page's words, from just before the first that is wanted; and which of them are."""

    def hit(word: str) -> bool:
        return any(each in syntax.fold(word) for each in wanted)

    words = _MARKS.sub("", syntax.public_text(page.text)).split()
    first = next((index for index, word in enumerate(words) if hit(word)), 0) if wanted else 0
    start = first - 6 if first > EXCERPT // 2 else 0
    shown = ["…"] * bool(start) + words[start : start + EXCERPT] + ["…"] * (len(words) > start + EXCERPT)
    return [(word[:60], hit(word)) for word in shown]

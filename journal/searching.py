"""Finding pages by the words that their readers can see, and putting them in order."""

import re
from collections.abc import Iterator

from django.db.models import Q, QuerySet

from journal import syntax
from journal.markdown import dialect, effort
from journal.models import JournalPage
from rules.text import alphabet, hidden

MAX_WORDS = 8
EXCERPT = 24
_AROUND = 400  # characters that are read for an excerpt, on each side of its first hit


def terms(query: str) -> list[str]:
    return syntax.fold(query).split()[:MAX_WORDS]


def search(pages: QuerySet[JournalPage], words: list[str], *, hidden_too: bool) -> list[int]:
    """The ids of those with every word; first those that have them all in the title."""
    columns = ["folded_title", "folded_text", *(["folded_hidden"] if hidden_too else [])]
    for word in words:
        pages = pages.filter(Q(*((f"{each}__contains", word) for each in columns), _connector=Q.OR))
    found = pages.values_list("pk", "folded_title")
    ranked = [(not all(word in title for word in words), alphabet.order(title), pk) for pk, title in found]
    return [pk for *_, pk in sorted(ranked)]


def by_title(pages: QuerySet[JournalPage]) -> list[int]:
    """Their ids, with finished quests last. No database puts Cellar 2 before Cellar 10."""
    found = pages.values_list("done", "folded_title", "pk")
    return [pk for *_, pk in sorted((done, alphabet.order(title), pk) for done, title, pk in found)]


def _read(markdown: str) -> Iterator[str]:
    for block in dialect.MARKDOWN.read(markdown):
        for token in block.children or [block]:
            if token.type in ("text", "code_inline", "code_block", "fence"):
                yield token.content
            elif token.type.endswith("break"):
                yield " "
        yield " "


def excerpt(written: str, wanted: list[str]) -> list[tuple[str, bool]]:
    """A few of its words, from just before the first that is wanted; and which of them are."""

    def hit(word: str) -> bool:
        return any(each in syntax.fold(word) for each in wanted)

    text = re.sub(r"!\[[^\[\]]*\]\(\)|\[\^\w+\]:?", "", syntax.public_text(hidden.shown(written)))
    hits = (word.start() for word in re.finditer(r"\S+", text) if hit(word[0]))
    at = next(hits, 0) if wanted else 0
    begin = text.rfind("\n", max(0, at - _AROUND), at) + 1 or max(0, at - _AROUND)
    begin = begin if at > _AROUND else 0
    try:
        words = "".join(_read(text[begin : at + _AROUND])).replace("|", " ").split()
    except effort.Tangled:
        return []
    first = next((index for index, word in enumerate(words) if hit(word)), 0)
    start = first - 6 if first > EXCERPT // 2 else 0
    shown = words[start : start + EXCERPT]
    if begin or start:
        shown.insert(0, "…")
    if len(words) > start + EXCERPT or len(text) > at + _AROUND:
        shown.append("…")
    return [(word[:60], hit(word)) for word in shown]

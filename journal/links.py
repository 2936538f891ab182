"""Links between pages, as one reader may know them.

For a reader who may not see a page, a link to it is the same in every way as a link to no page.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from django.db.models import Max, Q, QuerySet

from journal import syntax
from journal.models import Audience, JournalPage, Link
from journal.readers import BULKY, Reader
from journal.syntax import Mention, fold
from rules.refusal import require

MAX_LINKS = 500
MAX_NAME = 200
Target = Link.targets.through


@dataclass
class Lead:
    """A link with all that its reader may not know taken out."""

    words: str
    source: Mention  # as it stands in the edit form
    page: JournalPage | None = None
    wanted: str = ""  # the title of the page to write, if there is none


@dataclass
class Links:
    """One page's links, by their numbers."""

    reader: Reader
    own: set[int] = field(default_factory=set)  # those that the reader typed
    pages: dict[int, JournalPage] = field(default_factory=dict)

    def lead(self, place: int, mention: Mention) -> Lead:
        name, words, number = mention
        if page := self.pages.get(number or 0):
            # Other words may stand for an earlier title that was itself the secret.
            title = name if fold(name) == page.folded_title and not words else page.title
            return Lead(words or title, Mention(title, words), page)
        if not words or self.reader.guide or number in self.own:
            return Lead(mention.public, Mention(name, words), wanted=name)
        return Lead(words, Mention(f"?{place}", words))

    def leads(self, stored: str) -> dict[int, Lead]:
        return {place: self.lead(place, each) for place, each in enumerate(syntax.mentions(stored), 1)}

    def source(self, stored: str) -> str:
        return syntax.rewrite(stored, lambda place, mention: self.lead(place, mention).source)


def of_pages(reader: Reader, pages: Iterable[JournalPage]) -> dict[int, Links]:
    """By each page's id, in three queries."""
    found = {page.pk: Links(reader) for page in pages}
    for page, number in Link.objects.filter(page__in=found, author=reader.user_id).values_list(
        "page", "number"
    ):
        found[page].own.add(number)
    targets = Target.objects.filter(link__page__in=found)
    seen = reader.pages().filter(pk__in=targets.values("journalpage")).defer(*BULKY).in_bulk()
    for page, number, target in targets.order_by("journalpage").values_list(
        "link__page", "link__number", "journalpage"
    ):
        if target in seen:
            found[page].pages.setdefault(number, seen[target])
    return found


def of_page(reader: Reader, page: JournalPage) -> Links:
    return of_pages(reader, [page])[page.pk] if page.pk else Links(reader)


def backlinks(reader: Reader, page: JournalPage) -> QuerySet[JournalPage]:
    sources = page.linked_by.filter(current=True).values("page")
    return reader.pages().filter(pk__in=sources).exclude(pk=page.pk).defer(*BULKY).order_by("folded_title")


class Binding:
    """Turns typed text into stored text. The links that were there keep leading where they led."""

    def __init__(self, reader: Reader, page: JournalPage, typed: str, base: str) -> None:
        """`base` is the stored text that the writer started from."""
        self.reader, self.page, self.links = reader, page, of_page(reader, page)
        self._before = dict(enumerate(syntax.mentions(base), 1))
        self._kept: dict[Mention, list[Mention]] = defaultdict(list)
        self._renamed: dict[Mention, Mention] = {}
        self._remember(base)
        self._remember(page.text)  # so that a form sent twice comes out the same

        written = [Mention.typed(match) for match in syntax.LINK.finditer(typed)]
        require(
            len(written) <= MAX_LINKS, f"A page holds at most {MAX_LINKS} links. Split it in two.", "text"
        )
        self._titled: dict[str, list[JournalPage]] = defaultdict(list)
        named = JournalPage.objects.filter(
            campaign=reader.campaign_id, deleted=None, folded_title__in={fold(each.name) for each in written}
        )
        self._seen = set(reader.pages().filter(pk__in=named).values_list("pk", flat=True))
        for each in named.defer(*BULKY).order_by("pk"):
            self._titled[each.folded_title].append(each)

        self._last: int = (page.pk and page.links.aggregate(last=Max("number"))["last"]) or 0
        self._new: list[tuple[Link, list[JournalPage]]] = []
        self.text = syntax.LINK.sub(lambda match: str(self._stored(Mention.typed(match))), typed)

    def _remember(self, stored: str) -> None:
        known = set(self._kept)
        for place, mention in enumerate(syntax.mentions(stored), 1):
            source = self.links.lead(place, mention).source
            if mention.number and source not in known and source.name != f"?{place}":
                self._kept[source].append(mention)
                if not mention.words or self.reader.guide or mention.number in self.links.own:
                    self._renamed[Mention(mention.name, mention.words)] = mention

    def _stored(self, typed: Mention) -> Mention:
        if kept := self._kept.get(typed):
            return kept.pop(0) if len(kept) > 1 else kept[0]
        place = re.fullmatch(r"\?([0-9]{1,5})", typed.name)
        if place and (veiled := self._before.get(int(place[1]))) and veiled.words:
            return veiled._replace(words=typed.words or veiled.words)  # with no words, it would show its name
        titled = self._titled[fold(typed.name)]
        seen = [each for each in titled if each.pk in self._seen]
        if not seen and typed in self._renamed:  # while the form was open
            return self._renamed[typed]
        if typed.words:
            # Only one, and the most secret: a player's page of the same title must not unveil the Guide's.
            titled = sorted(seen or titled, key=lambda each: Audience.values.index(each.audience))[:1]
        self._last += 1
        name = fold(typed.name)[:MAX_NAME]
        link = Link(number=self._last, name=name, veiled=bool(typed.words), author_id=self.reader.user_id)
        self._new.append((link, titled))
        self.links.own.add(self._last)
        if first := next((each for each in titled if each.pk in self._seen), None):
            self.links.pages[self._last] = first
        self._kept[typed] = [typed._replace(number=self._last)]
        return self._kept[typed][0]

    def store(self) -> None:
        """Once the page has been saved."""
        for link, _ in self._new:
            link.page = self.page
        Link.objects.bulk_create(link for link, _ in self._new)
        Target.objects.bulk_create(
            Target(link=link, journalpage=target) for link, targets in self._new for target in targets
        )


def mark_current(page: JournalPage) -> None:
    numbers = {mention.number for mention in syntax.mentions(page.text) if mention.number}
    page.links.filter(number__in=numbers).update(current=True)
    page.links.exclude(number__in=numbers).update(current=False)


def adopt(reader: Reader, page: JournalPage) -> None:
    """Leads to a newly titled page the links that name it, and that led nowhere as far as its writer knew."""
    links = Link.objects.filter(page__campaign=page.campaign_id, name=page.folded_title[:MAX_NAME])
    if not reader.guide:  # or a guess at a title would show what other words stand for
        links = links.filter(Q(veiled=False) | Q(author=reader.user_id))
    leading = Target.objects.filter(link__in=links, journalpage__in=reader.pages()).values("link")
    page.linked_by.add(*links.exclude(pk__in=leading).values_list("pk", flat=True))

"""Links between pages, as one reader may know them.

For a reader who may not see a page, a link to it is the same in every way as a link to no page.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import Exists, Max, OuterRef, Q, QuerySet, Subquery

from journal import searching, syntax
from journal.models import Audience, JournalPage, Link, Version
from journal.readers import BULKY, Reader
from journal.syntax import Mention, fold
from rules.core.refusal import require
from rules.text import hidden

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
    heading: str = ""  # on that page, or with neither on the page that holds the link
    typed: Mention | None = None  # for a Guide: under the title that its page had then

    @property
    def mentions(self) -> list[Mention]:
        """A place or a foe may keep the name that it shared with a page."""
        return [self.source, self.typed] if self.typed else [self.source]


@dataclass
class Links:
    """One page's links, by their numbers."""

    reader: Reader
    own: set[int] = field(default_factory=set)  # those that the reader typed
    pages: dict[int, JournalPage] = field(default_factory=dict)
    names: dict[int, str] = field(default_factory=dict)  # the folded title by which each found its page

    def lead(self, place: int, mention: Mention) -> Lead:
        name, words, number = mention
        if page := self.pages.get(number or 0):
            if fold(name) == fold(self.names[number or 0]):  # any # or / is the title's own
                path, heading, title = name, "", name
            else:
                path, heading, title = mention.path, mention.heading, mention.title
            # Other words may stand for an earlier title that was itself the secret.
            if words or fold(title) != page.folded_title:
                path = title = page.title
            shown = words or title + heading.replace("#", " › ")
            source, typed = Mention(path + heading, words), mention if self.reader.guide else None
            return Lead(shown, source, page, heading=heading.rpartition("#")[2], typed=typed)
        if mention.heading and not mention.path:
            return Lead(words or name[1:], Mention(name, words), heading=name.rpartition("#")[2])
        if not words or self.reader.guide or number in self.own:
            return Lead(mention.public, Mention(name, words), wanted=mention.path)
        return Lead(words, Mention(f"?{place}", words))

    def leads(self, stored: str) -> dict[int, Lead]:
        return {place: self.lead(place, each) for place, each in enumerate(syntax.mentions(stored), 1)}

    def source(self, stored: str) -> str:
        return syntax.rewrite(stored, lambda place, mention: self.lead(place, mention).source)


def of_pages(reader: Reader, pages: Iterable[JournalPage]) -> dict[int, Links]:
    """By each page's id, in three queries."""
    found = {page.pk: Links(reader) for page in pages}
    for page, number in Link.objects.filter(reader.wrote("page__created"), page__in=found).values_list(
        "page", "number"
    ):
        found[page].own.add(number)
    targets = Target.objects.filter(link__page__in=found)
    seen = reader.pages().filter(pk__in=targets.values("journalpage")).defer(*BULKY).in_bulk()
    for page, number, name, target in targets.order_by("journalpage").values_list(
        "link__page", "link__number", "link__name", "journalpage"
    ):
        if target in seen:
            found[page].pages.setdefault(number, seen[target])
            found[page].names[number] = name
    return found


def of_page(reader: Reader, page: JournalPage) -> Links:
    return of_pages(reader, [page])[page.pk] if page.pk else Links(reader)


def backlinks(reader: Reader, page: JournalPage) -> list[int]:
    """The ids of the pages that link to it, in order. For a player, a link in hidden text is none."""
    inward = page.linked_by.filter(current=True)
    sources = reader.pages().filter(pk__in=inward.values("page")).exclude(pk=page.pk)
    found = searching.by_title(sources)
    if reader.guide:
        return found
    doubtful = dict(sources.filter(folded_hidden__contains="[[").values_list("pk", "text"))
    numbers = set(inward.values_list("page", "number"))

    def openly(pk: int) -> bool:
        return any((pk, each.number) in numbers for each in syntax.mentions(hidden.shown(doubtful[pk])))

    return [pk for pk in found if pk not in doubtful or openly(pk)]


def known_as(versions: QuerySet[Version], title: str) -> list[int]:
    """The ids of the pages that have the title in their last of `versions`, or failing those, in any.

    Text outside the journal keeps no numbers in its links, and this lets them outlast a rename.
    """
    rows = versions.values("page", "title").annotate(last=Max("number")).order_by("last")
    titles, wanted = [(row["page"], fold(row["title"])) for row in rows], fold(title)
    latest = [pk for pk, each in dict(titles).items() if each == wanted]
    return latest or [pk for pk, each in titles if each == wanted]


def retitled(reader: Reader, page: JournalPage, typed: str, opened: datetime | None) -> str:
    """`typed`, with today's titles for the pages that have been renamed since its form was opened."""
    if opened is None:
        return typed
    known = Version.objects.filter(page=OuterRef("pk"), created__lte=opened).order_by("-number")
    if not reader.guide:
        known = known.filter(Q(number__gte=OuterRef("shown_from")) | reader.wrote())
    changed = reader.pages().filter(updated__gt=opened)
    titles = changed.values_list("pk", Subquery(known.values("title")[:1]), "title")
    renamed = {fold(then): (pk, now) for pk, then, now in titles if then and then != now}
    if not renamed:
        return typed
    linked = {each.pk for each in of_page(reader, page).pages.values()}
    reused = set(reader.pages().filter(folded_title__in=renamed).values_list("folded_title", flat=True))

    def today(match: re.Match[str]) -> str:
        mention = Mention.typed(match)
        for name, heading in ((fold(mention.name), ""), (fold(mention.title), mention.heading)):
            if name in renamed and (renamed[name][0] in linked or name not in reused):
                return str(mention._replace(name=renamed[name][1] + heading))
        return match[0]

    return syntax.LINK.sub(today, typed)


class Binding:
    """Turns typed text into stored text. The links that were there keep leading where they led."""

    def __init__(self, reader: Reader, page: JournalPage, typed: str, base: str) -> None:
        """`base` is the stored text that the writer started from, as far as they may read it."""
        self.reader, self.page, self.links = reader, page, of_page(reader, page)
        self._before = dict(enumerate(syntax.mentions(base), 1))
        self._kept: dict[Mention, list[Mention]] = defaultdict(list)
        self._renamed: dict[Mention, Mention] = {}

        written = [Mention.typed(match) for match in syntax.LINK.finditer(typed)]
        require(
            len(written) <= MAX_LINKS, f"A page holds at most {MAX_LINKS} links. Split it in two.", "text"
        )
        self._titled: dict[str, list[JournalPage]] = defaultdict(list)
        names = {fold(name) for each in written for name in (each.name, each.title)}
        named = JournalPage.objects.filter(campaign=reader.campaign_id, deleted=None, folded_title__in=names)
        self._seen = set(reader.pages().filter(pk__in=named).values_list("pk", flat=True))
        for each in named.defer(*BULKY).order_by("pk"):
            self._titled[each.folded_title].append(each)
        self._remember(base)
        if page.pk:  # so that a form sent twice comes out the same
            self._remember(reader.sight(page).of(page.text))

        self._last: int = (page.pk and page.links.aggregate(last=Max("number"))["last"]) or 0
        self._new: list[tuple[Link, list[JournalPage]]] = []
        self.text = syntax.LINK.sub(lambda match: str(self._stored(Mention.typed(match))), typed)

    def _remember(self, stored: str) -> None:
        known = set(self._kept)
        for place, mention in enumerate(syntax.mentions(stored), 1):
            lead = self.links.lead(place, mention)
            source = lead.source
            if lead.wanted and not mention.words and self._title_of(mention) != fold(mention.name):
                continue  # it leads nowhere, and can be bound afresh to a page's heading
            if mention.number and source not in known and source.name != f"?{place}":
                self._kept[source].append(mention)
                if not mention.words or self.reader.guide or mention.number in self.links.own:
                    self._renamed[Mention(mention.name, mention.words)] = mention

    def _title_of(self, typed: Mention) -> str:
        """Its whole name or a part of that, whichever is a title; sooner one that the writer can see."""
        names = [name for name in (fold(typed.name), fold(typed.title)) if self._titled[name]]
        seen = [name for name in names if any(each.pk in self._seen for each in self._titled[name])]
        return (seen or names or [fold(typed.name)])[0]

    def _stored(self, typed: Mention) -> Mention:
        if kept := self._kept.get(typed):
            return kept.pop(0) if len(kept) > 1 else kept[0]
        place = re.fullmatch(r"\?([0-9]{1,5})", typed.name)
        if place and (veiled := self._before.get(int(place[1]))) and veiled.words:
            return veiled._replace(words=typed.words or veiled.words)  # with no words, it would show its name
        name = self._title_of(typed)
        titled = self._titled[name]
        seen = [each for each in titled if each.pk in self._seen]
        if not seen and typed in self._renamed:  # while the form was open
            return self._renamed[typed]
        if typed.words:
            # Only one, and the most secret: a player's page of the same title must not unveil the Guide's.
            titled = sorted(seen or titled, key=lambda each: Audience.values.index(each.audience))[:1]
        self._last += 1
        name = name[:MAX_NAME]
        link = Link(
            number=self._last, name=name, veiled=bool(typed.words), author_id=self.reader.user_id or None
        )
        self._new.append((link, titled))
        self.links.own.add(self._last)
        if first := next((each for each in titled if each.pk in self._seen), None):
            self.links.pages[self._last], self.links.names[self._last] = first, name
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
    links = Link.objects.filter(page__campaign=page.campaign_id)
    if not reader.guide:  # or a guess at a title would show what other words stand for
        links = links.filter(Q(veiled=False) | reader.wrote("page__created"))
    astray = links.exclude(Exists(Target.objects.filter(link=OuterRef("pk"), journalpage__in=reader.pages())))
    title = page.folded_title[:MAX_NAME]
    found = [
        pk
        for pk, name in astray.values_list("pk", "name")
        if title in (fold(name), fold(Mention(name).title))
    ]
    Link.objects.filter(pk__in=found).update(name=title)
    page.linked_by.add(*found)

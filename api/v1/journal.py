"""The journal, as its reader may know it."""

from datetime import datetime
from typing import Annotated

from django.shortcuts import get_object_or_404
from msgspec import Meta, Struct, structs

from campaigns.members.seats import Seat
from journal import links, searching, syntax
from journal.models import JournalPage
from journal.readers import BULKY, Reader

PAGE_LENGTH = 100


class JournalEntry(Struct):
    """`done` is for a quest."""

    id: str
    title: str
    kind: str
    chapter: str
    done: bool
    updated: datetime


class Journal(Struct):
    pages: list[JournalEntry]
    total: int


class JournalText(JournalEntry):
    """`text` is Markdown with [[links]], as people typed it. It may hold HTML, so never show it as that."""

    text: str


class Search(Struct):
    q: Annotated[str, Meta(max_length=100, description="Words to search for.")] = ""
    offset: Annotated[int, Meta(ge=0, le=1_000_000)] = 0


def _entry(page: JournalPage) -> JournalEntry:
    return JournalEntry(page.key, page.title, page.kind, page.chapter, page.done, page.updated)


def journal(seat: Seat, query: Search) -> Journal:
    """The pages that I may read, 100 at a time: by title, or the best match first."""
    reader, words = Reader.at(seat), searching.terms(syntax.one_line(query.q))
    pages = reader.pages()
    ids = searching.search(pages, words, hidden_too=reader.guide) if words else searching.by_title(pages)
    wanted = ids[query.offset : query.offset + PAGE_LENGTH]
    rows = pages.defer(*BULKY).in_bulk(wanted)
    return Journal([_entry(rows[pk]) for pk in wanted if pk in rows], len(ids))


def journal_page(seat: Seat, page_id: str) -> JournalText:
    """One page, without what is hidden from me. This does not mark it as read."""
    reader = Reader.at(seat)
    page = get_object_or_404(reader.pages(), key=page_id)
    text = links.of_page(reader, page).source(reader.sight(page).of(page.text))
    return JournalText(**structs.asdict(_entry(page)), text=text)

"""Pages in the order of an adventure. Callers that change it hold the campaign's lock."""

from typing import NamedTuple

from journal import syntax
from journal.models import JournalPage
from journal.readers import BULKY, Reader

Contents = dict[str, list[JournalPage]]  # by chapter


class Neighbours(NamedTuple):
    before: JournalPage | None
    after: JournalPage | None


def contents(reader: Reader) -> Contents:
    """Of the pages that this reader can see. A chapter stands where its first page does."""
    found: Contents = {}
    for page in reader.pages().exclude(chapter="").defer(*BULKY).order_by("order", "pk"):
        found.setdefault(page.chapter, []).append(page)
    return found


def _in_order(chapters: Contents) -> list[JournalPage]:
    return [page for pages in chapters.values() for page in pages]


def neighbours(reader: Reader, page: JournalPage) -> Neighbours:
    pages = [None, *_in_order(contents(reader)), None]
    at = pages.index(page) if page in pages else None
    return Neighbours(pages[at - 1], pages[at + 1]) if at else Neighbours(None, None)


def _number(chapters: Contents) -> None:
    changed = []
    for order, page in enumerate(_in_order(chapters), 1):
        if page.order != order:
            page.order = order
            changed.append(page)
    JournalPage.objects.bulk_update(changed, ["order"], 200)


def put(guide: Reader, page: JournalPage, chapter: str, before: str = "") -> None:
    """In that chapter, before the page with that key, or else last. With no chapter it is in none."""
    chapters = contents(guide)
    if chapter not in chapters:
        chapter = next((each for each in chapters if syntax.fold(each) == syntax.fold(chapter)), chapter)
    chapters = {name: [each for each in pages if each != page] for name, pages in chapters.items()}
    if chapter:
        pages = chapters.setdefault(chapter, [])
        pages.insert(next((at for at, each in enumerate(pages) if each.key == before), len(pages)), page)
    page.chapter = chapter
    JournalPage.objects.filter(pk=page.pk).update(chapter=chapter)
    _number(chapters)


def put_chapter(guide: Reader, chapter: str, before: str) -> None:
    """Before that other chapter, or else last."""
    chapters = contents(guide)
    names = [name for name in chapters if name != chapter]
    if chapter in chapters:
        names.insert(names.index(before) if before in names else len(names), chapter)
    _number({name: chapters[name] for name in names})

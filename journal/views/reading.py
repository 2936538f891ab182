"""The journal's lists and pages."""

from functools import partial
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Count, QuerySet
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaigns import files
from campaigns.members.seats import Seat, seated
from campaigns.pages import Page
from campaigns.pictures import uploads
from journal import chapters, links, markup, searching, shelves, syntax
from journal import download as downloading
from journal.forms import AudienceForm
from journal.models import JournalPage, Kind, Picture
from journal.readers import BULKY, Reader
from journal.running import sheets
from journal.views.running import board_of
from rules.text import hidden

PAGE_LENGTH = 30


def _paged(request: HttpRequest, ids: Any, pages: QuerySet[JournalPage]) -> Any:
    """One screenful of `pages`, in the order of `ids`."""
    found = Paginator(ids, PAGE_LENGTH).get_page(request.GET.get("page"))
    rows = pages.in_bulk(list(found))
    found.object_list = [rows[pk] for pk in found if pk in rows]
    return found


def _drawn(reader: Reader, leaf: JournalPage, stored: str) -> dict[str, str]:
    """With no buttons."""
    known, sight = links.of_page(reader, leaf), reader.sight(leaf) if hidden.passages(stored) else None
    drawn: dict[str, str] = {"html": markup.render(leaf, stored, known, sight)}
    if sight:
        drawn["hidden_html"] = markup.render_hidden(leaf, stored, known, sight)
    return drawn


@seated()
def index(request: HttpRequest, seat: Seat) -> HttpResponse:
    reader, query = Reader.at(seat), syntax.one_line(request.GET.get("q", "")[:100])
    shelf, words = shelves.SHELVES.get(request.GET.get("kind", "")), searching.terms(query)
    pages = reader.pages().filter(kind=shelf.kind) if shelf else reader.pages()
    if words:
        ids: Any = searching.search(pages, words, hidden_too=reader.guide)
    elif shelf and shelf.kind != Kind.RECAP:
        ids = searching.by_title(pages)
    else:
        ids = pages.order_by("-created" if shelf else "-updated", "pk").values_list("pk", flat=True)
    found = _paged(request, ids, reader.marked().defer("folded_text", "folded_hidden"))
    counts = dict(reader.pages().values_list("kind").annotate(Count("pk")))
    play = [each for each in shelves.PLAY if reader.guide or counts.get(each.kind)]
    notebook = [
        each for each in shelves.NOTEBOOK if seat.campaign.rules.has_notebook or counts.get(each.kind)
    ]
    context = {
        "has_chapters": reader.pages().exclude(chapter="").exists(),
        "query": query,
        "shelf": shelf,
        "groups": [
            (name, [(each, counts.get(each.kind, 0)) for each in group])
            for name, group in (("Story", shelves.STORY), ("Play", play), ("Notebook", notebook))
            if group
        ],
        "total": sum(counts.values()),
        "found": found,
        "rows": [(each, shelves.SHELVES[each.kind], searching.excerpt(each.text, words)) for each in found],
    }
    return Page(seat).render(request, "journal/index.html", context)


@seated()
def read(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    reader = Reader.at(seat)
    leaf = get_object_or_404(reader.marked(), key=key)
    if leaf.new and not seat.posing_as:
        leaf.unread_by.remove(seat.membership)
    page, buyer = Page(seat), request.GET.get("for", "")[:32]
    context = {
        "leaf": leaf,
        "shelf": shelves.SHELVES[leaf.kind],
        **sheets.drawn(board_of(page, leaf, buyer), leaf, buyer),
        "turning": chapters.neighbours(reader, leaf) if leaf.chapter else None,
        "latest": reader.versions(leaf).select_related("author").defer("text").first(),
        "found": _paged(request, links.backlinks(reader, leaf), reader.pages().defer(*BULKY)),
        "edits": reader.edits(leaf),
        "audience": AudienceForm(reader, page=leaf) if reader.manages(leaf) else None,
    }
    return page.render(request, "journal/page.html", context)


@seated()
def news(request: HttpRequest, seat: Seat) -> HttpResponse:
    """A fragment for any page: the latest page that this reader has been shown, and has not opened."""
    reader = Reader.at(seat)
    unread = reader.pages().filter(pk__in=reader.news()).defer(*BULKY).order_by("-updated")
    keys = list(unread.values_list("key", flat=True))
    context = {"latest": unread.first(), "keys": keys, "others": len(keys) - 1}
    return render(request, "journal/news.html", context)


@seated()
def versions(request: HttpRequest, seat: Seat, key: str, version: str = "") -> HttpResponse:
    reader = Reader.at(seat)
    leaf = get_object_or_404(reader.pages(), key=key)
    known = reader.versions(leaf).select_related("author")
    latest = known.first()
    shown = get_object_or_404(known.filter(key=version)[:1] if version else known[:1])
    context = {
        "leaf": leaf,
        "shown": shown,
        "latest": latest,
        **_drawn(reader, leaf, shown.text),
        "found": Paginator(known.defer("text"), PAGE_LENGTH).get_page(request.GET.get("page")),
        "edits": reader.edits(leaf),
    }
    return Page(seat).render(request, "journal/versions.html", context)


@seated()
def deleted(request: HttpRequest, seat: Seat) -> HttpResponse:
    """For bookmarks."""
    return redirect("bin", seat.campaign.pk)


@seated()
def picture(request: HttpRequest, seat: Seat, key: str, name: str) -> FileResponse:
    reader = Reader.at(seat)
    held = Picture.objects.filter(page__in=reader.pages().filter(key=key)).select_related("page")
    found = get_object_or_404(held, name=name)
    response = uploads.response(reader.campaign_id, name, allowed=reader.sees(found))
    response["Cache-Control"] = "private, max-age=3600"  # its page may be hidden again
    return response


@seated()
def download(request: HttpRequest, seat: Seat) -> FileResponse:
    write = partial(downloading.write, Reader.at(seat), seat.campaign)
    return files.download(seat.campaign.name, " journal.zip", "application/zip", write)

"""The contents, and moving its pages and chapters."""

from collections.abc import Iterator
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaigns.members.seats import Seat, seated
from campaigns.pages import Page
from campaigns.play import replies, table
from journal import chapters, syntax
from journal.models import TITLE_LENGTH
from journal.readers import Reader
from journal.shelves import SHELVES
from rules.core.play import derived_id


def _rows(found: chapters.Contents) -> Iterator[dict[str, Any]]:
    """Each says where a step up or down would put it, so that a tap which is sent twice moves it once."""
    names = list(found)
    for number, (name, pages) in enumerate(found.items()):
        earlier, later = names[number - 1] if number else None, names[number + 1 : number + 3]
        yield {
            "chapter": name,
            "number": number + 1,
            "id": derived_id("chapter", name)[:10],
            "up": earlier and {"chapter": name, "before": earlier},
            "down": later and {"chapter": name, "before": "".join(later[1:])},
        }
        keys = [*(page.key for page in pages), ""]
        for at, page in enumerate(pages):
            up = {"chapter": name, "before": keys[at - 1]} if at else earlier and {"chapter": earlier}
            down: Any = later and {"chapter": later[0], "before": found[later[0]][0].key}
            if at + 1 < len(pages):
                down = {"chapter": name, "before": keys[at + 2]}
            yield {"leaf": page, "id": page.key, "icon": SHELVES[page.kind].icon, "up": up, "down": down}


@seated()
def contents(request: HttpRequest, seat: Seat) -> HttpResponse:
    rows = list(_rows(chapters.contents(Reader.at(seat))))
    context = {"rows": rows, "arranging": seat.is_guide and "arrange" in request.GET}
    return Page(seat).render(request, "journal/contents.html", context)


@require_POST
@seated(guide=True)
def move(request: HttpRequest, seat: Seat) -> HttpResponse:
    reader = Reader.at(seat)
    key, chapter, before = (
        syntax.one_line(request.POST.get(name, ""))[:TITLE_LENGTH] for name in ("page", "chapter", "before")
    )
    with table.locked(seat.campaign):
        if key:
            chapters.put(reader, get_object_or_404(reader.pages(), key=key), chapter, before)
        else:
            chapters.put_chapter(reader, chapter, before)
    return replies.done(request, seat)

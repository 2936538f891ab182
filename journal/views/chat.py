"""Where a `[[link]]` in the chat leads, for the one who has clicked it."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from campaigns.chat import reading
from campaigns.members.seats import Seat, seated
from campaigns.pages import Page
from journal import syntax
from journal.models import Audience, JournalPage
from journal.readers import BULKY, Reader
from journal.syntax import Mention


@seated()
def follow(request: HttpRequest, seat: Seat, key: str, place: int) -> HttpResponse:
    """A page that is kept from the reader is the same as no page."""
    line, reader = get_object_or_404(reading.readable(seat), key=key), Reader.at(seat)
    mention = dict(enumerate(map(Mention.typed, syntax.LINK.finditer(line.text)), 1)).get(place)
    if mention is None:
        raise Http404
    for title, heading in ((mention.name, ""), (mention.title, mention.heading)):
        titled = {"campaign": seat.campaign, "deleted": None, "folded_title": syntax.fold(title)}
        pages = reader.pages().filter(**titled)
        if mention.words and line.guided:
            # Only the most secret: a player's page of the same title must not unveil the Guide's.
            meant = JournalPage.objects.filter(**titled, created__lte=line.changed).values_list(
                "audience", "pk"
            )
            first = min(meant, key=lambda each: (Audience.values.index(each[0]), each[1]), default=("", 0))
            pages = pages.filter(pk=first[1])
        if page := pages.defer(*BULKY).order_by("pk").first():
            anchor = f"#{syntax.anchor(heading.rpartition('#')[2])}" if heading else ""
            return redirect(page.get_absolute_url() + anchor)
    wanted = mention.path if seat.is_guide or not mention.words else ""
    return Page(seat).render(request, "journal/no_page.html", {"words": mention.public, "wanted": wanted})

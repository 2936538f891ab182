"""Where a `[[link]]` in the chat leads, for the one who has clicked it."""

from datetime import datetime

from django.db.models import F, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from campaigns.chat import reading
from campaigns.members.seats import Seat, seated
from campaigns.pages import Page
from journal import links, syntax, writing
from journal.models import Audience, JournalPage, Version
from journal.readers import BULKY, Reader
from journal.syntax import Mention


def _meant(reader: Reader, title: str, said: datetime, *, veiled: bool) -> JournalPage | None:
    """The page that had the title when it was said, whatever it is called now."""
    pages = reader.pages().defer(*BULKY).order_by("pk")
    then = Version.objects.filter(page__campaign=reader.campaign_id, page__deleted=None, created__lte=said)
    if veiled:
        # Only the most secret: a player's page of the same title must not unveil the Guide's.
        meant = JournalPage.objects.filter(pk__in=links.known_as(then, title)).values_list("audience", "pk")
        first = min(meant, key=lambda each: (Audience.values.index(each[0]), each[1]), default=("", 0))
        return pages.filter(pk=first[1]).first()
    # A title from before its reveal may itself be the secret.
    readable = then.filter(page__in=reader.pages())
    if not reader.guide:
        readable = readable.filter(Q(number__gte=F("page__shown_from")) | reader.wrote())
    return pages.filter(pk__in=links.known_as(readable, title)).first() or writing.namesake(reader, title)


@seated()
def follow(request: HttpRequest, seat: Seat, key: str, place: int) -> HttpResponse:
    """A page that is kept from the reader is the same as no page."""
    line, reader = get_object_or_404(reading.readable(seat), key=key), Reader.at(seat)
    mention = dict(enumerate(map(Mention.typed, syntax.LINK.finditer(line.text)), 1)).get(place)
    if mention is None:
        raise Http404
    for title, heading in ((mention.name, ""), (mention.title, mention.heading)):
        if page := _meant(reader, title, line.changed, veiled=bool(mention.words and line.guided)):
            anchor = f"#{syntax.anchor(heading.rpartition('#')[2])}" if heading else ""
            return redirect(page.get_absolute_url() + anchor)
    wanted = mention.path if seat.is_guide or not mention.words else ""
    return Page(seat).render(request, "journal/no_page.html", {"words": mention.public, "wanted": wanted})

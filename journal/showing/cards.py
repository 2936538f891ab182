"""The card that a viewer's page fetches, and its pictures."""

from collections.abc import Callable
from dataclasses import dataclass

from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.defaultfilters import linebreaks_filter
from django.urls import reverse
from django.views.decorators.http import require_GET

from campaigns.members.seats import Seat, seated
from campaigns.models import Campaign
from campaigns.pictures import uploads
from journal import markup, syntax
from journal.models import Showing
from journal.readers import Reader
from journal.showing import easel
from rules.text import hidden
from rules.text.words import listed


@dataclass
class Card:
    key: str
    kind: str
    title: str  # a picture has none, since that of its page may be a secret
    html: str


def pictures_of(showing: Showing) -> set[str]:
    names = set(syntax.PICTURE.findall(hidden.shown(showing.page.text))) if showing.page else set()
    return names & {showing.picture} if showing.picture else names


def card_of(showing: Showing, address: Callable[[str], str]) -> Card:
    """`address` gives that of a picture, by its name."""
    if showing.page is None:
        return Card(showing.key, "words", "", linebreaks_filter(showing.words))
    if showing.picture:
        return Card(showing.key, "picture", "", markup.lone_picture(showing.page, showing.picture, address))
    return Card(showing.key, "page", showing.page.title, markup.glimpse(showing.page, address))


def viewers_of(showing: Showing) -> str:
    members = showing.chosen.select_related("user").order_by("id")
    names = ["all players"] if showing.to_all else [str(each) for each in members]
    return listed(names + ["the shared screen"] * showing.on_screen) or "nobody"


def _drawn(showings: list[Showing], route: str, where: object) -> dict[str, object]:
    def card(showing: Showing) -> Card:
        return card_of(showing, lambda name: reverse(route, args=[where, showing.key, name]))

    return {"cards": [card(each) for each in showings]}


@require_GET
@seated()
def at_seat(request: HttpRequest, seat: Seat) -> HttpResponse:
    """A fragment for any page. A Guide gets no card, but all that is up, to take down."""
    showings, context = easel.for_seat(seat), dict[str, object](campaign=seat.campaign)
    if seat.is_guide:
        context["up"] = [(each, viewers_of(each)) for each in showings]
    else:
        context |= _drawn(showings, "shown-picture", seat.campaign.pk)
        whole = [each.page_id for each in showings if not each.picture]
        context["kept"] = Reader.at(seat).pages().filter(pk__in=whole).only("key", "campaign").first()
    return render(request, "journal/showing/cards.html", context)


@require_GET
def on_screen(request: HttpRequest, token: str) -> HttpResponse:
    showings = easel.for_screen(get_object_or_404(Campaign, screen_token=token))
    context = _drawn(showings, "screen-shown-picture", token) | {"on_screen": True}
    return render(request, "journal/showing/cards.html", context)


def _picture(showings: list[Showing], key: str, name: str) -> FileResponse:
    if (showing := next((each for each in showings if each.key == key), None)) is None:
        raise Http404
    held = showing.page is not None and showing.page.pictures.filter(name=name).exists()
    response = uploads.response(showing.campaign_id, name, allowed=held and name in pictures_of(showing))
    response["Cache-Control"] = "private, max-age=300"  # it will be taken down
    return response


@seated()
def picture(request: HttpRequest, seat: Seat, key: str, name: str) -> FileResponse:
    return _picture(easel.for_seat(seat), key, name)


def picture_on_screen(request: HttpRequest, token: str, key: str, name: str) -> FileResponse:
    return _picture(easel.for_screen(get_object_or_404(Campaign, screen_token=token)), key, name)

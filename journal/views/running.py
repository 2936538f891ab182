"""Taps on a page's buttons, and on those in the words of a place's area."""

from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from campaigns.forms.prefilled import held
from campaigns.members.seats import Seat, seated
from campaigns.pages import Page
from campaigns.play import replies, table
from campaigns.play.views import submission_key
from journal import syntax
from journal.links import Lead
from journal.models import JournalPage, Kind
from journal.readers import Reader
from journal.running import names, sheets
from journal.running.actions import Tap
from journal.running.buttons import SPOT, Board, Buttons
from rules.core.play import derived_id
from rules.core.refusal import Refusal

ASKED = ("words", "name", "open", "site", "area")


def board_of(page: Page, leaf: JournalPage, buyer: str = "") -> Board:
    url = reverse("run-page", args=[page.campaign.pk, leaf.key])
    return Board(page, f"{url}?{urlencode({'for': buyer})}&" if buyer else f"{url}?")


def _tap(request: HttpRequest, board: Board, spot: str, site: str = "", area: str = "") -> HttpResponse:
    seat = board.page.seat
    key = spot[:SPOT] + derived_id(spot, submission_key(request))[SPOT:]
    if done := table.already_done(seat.campaign, key):
        return replies.done(request, seat, done.entries)
    if spot not in board.actions:
        raise Refusal("That is no longer as your page showed it. Look again.", code="stale")
    tap = Tap(board.page, key, site, area, request.POST.get("asked", "")[:32])
    board.actions[spot].run(tap)
    return replies.done(request, seat, [] if tap.text else tap.entries, go=tap.go, text=tap.text)


def _given(request: HttpRequest, name: str) -> str:
    return syntax.one_line(request.GET.get(name, "")[:200])


@require_POST
@seated()
def run(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    with held(seat.campaign):
        leaf = get_object_or_404(Reader.at(seat).pages(), key=key)
        board = board_of(Page(seat), leaf)
        sheets.drawn(board, leaf, _given(request, "for"))
        return _tap(request, board, _given(request, "spot"))


def _looked_up(board: Board, name: str, before: str) -> dict[str, object]:
    """All that an area's link may mean: the page of that title, and the campaign's things of that name."""
    leaf = names.page_called(Reader.at(board.page.seat), mention := syntax.Mention(name))
    own = leaf and leaf.kind in (Kind.TABLE, Kind.TREASURE)  # which have their buttons in their text
    lead = Lead(name, mention, None if own else leaf)
    found = {"name": name, "leaf": leaf, "buttons": Buttons(board, "", True).after_link(lead, f"{before} ")}
    return found | (sheets.drawn(board, leaf) if leaf else {})


@require_http_methods(["GET", "POST"])
@seated(guide=True)
def words(request: HttpRequest, seat: Seat) -> HttpResponse:
    """An area's text is drawn for every push, so what its words mean is found out only here."""
    given = {name: _given(request, name) for name in ASKED}
    url = f"{request.path}?{urlencode({name: value for name, value in given.items() if value})}"
    if request.method == "GET":
        if not given["name"]:
            raise Http404
        board = Board(Page(seat), f"{url}&")
        context = _looked_up(board, given["name"], given["words"]) | {"url": url}
        template = "journal/_named.html" if replies.is_htmx(request) else "journal/named.html"
        return board.page.render(request, template, context)
    with held(seat.campaign):
        board = Board(Page(seat), f"{url}&")
        if given["name"]:
            _looked_up(board, given["name"], given["words"])
            return _tap(request, board, _given(request, "spot"), given["site"], given["area"])
        for mark in Buttons(board, "", secret=not given["open"]).marks(given["words"]):
            mark.draw("")
        return _tap(request, board, next(iter(board.actions), ""))

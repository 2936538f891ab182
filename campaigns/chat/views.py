"""The chat's own page, which needs no script, and what static/js/chat.js asks for."""

import secrets
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.safestring import SafeString, mark_safe
from django.views.decorators.http import require_GET, require_POST

from campaigns.chat import commands, drawing, reading, voices, writing
from campaigns.chat.reading import PAGE_LENGTH, Said
from campaigns.members.seats import Seat, seated
from campaigns.models import Campaign
from campaigns.pages import Page
from campaigns.pictures import uploads
from campaigns.play import replies
from rules.core.refusal import Forbidden, Refusal, require

EVERYONE, NAMED = "all", "name"
FOUND = 5  # on a page of results from elsewhere too


def _asked(request: HttpRequest, name: str) -> str:
    return " ".join(commands.tidy(request.GET.get(name, "")[:100]).split())


def _number(given: str) -> int | None:
    return int(given) if given.isascii() and given.isdecimal() and len(given) <= 18 else None


def _drawn(seat: Seat, found: list[Said]) -> list[tuple[str, SafeString]]:
    pk = seat.campaign.pk
    return [
        (each.key, mark_safe(drawing.html(pk, each, tools=writing.may_delete(seat, each)))) for each in found
    ]


def _composer(page: Page) -> dict[str, Any]:
    me = page.seat.membership
    return {
        "voices": voices.on_offer(page),
        "listeners": [each for each in page.snapshot.members.values() if each != me],
        "key": secrets.token_hex(16),
    }


def _say(request: HttpRequest, seat: Seat) -> Said:
    given = request.POST
    to, speaker = given.get("to", ""), given.get("speaker", "")
    # A whisper whose listener has dropped out of the form must not go to everyone.
    require(to == EVERYONE or _number(to), "Pick who is to hear it.", "to", "missing")
    name = given.get("name", "") if speaker in (NAMED, "") else ""
    require(speaker != NAMED or commands.tidy(name), "Type a name to speak as.", "name", "missing")
    key = commands.tidy(given.get("key", ""))
    return writing.say(seat, given.get("text", ""), key=key, speaker=speaker, name=name, to=_number(to))


def _done(request: HttpRequest, seat: Seat, said: Said) -> HttpResponse:
    if replies.is_htmx(request):
        return JsonResponse(drawing.for_script(seat.campaign.pk, said))
    return redirect("chat", seat.campaign.pk)


@seated()
def chat(request: HttpRequest, seat: Seat) -> HttpResponse:
    refusal = None
    if request.method == "POST":
        try:
            return _done(request, seat, _say(request, seat))
        except Refusal as caught:
            if replies.is_htmx(request):
                raise
            refusal = caught
    query, before, around = (_asked(request, name) for name in ("q", "before", "around"))
    before = reading.a_little_after(seat, around) if around else before
    if not (query or before or refusal):
        reading.mark_read(seat, reading.LAST_CURSOR)
    found, page = reading.search(seat, query, before, PAGE_LENGTH + 1), Page(seat)
    context = _composer(page) | {
        "lines": _drawn(seat, found[:PAGE_LENGTH]),
        "older": found[PAGE_LENGTH - 1].key if len(found) > PAGE_LENGTH else "",
        "before": before,
        "query": query,
        "refusal": refusal,
        "typed": request.POST,
    }
    status = replies.status_of(refusal) if refusal else 200
    return page.render(request, "campaigns/chat/page.html", context, status)


@seated()
def change(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    line, refusal = get_object_or_404(reading.readable(seat), key=key), None
    said = reading.view_of(seat.campaign, line)
    if request.method == "POST":
        try:
            if "delete" in request.POST:
                return _done(request, seat, writing.delete(seat, key))
            return _done(request, seat, writing.correct(seat, key, request.POST.get("text", "")))
        except Refusal as caught:
            if replies.is_htmx(request) or isinstance(caught, Forbidden):
                raise
            refusal = caught
    elif line.deleted:
        raise Http404
    elif not writing.may_delete(seat, said):
        raise PermissionDenied("Only its writer or a Guide can change a line.")
    text = line.text if seat.is_guide or line.author_id == seat.membership.user_id else said.text
    context = {"said": said, "text": request.POST.get("text", text), "refusal": refusal}
    if replies.is_htmx(request):
        return render(request, "campaigns/chat/_change.html", context | {"campaign": seat.campaign})
    return Page(seat).render(request, "campaigns/chat/change.html", context, 422 if refusal else 200)


@require_GET
@seated()
def panel(request: HttpRequest, seat: Seat) -> HttpResponse:
    page = Page(seat)
    return page.render(request, "campaigns/chat/_panel.html", _composer(page))


def findings(seat: Seat, query: str) -> dict[str, Any]:
    """What chat/_found.html shows."""
    hits = reading.search(seat, query, most=FOUND + 1) if query else []
    return {"lines": _drawn(seat, hits[:FOUND]), "more": len(hits) > FOUND, "query": query}


@require_GET
@seated()
def found(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The journal's search asks for it afterwards, since reading a long chat takes a while."""
    context = findings(seat, _asked(request, "q"))
    return render(request, "campaigns/chat/_found.html", context | {"campaign": seat.campaign})


def _lines(request: HttpRequest, seat: Seat) -> JsonResponse:
    """The changes `after` a cursor; or else, or if those are many, a page of lines as they stand."""
    cursor = _number(request.GET.get("after", ""))
    lines = [] if cursor is None else reading.after(seat, cursor, PAGE_LENGTH + 1)
    body: dict[str, Any] = {"read": reading.cursor_at(seat.membership.chat_read)}
    if cursor is not None and len(lines) <= PAGE_LENGTH:
        body["cursor"] = lines[-1].cursor if lines else cursor
    else:
        body["cursor"] = reading.newest_change(seat)  # first, so that nothing slips between
        lines = reading.latest(seat, _asked(request, "before"), PAGE_LENGTH + 1)
        body["older"], lines = len(lines) > PAGE_LENGTH, lines[:PAGE_LENGTH]
    screen = not seat.membership.pk
    return JsonResponse(
        body | {"lines": [drawing.for_script(seat.campaign.pk, each, screen=screen) for each in lines]}
    )


lines = require_GET(seated()(_lines))


@require_GET
def on_screen(request: HttpRequest, token: str) -> JsonResponse:
    return _lines(request, Seat.of_onlooker(get_object_or_404(Campaign, screen_token=token)))


@require_POST
@seated(while_posing=True)
def mark_read(request: HttpRequest, seat: Seat) -> HttpResponse:
    reading.mark_read(seat, _number(request.POST.get("cursor", "")) or 0)
    return HttpResponse()


@seated()
def portrait(request: HttpRequest, seat: Seat, name: str) -> FileResponse:
    """As the speaker looked then."""
    allowed = reading.standing(seat).filter(portrait=name).values("pk").first() is not None
    return uploads.response(seat.campaign.pk, name, allowed=allowed)

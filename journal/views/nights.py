"""Game nights: the next date, the one under way, and those that are over."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_http_methods, require_POST

from campaigns.files import file_name
from campaigns.members.seats import Seat, seated
from campaigns.pages import Page
from campaigns.play import replies, table
from journal import nights
from journal.forms import PlanForm, proposal
from journal.models import Night
from journal.readers import BULKY, Reader

PAGE_LENGTH = 20


@seated()
def index(request: HttpRequest, seat: Seat) -> HttpResponse:
    running, planned = nights.ahead(seat.campaign)
    over = seat.campaign.nights.exclude(ended=None).order_by("-started")
    found = Paginator(over, PAGE_LENGTH).get_page(request.GET.get("page"))
    recaps = Reader.at(seat).pages().defer(*BULKY).in_bulk([n.recap_id for n in found if n.recap_id])
    rows = [(night, recaps.get(night.recap_id)) for night in found]
    context: dict[str, Any] = {"running": running, "planned": planned, "found": found, "rows": rows}
    if seat.is_guide:
        context["unrecorded"] = nights.unrecorded(seat.campaign, running)
    return Page(seat).render(request, "journal/nights.html", context)


@require_http_methods(["GET", "POST"])
@seated(guide=True)
def plan(request: HttpRequest, seat: Seat) -> HttpResponse:
    if request.method == "GET":
        form = PlanForm(initial=proposal(seat.campaign))
    else:
        with table.locked(seat.campaign) as campaign:
            form = PlanForm(request.POST, initial=proposal(campaign))
            if form.is_valid():
                data = form.cleaned_data
                nights.plan(campaign, data["when"], data["zone"], data["hours"], data["place"])
                messages.success(request, "The date is set.")
                return redirect(seat.campaign)
    context = {"form": form, "title": "The next game night", "button": "Set the date"}
    return Page(seat).render(
        request, "journal/plan.html", context, replies.UNPROCESSABLE if form.errors else 200
    )


@seated()
def calendar(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    night = get_object_or_404(seat.campaign.nights.exclude(planned=None), key=key)
    file = nights.calendar_file(night, request.build_absolute_uri(seat.campaign.get_absolute_url()))
    disposition = content_disposition_header(True, f"{file_name(seat.campaign.name)}.ics")
    return HttpResponse(file, "text/calendar; charset=utf-8", headers={"Content-Disposition": disposition})


@require_POST
@seated(guide=True)
def start(request: HttpRequest, seat: Seat) -> HttpResponse:
    with table.locked(seat.campaign) as campaign:
        nights.start(campaign)
    return replies.done(request, seat, text="The game night has begun.")


def _to_the_recap(request: HttpRequest, seat: Seat, night: Night) -> HttpResponse:
    if not night.recap or night.recap.deleted:
        return replies.done(request, seat)
    text = "Here is the recap, drafted from the history."
    return replies.done(request, seat, go=night.recap.get_absolute_url(), text=text)


@require_POST
@seated(guide=True)
def catch_up(request: HttpRequest, seat: Seat) -> HttpResponse:
    with table.locked(seat.campaign) as campaign:
        night = nights.catch_up(Reader.at(seat), campaign)
    if night.ended:
        return _to_the_recap(request, seat, night)
    return replies.done(request, seat, text="That play is now part of tonight.")


def _change(
    request: HttpRequest, seat: Seat, key: str, change: Callable[[Night], object], text: str = ""
) -> HttpResponse:
    """With nothing to say, it leads on to the recap."""
    with table.locked(seat.campaign) as campaign:
        night = get_object_or_404(campaign.nights, key=key)
        change(night)
    return replies.done(request, seat, text=text) if text else _to_the_recap(request, seat, night)


@require_POST
@seated(guide=True)
def end(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    return _change(request, seat, key, lambda night: nights.end(Reader.at(seat), night))


@require_POST
@seated(guide=True)
def redraft(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    return _change(request, seat, key, lambda night: nights.draft_recap(Reader.at(seat), night))


@require_POST
@seated(guide=True)
def resume(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    return _change(request, seat, key, nights.resume, "The game night goes on.")


@require_POST
@seated(guide=True)
def take_back(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    return _change(request, seat, key, nights.take_back_start, "The game night has not begun after all.")


@require_POST
@seated(guide=True)
def call_off(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    return _change(request, seat, key, nights.call_off, "That date is called off.")

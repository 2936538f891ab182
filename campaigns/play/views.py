"""Every command has the same two faces: GET shows its form, and POST gives it."""

import re
import secrets
from collections.abc import Callable
from contextlib import nullcontext, suppress
from functools import cache
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST
from msgspec.structs import asdict

from campaigns import coaching
from campaigns.forms.campaigns import AnswerForm
from campaigns.forms.fields import given_values, unticked
from campaigns.forms.prefilled import held
from campaigns.members.seats import Seat, seated
from campaigns.models import Entry
from campaigns.pages import Page
from campaigns.play import replies, table
from campaigns.play.commandforms import CommandForm, form_for
from campaigns.play.previews import preview
from campaigns.play.stored import Outcome
from rules.computer.companions import FillParty
from rules.core.commands import AnyCommand, Given, Hints
from rules.core.refusal import Forbidden, Refusal

FIGURE_FIELDS = ("hero", "target", "by", "foe")


def submission_key(request: HttpRequest) -> str:
    key = request.POST.get("key", "")
    return key if re.fullmatch(r"\w{8,32}", key, re.ASCII) else secrets.token_hex(16)


def destination(seat: Seat, outcome: Outcome) -> str:
    """A command that makes or removes a page's subject leads elsewhere."""
    if outcome.entries and outcome.entries[0].command["do"] == FillParty.key():
        return ""
    if outcome.created("hero") and seat.campaign.computer_guides:  # which brings it to the party at once
        return reverse("table", args=[seat.campaign.pk])
    for kind in ("hero", "fight"):
        if key := outcome.created(kind):
            return reverse(kind, args=[seat.campaign.pk, key])
    for change in (change for entry in outcome.entries for change in entry.changed):
        if change.kind == "place" and change.before is None and (change.after or {}).get("lasting"):
            blank = outcome.entries[0].command["do"] == "new-place"
            return reverse("place", args=[seat.campaign.pk, change.id]) + ("?mode=paint" if blank else "")
        if change.kind in ("fight", "place") and (change.after or {}).get("status") == "deleted":
            return reverse(f"{change.kind}s", args=[seat.campaign.pk])
        if change.kind == "hero" and (away := (change.after or {}).get("away")):
            return reverse("bin" if away == "deleted" else "party", args=[seat.campaign.pk])
    return ""


def give(
    request: HttpRequest,
    seat: Seat,
    kind: type[AnyCommand],
    hints: Callable[[Given], Hints],
    show: Callable[[CommandForm, int], HttpResponse],
    values: Given | None = None,
) -> HttpResponse:
    """Parse the POST, or else `values`, and give the command. Without htmx, `show` draws the errors."""
    key, refusal = submission_key(request), None
    # A repeat is answered first, since its form may no longer make sense.
    if (outcome := table.already_done(seat.campaign, key) if kind.is_hinted() else None) is None:
        given = values or given_values(kind, request.POST)
        form = form_for(kind, given)(kind, hints(given), values or request.POST)
        if form.is_valid():
            try:
                with coaching.doing(seat, kind.key(), asdict(form.command), request.POST.get("hint", "")):
                    outcome = table.submit(seat, form.command, key=key, fight=request.POST.get("fight"))
            except Refusal as caught:
                form.refuse(refusal := caught)
        if outcome is None:
            status = replies.status_of(refusal)
            return replies.form_errors(form, refusal) if replies.is_htmx(request) else show(form, status)
    return replies.done(request, seat, outcome.entries, go=destination(seat, outcome))


@require_http_methods(["GET", "POST"])
@seated()
def command(request: HttpRequest, seat: Seat, name: str) -> HttpResponse:
    kind = seat.campaign.rules.commands.get(name)
    if kind is None or not kind.title:
        raise Http404
    data = request.POST if request.method == "POST" else request.GET

    @cache  # an attack needs no page, and so loads the campaign only once, under the lock
    def page() -> Page:
        return Page(seat, data.get("fight"), [data.get(field) for field in FIGURE_FIELDS])

    def hints(given: Given) -> Hints:
        return kind.hints(page().scene, page().sender, given) if kind.is_hinted() else {}

    def show(form: CommandForm, status: int = 200) -> HttpResponse:
        context: dict[str, Any] = {"form": form, "name": name, "fight_key": data.get("fight", "")}
        context |= {
            "title": kind.title,
            "button": kind.button or kind.title,
            "back": replies.way_back(request),
        }
        if name in seat.campaign.rules.previewed:
            context["preview"] = preview(page(), form if form.is_bound else form.as_shown())
        template = "campaigns/_command.html" if replies.is_htmx(request) else "campaigns/command.html"
        return page().render(request, template, context, status)

    if not (kind.for_players or seat.is_guide):
        page()  # a prepared encounter is a 404 before it is anything else
        raise Forbidden("Only the Guide can do that.")
    given = given_values(kind, data)
    if request.method == "POST":
        with held(seat.campaign) if kind.is_an_edit(given) else nullcontext():
            return give(request, seat, kind, hints, show)
    if "redraw" in data:  # an unticked box sends nothing, which must not bring its default back
        given = unticked(kind) | given
    return show(form_for(kind, given)(kind, hints(given), initial=given))


def _answer_plainly(seat: Seat, keys: list[str]) -> list[Entry]:
    """Routine rolls, several at one tap."""
    entries: list[Entry] = []
    for asking in Page(seat).viewer.routine_questions if keys else ():
        if asking.key in keys:
            question = asking.question
            with suppress(Refusal):  # an earlier one has dropped its hero, or someone else was quicker
                entries += table.answer(seat, asking.key, question.key, question.options[0].key).entries
    return entries


@require_POST
@seated()
def answer(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    form = AnswerForm(request.POST)
    replies.must_be_valid(form)
    values = [form.cleaned_data[name] for name in ("question", "option", "squares", "faces")]
    with coaching.doing(seat, "answer", form.cleaned_data, request.POST.get("hint", "")):
        entries = table.answer(seat, key, *values).entries
    return replies.done(request, seat, entries + _answer_plainly(seat, request.POST.getlist("also")))


@require_POST
@seated(guide=True)
def drop(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    """With `also`, those called checks are dismissed together."""
    if not (also := request.POST.getlist("also")):
        return replies.done(request, seat, table.drop(seat, key).entries)
    entries: list[Entry] = []
    for each in Page(seat).viewer.called_checks:
        if each.key in (key, *also):
            with suppress(Refusal):  # its player was quicker
                entries += table.take_back(seat, each.key).entries
    return replies.done(request, seat, entries)

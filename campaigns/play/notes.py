"""Saving notes that someone else may have saved meanwhile."""

from collections.abc import Callable
from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django_htmx.http import reswap, retarget

from campaigns.members.seats import Seat
from campaigns.play import replies, table
from campaigns.play.commandforms import CommandForm
from campaigns.play.views import submission_key
from rules.core.commands import AnyCommand
from rules.heroes.notes import NotesChanged, fingerprint


@dataclass
class Notes:
    saved: str
    url: str
    typed: str | None = None  # text that could not be saved
    problem: str = ""
    clash: bool = False

    @property
    def seen(self) -> str:
        return fingerprint(self.saved)

    @property
    def text(self) -> str:
        """After a clash the box holds both texts, so that saving it as it is loses neither."""
        if self.typed is None:
            return self.saved
        return f"{self.saved}\n\n{self.typed}".strip() if self.clash else self.typed


def save(
    request: HttpRequest,
    seat: Seat,
    kind: type[AnyCommand],
    fixed: dict[str, str],
    saved: Callable[[], str],
    fight: str | None = None,
) -> HttpResponse:
    form = CommandForm(kind, {}, request.POST.dict() | fixed)
    clash, status = False, replies.UNPROCESSABLE
    if form.is_valid():
        try:
            table.submit(seat, form.command, key=submission_key(request), fight=fight)
            reply = replies.done(request, seat, text="The notes are saved.")
            reply["X-Seen"] = fingerprint(form.cleaned_data["text"])  # for what is typed on meanwhile
            return reply
        except NotesChanged as refusal:
            clash = True
            form.refuse(refusal)
    if replies.is_htmx(request) and not clash:
        return replies.form_errors(form)
    problem = str(next(iter(form.errors.values()))[0])
    notes = Notes(saved(), request.path, request.POST.get("text", ""), problem, clash)
    if replies.is_htmx(request):
        return reswap(
            retarget(render(request, "campaigns/_notes.html", {"notes": notes}), "#notes"), "outerHTML"
        )
    return render(request, "campaigns/notes.html", {"notes": notes}, status=status)

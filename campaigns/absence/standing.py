"""A member's standing answers: giving one where the question is asked, and settling what is open."""

from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.members.seats import Seat, seated
from campaigns.models import Entry, Membership
from campaigns.pages import Page
from campaigns.play import replies, table
from rules.core.refusal import Refusal


def settle_open_questions(seat: Seat) -> list[Entry]:
    entries: list[Entry] = []
    chosen = seat.membership.standing_answers
    for asking in Page(seat).questions if chosen else ():
        if asking.mine and asking.subject and asking.subject.key in chosen:
            with suppress(Refusal):  # it was settled together with an earlier one
                entries += table.ask_anew(seat, asking.key).entries
    return entries


@require_POST
@seated()
def always(request: HttpRequest, seat: Seat) -> HttpResponse:
    given = {request.POST.get("subject", ""): request.POST.get("way", "")}
    subject = next((each for each in seat.campaign.rules.standing if each.way(given)), None)
    if subject is None:
        raise Refusal("That is not one of this game’s standing answers.")
    with table.writing(seat.campaign):  # so that a command under way runs again, and finds it
        own = Membership.objects.filter(pk=seat.membership.pk)
        stored = own.values_list("standing_answers", flat=True).first() or {}
        seat.membership.standing_answers = stored | given
        own.update(standing_answers=stored | given)
    entries = settle_open_questions(seat)
    return replies.done(request, seat, entries, text="Saved. You can change it under More, My settings.")

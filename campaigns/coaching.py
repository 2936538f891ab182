"""Who is given hints, and which they have seen. That is the user's, on every device and in every campaign."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.members.seats import Seat, seated
from campaigns.models import Campaign, User
from campaigns.play import replies, table
from rules.core.refusal import require
from rules.views.coaching import Deed

SKIPPED = "skipped"
SAID = {
    "on": "Hints are on, from the first.",
    "off": "Hints are off. You can show them again under More, My settings.",
}


def _learn(seat: Seat, lessons: Iterable[str], **fields: bool) -> None:
    """By `update`, as a save would redraw each of the user's campaigns."""
    users = User.objects.filter(pk=seat.membership.user_id)
    seen = users.select_for_update(no_key=True).values_list("hints_seen", flat=True).get()
    users.update(hints_seen=sorted({*seen, *lessons}), **fields)


@contextmanager
def doing(seat: Seat, name: str, values: Mapping[str, Any], showing: str = "") -> Iterator[None]:
    """What a deed shows is stored with it, so its own push has the next hint. A refusal stores none."""
    seen = seat.membership.user.hints_seen
    shown = seat.campaign.rules.coach.shown_by(Deed(name, seat.is_guide, values, showing))
    if seat.is_coached and (lessons := set(shown) - set(seen)):
        with transaction.atomic():
            # The campaign before the user, as in `seating.lock_tables`.
            list(Campaign.objects.select_for_update().filter(pk=seat.campaign.pk).values_list("id"))
            _learn(seat, lessons)
            yield
    else:
        yield


def take_on(user: User, *, asked: bool) -> None:
    """Someone from before there were hints gets them only if they ask. Whoever has skipped them is let be."""
    if user.coached is None or (asked and not user.hints_seen):
        User.objects.filter(pk=user.pk).update(coached=True)


@require_POST
@seated()
def hints(request: HttpRequest, seat: Seat) -> HttpResponse:
    """`seen` dismisses one. With `turn`, they all go off, or start again from the first."""
    lesson, turn, user = request.POST.get("seen", ""), request.POST.get("turn", ""), seat.membership.user
    require(turn in ("", "on", "off"), "Hints are either on or off.", "turn")
    require(lesson in seat.campaign.rules.coach.lessons or turn, "There is no such hint.")
    with table.writing(seat.campaign):  # so that open pages are drawn again
        if turn == "on":
            User.objects.filter(pk=user.pk).update(coached=True, hints_seen=[])
        elif turn == "off":
            _learn(seat, [SKIPPED], coached=False)
        else:
            _learn(seat, [lesson])
    return replies.done(request, seat, text=SAID.get(turn, ""))

"""A POST applies once, and its retries get the same reply."""

import hashlib
import re
from collections.abc import Callable
from datetime import timedelta

from django.http import HttpRequest
from django.utils import timezone

from api.models import Receipt
from api.problems import Rejected
from campaigns.forms.prefilled import held
from campaigns.members.seats import Seat
from campaigns.models import Membership
from campaigns.models.accounts import digest

HEADER, KEY = "Idempotency-Key", "^[!-~]{1,200}$"
KEPT, MOST_KEPT = timedelta(days=1), 1000  # for one member


def _make_room(member: Membership) -> None:
    own = Receipt.objects.filter(member=member)
    own.filter(created__lt=timezone.now() - KEPT).delete()
    for last in own.order_by("-id").values_list("id", flat=True)[MOST_KEPT - 1 : MOST_KEPT]:
        own.filter(id__lte=last).delete()


def once(request: HttpRequest, seat: Seat, apply: Callable[[str], bytes]) -> str:
    """`apply` is given a key for the history. A refusal changes nothing, so it leaves no receipt."""
    key, member = request.headers.get(HEADER, ""), seat.membership
    if not re.fullmatch(KEY, key):
        raise Rejected(400, f"Send an {HEADER} header: 1 to 200 ASCII characters, new for each deed.")
    asked = hashlib.sha256(f"{request.get_full_path()}\n".encode() + request.body).hexdigest()
    with held(seat.campaign):  # a retry that overtakes the first try waits here
        _make_room(member)
        receipt = Receipt.objects.filter(member=member, key=digest(key)).first()
        if receipt is None:
            reply = apply(digest(f"{member.user_id} {key} {asked}")[:32]).decode()
            receipt = Receipt.objects.create(member=member, key=digest(key), request=asked, reply=reply)
    if receipt.request != asked:
        raise Rejected(409, f"That {HEADER} was used for another request. Send a new one.")
    return receipt.reply

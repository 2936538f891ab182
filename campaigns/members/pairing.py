"""A short address for the shared screen, since a television's own browser has only a remote to type with."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from campaigns.models import Campaign

LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that looks like another
LENGTH = 8
PERIOD = 15 * 60  # seconds. A code works in its own period and the next.


def code_for(screen_token: str, periods_ago: int = 0) -> str:
    period = int(timezone.now().timestamp()) // PERIOD - periods_ago
    signed = salted_hmac("guidepost.pairing", f"{screen_token} {period}", algorithm="sha256").digest()
    return "".join(LETTERS[byte % len(LETTERS)] for byte in signed[:LENGTH])


def pair(request: HttpRequest, token: str) -> HttpResponse:
    for screen in Campaign.objects.exclude(screen_token="").values_list("screen_token", flat=True):
        if any(constant_time_compare(token.lower(), code_for(screen, ago)) for ago in (0, 1)):
            return redirect("screen", screen)
    raise Http404

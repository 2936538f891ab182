"""Who calls, how often, and from which seat. `guidepost.gate.throttles` counts the wrong tokens."""

import math
import threading
from datetime import timedelta
from time import monotonic

from cachetools import TTLCache
from django.http import HttpRequest
from django.utils import timezone

from api.models import Token
from api.problems import Rejected
from campaigns.members.seats import Seat, membership_of, pose, posing_key
from campaigns.models import User
from campaigns.models.accounts import digest

CALLS, SECONDS = 300, 60  # for one account
USE_NOTED_EVERY = timedelta(minutes=1)
CHALLENGE = {"WWW-Authenticate": "Bearer"}

# By account: when its minute began, and its calls since. In the database, each read would be a write.
_calls: TTLCache[int, tuple[float, int]] = TTLCache(10_000, SECONDS)
_counting = threading.Lock()


def bearer(request: HttpRequest) -> str:
    """The token that a request names, right or wrong. A proxy's own Basic sign-in is none."""
    scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else ""


def _count(user: User) -> None:
    with _counting:
        now = monotonic()
        began, calls = _calls.get(user.pk, (now, 0))
        if now >= began + SECONDS:
            began, calls = now, 0
        _calls[user.pk] = began, calls + 1
    if calls >= CALLS:
        wait = math.ceil(began + SECONDS - now)
        reason = f"An account can make {CALLS} calls a minute. Try again in {wait} s."
        raise Rejected(429, reason, {"Retry-After": str(wait)})


def _by_token(request: HttpRequest, secret: str) -> User:
    tokens = Token.objects.filter(digest=digest(secret), user__is_active=True)
    if (token := tokens.select_related("user").first()) is None:
        raise Rejected(401, "That token is wrong, or has been revoked.", CHALLENGE)
    _count(token.user)
    now = timezone.now()
    if token.last_used is None or token.last_used < now - USE_NOTED_EVERY:
        Token.objects.filter(pk=token.pk).update(last_used=now)
    if token.read_only and request.method == "POST":
        raise Rejected(403, "That token is read-only.")
    return token.user


def caller(request: HttpRequest) -> User:
    """A POST never rests on a cookie, which is why none needs a CSRF token."""
    if secret := bearer(request):
        return _by_token(request, secret)
    if request.method != "POST" and isinstance(request.user, User):
        _count(request.user)
        return request.user
    reason = "Send “Authorization: Bearer” and a token. You make one on your account’s page."
    raise Rejected(401, reason, CHALLENGE)


def seat_of(request: HttpRequest, user: User, campaign_id: int) -> Seat:
    """A browser that views as a player does so here too."""
    posing_as = None if bearer(request) else request.session.get(posing_key(campaign_id))
    return pose(membership_of(user, campaign_id), posing_as)

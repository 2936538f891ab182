"""How often one address may try a thing. A whole event may share an address, so the limits fit a crowd."""

import ipaddress
import math
from collections import deque
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin

from api import callers, problems
from campaigns.models.base import new_token
from guidepost.errors import refuse
from guidepost.gate.models import Attempt


def network(address: str) -> str:
    """One household has a whole /64 of IPv6 addresses to change between."""
    try:
        ip = ipaddress.ip_address(address)
    except ValueError:
        return "0.0.0.0"
    if isinstance(ip, ipaddress.IPv6Address):
        return str(ip.ipv4_mapped or ipaddress.IPv6Address(int(ip) >> 64 << 64))
    return str(ip)


def address_of(request: HttpRequest) -> str:
    """uvicorn has already put the client's address here, if a trusted proxy named it."""
    return network(request.META.get("REMOTE_ADDR", ""))


def _digest(text: str) -> str:
    return salted_hmac("guidepost.throttle", text, algorithm="sha256").hexdigest()


@dataclass(frozen=True)
class Throttle:
    what: str
    each: float  # tries for each person of the crowd
    minutes: int

    def wait(self, address: str) -> int:
        """The seconds until this address may try again, or 0."""
        now, limit = timezone.now(), math.ceil(self.each * settings.CROWD)
        counted = Attempt.objects.filter(source=_digest(f"{self.what} {address}"), expires__gt=now)
        last = counted.order_by("-expires").values_list("expires", flat=True)[limit - 1 : limit]
        return math.ceil((last[0] - now).total_seconds()) if last else 0

    def count(self, address: str, what: str = "") -> None:
        now = timezone.now()
        Attempt.objects.filter(expires__lte=now).delete()
        attempt = Attempt(
            source=_digest(f"{self.what} {address}"),
            what=_digest(what or new_token()),
            expires=now + timedelta(minutes=self.minutes),
        )
        Attempt.objects.bulk_create([attempt], ignore_conflicts=True)


JOINS = Throttle("people have joined", 3, 60)
SIGN_UPS = Throttle("accounts have been made", 1, 60)
EMAILS = Throttle("emails have been asked for", 0.2, 60)
PASSWORDS = Throttle("wrong passwords have been tried", 1, 15)
GUESSES = Throttle("links that do not work have been tried", 1, 15)
WRONG_TOKENS = Throttle("tokens that do not work have been tried", 1, 15)

# For a POST to each route: its throttle, and the status of one that counts.
LED_ON, SHOWN_AGAIN = 302, 200
POSTS = {
    "join": [(JOINS, LED_ON)],
    "ask-for-seat": [(JOINS, LED_ON)],
    "sign-up": [(SIGN_UPS, LED_ON)],
    "forgot-password": [(EMAILS, LED_ON)],
    "change-email": [(EMAILS, LED_ON), (PASSWORDS, SHOWN_AGAIN)],
    "sign-in": [(PASSWORDS, SHOWN_AGAIN)],
    "admin:login": [(PASSWORDS, SHOWN_AGAIN)],
    "change-password": [(PASSWORDS, SHOWN_AGAIN)],
    "delete-account": [(PASSWORDS, SHOWN_AGAIN)],
}

# Links that have worked from an address go on working there, so one guesser cannot stop an event.
_proven: deque[tuple[str, str]] = deque(maxlen=2000)


def wait_for_token(address: str, token: str, guesses: Throttle = GUESSES) -> int:
    return 0 if (address, token) in _proven else guesses.wait(address)


def note_token(address: str, token: str, *, worked: bool, guesses: Throttle = GUESSES) -> None:
    if not worked:
        guesses.count(address, token)  # so a hundred scans of one outdated QR code are one guess
    elif (address, token) not in _proven:
        _proven.append((address, token))


def too_many(request: HttpRequest, what: str, seconds: int) -> HttpResponse:
    return refuse(request, 429, f"Too many {what} from your network.", wait=seconds)


def locked_out(request: HttpRequest, *args: Any) -> HttpResponse:
    """django-axes calls this."""
    reason = "Too many wrong passwords have been tried for this account."
    return refuse(request, 429, reason, wait=int(settings.AXES_COOLOFF_TIME.total_seconds()))


class Middleware(MiddlewareMixin):
    """Applies POSTS, and counts as a guess each 404 of any route that has a `token` in its path.

    Under /api/, a guess is a 401 for a token.
    """

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        token, throttles = self._at_stake(request)
        if token and (response.status_code < 400 or response.status_code == 404):
            note_token(address_of(request), token, worked=response.status_code != 404)
        if (bearer := self._bearer(request)) and response.status_code in (200, 401):
            note_token(address_of(request), bearer, worked=response.status_code == 200, guesses=WRONG_TOKENS)
        for throttle, status in throttles:
            if response.status_code == status:
                throttle.count(address_of(request))
        return response

    def process_view(self, request: HttpRequest, *args: Any) -> HttpResponse | None:
        token, throttles = self._at_stake(request)
        if token and (seconds := wait_for_token(address_of(request), token)):
            return too_many(request, GUESSES.what, seconds)
        bearer = self._bearer(request)
        if bearer and (seconds := wait_for_token(address_of(request), bearer, WRONG_TOKENS)):
            return too_many(request, WRONG_TOKENS.what, seconds)
        for throttle, _ in throttles:
            if seconds := throttle.wait(address_of(request)):
                return too_many(request, throttle.what, seconds)
        return None

    def _bearer(self, request: HttpRequest) -> str:
        """As a digest, since `_proven` keeps it. openapi.json asks for no token, and so proves none."""
        match, secret = request.resolver_match, callers.bearer(request)
        is_checked = match and problems.is_api(request) and match.url_name != "api-schema"
        return _digest(secret) if secret and is_checked else ""

    def _at_stake(self, request: HttpRequest) -> tuple[str, list[tuple[Throttle, int]]]:
        if (match := request.resolver_match) is None:
            return "", []
        posted = POSTS.get(match.view_name, []) if request.method == "POST" else []
        return str(match.kwargs.get("token", "")), posted

"""Error pages that name the cause, and offer the nearest way on."""

import errno
import math
import re
import sys

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.http import url_has_allowed_host_and_scheme
from django.views import defaults

from api import problems
from campaigns.accounts.views import dead_link
from campaigns.models import Campaign
from campaigns.transactions import OUTAGE

# By route: what to do about a link that has stopped working.
DEAD_LINKS = {
    "guest-sign-in": "Your hero is safe. Ask for it from your Guide’s invite, or get a new personal link.",
    "show-link": "A personal link works once. Make another if you need one.",
    "invited": "Ask this server’s admin for a new invitation.",
    "screen": "The Guide makes a screen link on the Members page.",
    "pair-screen": "It may be mistyped, or too old. Reload the Members page for the current one.",
    "first-admin": "If there is no admin yet, “guidepost admin-link” prints a new one. "
    "It works under “guidepost serve”, as the demo has no admin.",
    "demo-sign-in": "“guidepost demo” prints its links as it starts.",
}


def came_from(request: HttpRequest) -> str:
    page = request.headers.get("Referer", "")
    return page if "://" in page and url_has_allowed_host_and_scheme(page, {request.get_host()}) else ""


def own_campaign(request: HttpRequest) -> Campaign | None:
    """The one in the address, if this person is in it."""
    found, user = re.match(r"/campaigns/([0-9]{1,18})/", request.path), getattr(request, "user", None)
    if not (found and user and user.is_authenticated):
        return None
    return Campaign.objects.filter(pk=found[1], memberships__user=user, deleted=None).first()


def refuse(request: HttpRequest, status: int, reason: str, *, wait: int = 0) -> HttpResponse:
    """As JSON to a program, and else as a page. It may be tried again after `wait` seconds."""
    headers = {"Retry-After": str(wait), "Cache-Control": "no-store"} if wait else {}
    if problems.is_api(request):
        return problems.problem(status, reason, headers)
    template = f"{status}.html" if status in (413, 429, 503) else "campaigns/refused.html"
    context = {"reason": reason, "minutes": math.ceil(wait / 60), "back": came_from(request) or "/"}
    # In an outage it is drawn without the request, whose user is in the database.
    page = render_to_string(template, context, None if status == 503 else request)
    return HttpResponse(page, status=status, headers=headers)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = DEAD_LINKS.get(request.resolver_match.view_name if request.resolver_match else "")
    return dead_link(request, advice) if advice else defaults.page_not_found(request, exception)


def wrong_method(request: HttpRequest, bare: HttpResponse) -> HttpResponse:
    """Django's own 405 is a blank page, which a reload or a restored tab can meet."""
    response = render(request, "405.html", status=405)
    response["Allow"] = bare["Allow"]
    return response


def _outage(error: BaseException | None) -> tuple[str, str] | None:
    cause = (error.__cause__ if isinstance(error, OperationalError) else None) or error
    code = getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None) or ""
    if code in ("SQLITE_FULL", "53100") or getattr(cause, "errno", 0) in (errno.ENOSPC, errno.EDQUOT):
        return "The server’s disk is full", "Tell whoever runs it, and try again when there is room."
    if code.startswith("SQLITE_IOERR") or getattr(cause, "errno", 0) == errno.EFBIG:
        return "The server cannot write to its disk", "It may be full. Tell whoever runs it, then try again."
    if isinstance(error, OUTAGE) and code != "SQLITE_ERROR":
        return "The server cannot reach its database", "Try again in a moment."
    return None


def server_error(request: HttpRequest) -> HttpResponse:
    """Names a full disk or a lost database."""
    if (outage := _outage(sys.exception())) is None:
        return defaults.server_error(request)
    title, advice = outage
    # A commit whose answer was lost may have been kept. A command's key makes the retry safe.
    lost = ", so that may not have been saved" if request.method == "POST" else ""
    return refuse(request, 503, f"{title}{lost}. {advice}", wait=5)

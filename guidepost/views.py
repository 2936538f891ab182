"""The pages that belong to the server and to no campaign."""

import errno
import sys

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.db import InterfaceError, OperationalError, connection, transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils.crypto import constant_time_compare
from django.views import defaults
from django.views.decorators.cache import never_cache

from campaigns.accountforms import SignUpForm
from campaigns.models import User
from guidepost import demo, links


def site(request: HttpRequest) -> dict[str, str]:
    return {"sign_up": settings.SIGN_UP}


def _outage(error: BaseException | None) -> tuple[str, str] | None:
    cause = (error.__cause__ if isinstance(error, OperationalError) else None) or error
    code = getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None) or ""
    if code in ("SQLITE_FULL", "53100") or getattr(cause, "errno", 0) in (errno.ENOSPC, errno.EDQUOT):
        return "The server’s disk is full", "Tell whoever runs it, and try again when there is room."
    if code.startswith("SQLITE_IOERR") or getattr(cause, "errno", 0) == errno.EFBIG:
        return "The server cannot write to its disk", "It may be full. Tell whoever runs it, then try again."
    if isinstance(error, OperationalError | InterfaceError) and code != "SQLITE_ERROR":
        return "The server cannot reach its database", "Try again in a moment."
    return None


def server_error(request: HttpRequest) -> HttpResponse:
    """Names a full disk or a lost database. Drawn without the request, whose user is in the database."""
    if (outage := _outage(sys.exception())) is None:
        return defaults.server_error(request)
    title, advice = outage
    # A commit whose answer was lost may have been kept. A command's key makes the retry safe.
    lost = ", so that may not have been saved" if request.method == "POST" else ""
    page = render_to_string("503.html", {"title": title, "reason": f"{title}{lost}. {advice}"})
    return HttpResponse(page, status=503, headers={"Retry-After": "5", "Cache-Control": "no-store"})


@never_cache
def health(request: HttpRequest) -> HttpResponse:
    connection.ensure_connection()  # the pool tries a connection before it lends it
    return HttpResponse("ok\n", content_type="text/plain")


@never_cache
@transaction.atomic
def first_admin(request: HttpRequest, token: str) -> HttpResponse:
    if settings.DEMO or links.admin_exists() or not links.admin_token_is_good(token):
        raise Http404
    form = SignUpForm(request.POST or None, instance=User(is_staff=True, is_superuser=True))
    if form.is_valid():
        login(request, form.save())
        messages.success(request, "You are this server’s admin.")
        return redirect("home")
    return render(
        request, "form.html", {"form": form, "title": "Create the admin account", "button": "Create it"}
    )


@never_cache
def demo_sign_in(request: HttpRequest, token: str) -> HttpResponse:
    names = [name for name in demo.SIGN_INS.values() if constant_time_compare(token, links.demo_token(name))]
    if not (settings.DEMO and names):
        raise Http404
    user = get_object_or_404(User, username=names[0], in_demo=True, is_staff=False, is_superuser=False)
    login(request, user)
    membership = user.memberships.order_by("id").first()
    return redirect(membership.campaign if membership else "home")

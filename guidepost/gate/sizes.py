"""Refuses a request that is too large before any of it is read. docs/limits.md lists the limits."""

import re
from http import HTTPStatus
from typing import Any

from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.options import TO_FIELD_VAR
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from campaigns.play import replies
from guidepost.errors import refuse, wrong_method
from rules.core.refusal import Refusal
from rules.mapfiles import reading
from rules.text.words import in_megabytes

MEGABYTE = 1_000_000
MAX_ADDRESS = 32_000
MAX_FORM_MEGABYTES = 2.5
# Well above a picture's own limit, whose refusal keeps what was typed beside it.
MAX_UPLOAD_MEGABYTES = 50
MAX_ARCHIVE_MEGABYTES = 190  # under the proxy's limit, whose refusal would say less
WRAPPING = 0.002  # the rest of the form, around a file that is just within its limit
IMPOSSIBLE = "That names a row or a field that cannot exist."
UNREAD = "guidepost.unread"  # in the scope of a request that comes without its body: why
WITHOUT_A_BODY = {
    HTTPStatus.REQUEST_TIMEOUT: "That took too long to arrive, so nothing was changed. Send it again.",
    HTTPStatus.LENGTH_REQUIRED: "That was sent without its length, so nothing was changed.",
}


def _allowance(request: HttpRequest) -> tuple[float, str]:
    """In megabytes, with what to do about more."""
    if request.content_type != "multipart/form-data":
        return MAX_FORM_MEGABYTES, "Go back, and shorten it."
    if not request.user.is_authenticated:
        return MAX_FORM_MEGABYTES, "Sign in first."
    route = request.resolver_match and request.resolver_match.url_name
    if route == "import-place":
        return reading.MAX_MEGABYTES, reading.SMALLER
    if route == "import-campaign":
        return MAX_ARCHIVE_MEGABYTES, "Whoever runs this server can bring it in with `guidepost import`."
    return MAX_UPLOAD_MEGABYTES, "Go back, and pick a smaller file."


def _answer_unread(request: HttpRequest, why: HTTPStatus | OSError) -> HttpResponse:
    if isinstance(why, OSError):
        raise why  # the error page names a full disk
    if why == HTTPStatus.CONTINUE:
        return HttpResponse(status=why)
    return refuse(request, why, WITHOUT_A_BODY[why])


def _in_the_admin(request: HttpRequest) -> bool:
    return request.resolver_match is not None and request.resolver_match.app_name == "admin"


def _trips_the_admin(request: HttpRequest) -> bool:
    """Django hands the ids of ticked rows to the database unchecked, and looks up a field with no name."""
    if not _in_the_admin(request):
        return False
    ticked = request.POST.getlist(ACTION_CHECKBOX_NAME)
    nameless = request.POST.get(TO_FIELD_VAR, request.GET.get(TO_FIELD_VAR)) == ""
    return nameless or not all(re.fullmatch("[0-9]{1,18}", each) for each in ticked)


class Middleware(MiddlewareMixin):
    """It comes before the CSRF check, which would write a whole upload to disk to find its token."""

    def process_request(self, request: HttpRequest) -> None:
        # PostgreSQL cannot even search for a NUL.
        request.META["QUERY_STRING"] = request.META.get("QUERY_STRING", "").replace("%00", "+")

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        is_bare = response.status_code == 405 and not response.content
        return wrong_method(request, response) if is_bare else response

    def process_view(self, request: HttpRequest, *args: Any) -> HttpResponse | None:
        query = request.META.get("QUERY_STRING", "")
        if len(request.path) + len(query) > MAX_ADDRESS:
            return refuse(request, 414, f"An address has at most {MAX_ADDRESS:,} characters.")
        if "\0" in request.path:
            return refuse(request, 400, "That address holds a NUL character.")
        if any("\0" in value for value in request.headers.values()):
            return refuse(request, 400, "A header of that request holds a NUL character.")
        length = str(request.META.get("CONTENT_LENGTH", ""))
        megabytes = float(length) / MEGABYTE if length.isdecimal() else 0
        if megabytes > MAX_FORM_MEGABYTES:
            most, advice = _allowance(request)
            if megabytes > most + (WRAPPING if most > MAX_FORM_MEGABYTES else 0):
                return refuse(
                    request, 413, f"That is {in_megabytes(megabytes)}; the limit is {most} MB. {advice}"
                )
        if why := request.META.get("asgi.scope", {}).get(UNREAD):
            return _answer_unread(request, why)
        if _trips_the_admin(request):
            return refuse(request, 400, IMPOSSIBLE)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Refusal):
            return replies.refused(request, error)
        if isinstance(error, OverflowError) and _in_the_admin(request) and request.GET:
            return refuse(request, 400, IMPOSSIBLE)  # Django hands a list's filters to SQLite unchecked
        return None

from collections.abc import Callable
from urllib.parse import urlsplit, urlunsplit

from django.contrib.auth import SESSION_KEY
from django.contrib.auth.views import redirect_to_login
from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.cache import patch_cache_control, patch_vary_headers
from django_htmx.http import HttpResponseClientRedirect

Handler = Callable[[HttpRequest], HttpResponse]


def _sign_in_and_back_to(page: str) -> str:
    try:
        parts = urlsplit(page)
    except ValueError:
        parts = urlsplit("")
    return redirect_to_login(urlunsplit(("", "", parts.path or "/", parts.query, "")))["Location"]


def htmx_responses(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        to_sign_in = response.status_code == 302 and response["Location"].startswith(reverse("sign-in"))
        if to_sign_in and request.headers.get("HX-Request"):
            # Else htmx would swap the sign-in page into a corner of this one.
            response = HttpResponseClientRedirect(
                _sign_in_and_back_to(request.headers.get("HX-Current-URL", ""))
            )
        elif to_sign_in and request.method == "POST":
            # Coming back is a GET, which the form's target may not answer; its page does.
            response["Location"] = _sign_in_and_back_to(request.headers.get("Referer", ""))
        patch_vary_headers(response, ["HX-Request"])
        if not response.has_header("Cache-Control"):
            patch_cache_control(response, private=True, no_cache=True)
        return response

    return middleware


def renew(session: SessionBase) -> None:
    """Django counts a session's age from its last change, so the first use of each day makes one."""
    if session.get("renewed") != (today := timezone.now().date().isoformat()):
        session["renewed"] = today


def renewed_sign_ins(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code < 400 and request.session.accessed and SESSION_KEY in request.session:
            renew(request.session)
        return response

    return middleware

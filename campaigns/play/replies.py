"""How a POST is answered: with htmx, in place; without it, by a redirect."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.encoding import iri_to_uri
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import HttpResponseClientRedirect

from campaigns.forms.prefilled import SHOWN
from campaigns.members.seats import Seat
from campaigns.models import Entry
from campaigns.play import digest
from rules.core.refusal import Forbidden, Refusal

UNPROCESSABLE = 422
MAX_URL = 1000


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def _safe(url: str | None, request: HttpRequest) -> str:
    """A bare word is left out, as `redirect` would take it for the name of a route."""
    if not url or len(url) > MAX_URL or not url.startswith(("/", "?", "http://", "https://")):
        return ""
    return url if url_has_allowed_host_and_scheme(url, {request.get_host()}) else ""


def way_back(request: HttpRequest) -> str:
    given = request.POST.get("next") or request.GET.get("next") or request.headers.get("Referer")
    back = _safe(given, request)
    if back.startswith("?"):  # relative to the page that the form was on
        back = _safe(request.headers.get("Referer"), request).partition("?")[0] + back
    if back and back[0] != "?" and request.path not in back:
        return back
    campaign_id = request.resolver_match and request.resolver_match.kwargs.get("campaign_id")
    return reverse("party", args=[campaign_id]) if campaign_id else reverse("home")


def done(
    request: HttpRequest, seat: Seat, entries: Sequence[Entry] = (), *, go: str = "", text: str = ""
) -> HttpResponse:
    """Tell the sender what happened. `go` leads to another page."""
    events = [event for entry in entries for event in entry.seen(guide=seat.is_guide)]
    if is_htmx(request) and not go:
        context = {"events": events, "text": text, "tallies": digest.tallies(events)}
        response = render(request, "campaigns/_result.html", context)
        response["X-Fight"] = entries[0].fight if entries else ""  # whose log tells of it
        response["X-Done"] = iri_to_uri(_safe(request.POST.get("next"), request))  # where the page goes next
        response["X-Revision"] = seat.campaign.revision  # the push that shows it
        return response
    leads_to_its_log = entries and entries[-1].fight and f"/{entries[-1].fight}/" in go
    if text or (events and not leads_to_its_log):
        messages.info(request, text or " ".join(event.text for event in events[:8]))
    return HttpResponseClientRedirect(go) if is_htmx(request) else redirect(go or way_back(request))


def status_of(refusal: Refusal | None) -> int:
    return 403 if isinstance(refusal, Forbidden) else UNPROCESSABLE


def errors(found: Mapping[str, Sequence[Any]], refusal: Refusal | None, shown: str = "") -> HttpResponse:
    """The page puts each message by its field, and leaves what was typed alone."""
    said = {name: list(map(str, each)) for name, each in found.items()}
    body = {"errors": said, "code": refusal.code if refusal else "invalid"}
    return JsonResponse(body | ({SHOWN: shown} if shown else {}), status=status_of(refusal))


def form_errors(form: BaseForm, refusal: Refusal | None = None) -> HttpResponse:
    return errors(form.errors, refusal, form.data.get(SHOWN, ""))


def refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    """The middleware answers so whenever a view lets a Refusal out."""
    if is_htmx(request):
        return errors({refusal.field or "__all__": [refusal.reason]}, refusal)
    context = {"reason": refusal.reason, "back": way_back(request)}
    return render(request, "campaigns/refused.html", context, status=status_of(refusal))


def must_be_valid(form: BaseForm) -> None:
    """For a form that has no page to come back to."""
    if not form.is_valid():
        field, problems = next(iter(form.errors.items()))
        raise Refusal(str(problems[0]), field)

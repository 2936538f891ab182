"""One function draws a live page's fragments, both when it is opened and for each push."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import wraps
from typing import Any, TypeVar
from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import ResolverMatch, resolve
from django.utils.functional import cached_property

from campaigns.live.fragments import Drawn
from campaigns.members.seats import Seat, View, seated
from campaigns.pages import Page
from campaigns.snapshots import Snapshot

V = TypeVar("V", bound=View)


@dataclass
class Shown:
    title: str
    fragments: dict[str, Drawn]


@dataclass
class Visit:
    seat: Seat
    snapshot: Snapshot
    address: str  # what a viewer has picked so far is in it, so a reload keeps that
    behind: int = 0  # the writes that a page which is already open has yet to show

    @property
    def path(self) -> str:
        return urlsplit(self.address).path

    @cached_property
    def match(self) -> ResolverMatch:
        return self.snapshot.once((resolve, self.path), lambda: resolve(self.path))

    @cached_property
    def query(self) -> QueryDict:
        return QueryDict(urlsplit(self.address).query)

    @property
    def draft(self) -> dict[str, Any]:
        return {
            name: values if len(values) > 1 else values[0] for name, values in self.query.lists() if values
        }

    def page(self, fight: str | None = None, about: Iterable[str | None] = ()) -> Page:
        return Page(self.seat, fight, about, self.snapshot)

    @cached_property
    def shown(self) -> Shown:
        match = self.match
        if (shows := getattr(match.func, "shows", None)) is None:
            return Shown("", self.page().frame(self.path, match))
        shown: Shown = shows(self, *(value for name, value in match.kwargs.items() if name != "campaign_id"))
        return shown

    def render(
        self, request: HttpRequest, template: str = "campaigns/live.html", **context: Any
    ) -> HttpResponse:
        shown, seat = self.shown, self.seat
        context |= {"seat": seat, "campaign": seat.campaign, "guide": seat.is_guide, "pushed": True}
        return render(request, template, context | {"title": shown.title, "fragments": shown.fragments})


def visit_of(request: HttpRequest, seat: Seat) -> Visit:
    held = request.headers.get("X-Revision", "")
    behind = seat.campaign.revision - int(held) if held.isdecimal() and len(held) < 20 else 0
    return Visit(seat, Snapshot(seat.campaign), request.get_full_path(), behind)


def shows(fragments: Callable[..., Shown]) -> Callable[[V], V]:
    """Names the function that draws a view's fragments. Any member may watch it, so it checks rights."""

    def mark(view: V) -> V:
        vars(view)["shows"] = fragments
        return view

    return mark


def live(fragments: Callable[..., Shown]) -> View:
    """The view of a page that is nothing but fragments."""

    @shows(fragments)
    @seated()
    @wraps(fragments)
    def view(request: HttpRequest, seat: Seat, **kwargs: Any) -> HttpResponse:
        return visit_of(request, seat).render(request)

    return view

"""The Guide's side: what to show, to whom, and whether they keep it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from campaigns.forms.fields import offer
from campaigns.forms.prefilled import held
from campaigns.members.seats import Seat, seated
from campaigns.models import Campaign, Membership
from campaigns.models.campaigns import GUIDES
from campaigns.pages import Page
from campaigns.play import replies, table
from campaigns.play.views import submission_key
from journal import writing
from journal.models import Audience, JournalPage, Showing
from journal.readers import Reader
from journal.showing import cards, easel
from rules.core.commands import Choice
from rules.core.refusal import require
from rules.places.stocking import TellArea

SCREEN = "screen"


class ViewersForm(forms.Form):
    to = forms.MultipleChoiceField(
        label="Show it to",
        widget=forms.CheckboxSelectMultiple,
        error_messages={
            "required": "Tick at least one.",
            "invalid_choice": "One of those is no longer at the table. Choose again.",
        },
    )

    def __init__(self, campaign: Campaign, data: Any = None) -> None:
        players = campaign.memberships.filter(~GUIDES).select_related("user").order_by("id")
        self.players = {str(member.pk): member for member in players}
        choices = [Choice(key, str(member)) for key, member in self.players.items()]
        choices += [Choice(SCREEN, "The shared screen")] if campaign.screen_token else []
        super().__init__(data, initial={"to": [each.value for each in choices]})
        offer(self.fields["to"], choices)

    @property
    def chosen(self) -> list[Membership]:
        return [member for key, member in self.players.items() if key in self.cleaned_data["to"]]


@dataclass
class Subject:
    showing: Showing  # not yet stored
    keep_label: str = ""  # of the button by which they keep it, if there is any call for one
    keep: Callable[[list[Membership]], object] | None = None
    hint: str = ""


def _let_read(seat: Seat, showing: Showing, leaf: JournalPage, chosen: list[Membership]) -> None:
    """Nobody who could read it loses it."""
    require(chosen, "Tick the players who may read it later.", "to")
    before = list(leaf.chosen.all()) if leaf.audience == Audience.CHOSEN else []
    audience = Audience.ALL if showing.to_all else Audience.CHOSEN
    with table.locked(seat.campaign):
        writing.show_to(Reader.at(seat), leaf, audience, before + chosen)


def _of_page(seat: Seat, key: str, picture: str) -> Subject:
    leaf = get_object_or_404(Reader.at(seat).pages(), key=key)
    showing = Showing(campaign=seat.campaign, page=leaf, picture=picture)
    if picture:
        require(
            cards.pictures_of(showing), "That picture is not in the part of the page that is for players."
        )
        return Subject(showing, hint="They see the picture alone, and nothing else of its page.")
    if leaf.audience == Audience.ALL:
        return Subject(showing, hint="Everyone can read this page in the journal too.")
    label = "Show, and let them read it later"
    return Subject(showing, label, lambda chosen: _let_read(seat, showing, leaf, chosen))


def _of_area(seat: Seat, site: str, number: int) -> Subject:
    page, command = Page(seat, site), TellArea(area=number)
    command.check(page.scene)
    area = next(each for each in page.scene.the_place().areas if each.number == number)
    showing = Showing(campaign=seat.campaign, words=area.spoken)
    if page.loaded.unseen:  # and so is its log
        return Subject(showing)
    label = "Show, and put it in everyone’s log"
    return Subject(showing, label, lambda _: table.submit(seat, command, key=showing.key, fight=site))


def _ask(request: HttpRequest, seat: Seat, subject: Subject) -> HttpResponse:
    leaf = subject.showing.page

    def address(name: str) -> str:
        return reverse("page-picture", args=[seat.campaign.pk, leaf and leaf.key, name])

    context = {
        "subject": subject,
        "card": cards.card_of(subject.showing, address),
        "form": ViewersForm(seat.campaign),
        "back": replies.way_back(request),
    }
    template = "journal/showing/_form.html" if replies.is_htmx(request) else "journal/showing/form.html"
    return Page(seat).render(request, template, context)


def _show(request: HttpRequest, seat: Seat, find: Callable[[], Subject]) -> HttpResponse:
    if request.method == "GET":
        return _ask(request, seat, find())
    key, keeps = submission_key(request), bool(request.POST.get("keep"))
    with held(seat.campaign):  # not `table.writing`, which would undo the counts of a command within it
        if (showing := seat.campaign.showings.filter(key=key).first()) is None:
            subject, form = find(), ViewersForm(seat.campaign, request.POST)
            replies.must_be_valid(form)
            showing = subject.showing
            showing.key, showing.on_screen = key, SCREEN in form.cleaned_data["to"]
            showing.to_all = len(form.chosen) == len(form.players) > 0
            if keeps and subject.keep:
                subject.keep(form.chosen)
            with table.writing(seat.campaign):
                easel.put_up(showing, form.chosen)
    return replies.done(request, seat, text=f"Shown to {cards.viewers_of(showing)}.")


@require_http_methods(["GET", "POST"])
@seated(guide=True)
def page(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    """Or with `picture`, that one of its pictures."""
    return _show(request, seat, lambda: _of_page(seat, key, request.GET.get("picture", "")))


@require_http_methods(["GET", "POST"])
@seated(guide=True)
def area(request: HttpRequest, seat: Seat, key: str, number: int) -> HttpResponse:
    return _show(request, seat, lambda: _of_area(seat, key, number))


@require_POST
@seated(guide=True)
def take_down(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    with table.writing(seat.campaign):
        require(seat.campaign.showings.filter(key=key).exists(), "That is down already.")
        easel.take_down(seat.campaign.pk, key=key)
    return replies.done(request, seat, text="Taken down.")

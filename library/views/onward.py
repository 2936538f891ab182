"""Between two adventures, with the computer as the Guide."""

from collections import Counter
from typing import get_args

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from campaigns.forms.fields import OneCard, offer
from campaigns.members.seats import Seat, seated
from campaigns.pages import Page
from campaigns.play import replies, storage
from campaigns.templatetags.widgets import for_system
from library import onward
from rules.core.commands import Choice
from rules.core.refusal import Refusal, why_not
from rules.places.state import Danger
from rules.sites.generator import AREAS

DANGERS = [Choice(each, each.capitalize()) for each in get_args(Danger)]


class OnwardForm(forms.Form):
    after = forms.IntegerField(widget=forms.HiddenInput)
    length = OneCard(initial="evening")
    danger = OneCard(initial="fair")
    give_up = forms.BooleanField(
        required=False, help_text="Everyone leaves it, with no ending and no reward."
    )

    def __init__(self, request: HttpRequest, after: int, unfinished: str) -> None:
        super().__init__(request.POST if request.method == "POST" else None, initial={"after": after})
        offer(self.fields["length"], [Choice(key, f"{areas} rooms") for key, areas in AREAS.items()])
        offer(self.fields["danger"], DANGERS)
        self.fields["give_up"].label = f"Give up {unfinished}"
        if not unfinished:
            del self.fields["give_up"]


@require_http_methods(["GET", "POST"])
@seated()
def next_adventure(request: HttpRequest, seat: Seat) -> HttpResponse:
    campaign, generator = seat.campaign, seat.campaign.rules.generator
    if not (generator and campaign.computer_guides):
        raise Http404
    unfinished = onward.unfinished(storage.read(campaign))
    form = OnwardForm(request, onward.latest_place(campaign), unfinished)
    if form.is_valid():
        try:
            onward.set_out(seat, generator, **form.cleaned_data)
        except Refusal as refusal:
            form.add_error(None, refusal.reason)
        else:
            campaign.refresh_from_db()
            return redirect(Page(seat).table_url)
    page = Page(seat)
    party = onward.party_of(page.scene, page.loaded.players)
    due = [h for h in party if h.up and h.id in page.played and generator.earned_level(h) > h.level]
    tags = Counter((tag.holder, tag.kind) for tag in page.scene.tags.values())
    purses = [*((hero.id, hero.name) for hero in page.heroes if hero.in_play), (None, "The party’s stash")]
    context = {
        "form": form,
        "title": "Next adventure",
        "level": onward.level_of(generator, party),
        "top_level": generator.top_level,
        "heroes": len(party),
        "due": due,
        "dead": [hero for hero in party if not hero.in_play],
        "purses": [(key, name, tags[key, "minor"]) for key, name in purses if tags[key, "minor"]],
        "majors": sum(tags[key, "major"] for key, _ in purses),
        "here": campaign.places.filter(key=page.current_place).first(),
        "unfinished": unfinished,
        "why_not": why_not(onward.must_be_free, page.loaded),
    }
    status = replies.UNPROCESSABLE if form.errors else 200
    return page.render(request, for_system("library/onward.html", campaign), context, status)

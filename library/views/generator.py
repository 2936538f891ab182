"""Making an adventure, stocking a place, and rolling an area again."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from campaigns.members.seats import Seat, seated
from campaigns.pages import Page
from campaigns.play import replies, table
from campaigns.play.views import submission_key
from library import generating
from library.packs import installing
from rules.core.genres import GENRES
from rules.core.play import derived_id
from rules.core.refusal import Refusal
from rules.fight.scaling import likely_party
from rules.places.state import MOST_HEROES
from rules.sites import commands
from rules.sites.generator import AREAS, Generator, Order
from rules.sites.packing import unshelve

LENGTHS = {"short": "Short", "evening": "An evening", "long": "Long"}
DANGERS = {
    "gentle": "Gentle: for new players",
    "fair": "Fair: someone may fall",
    "deadly": "Deadly: they must plan, or run",
}


def _sites() -> dict[str, Any]:
    sites = generating.the_generator().sites
    by_genre = {
        each.name: {f"{key}/{site}": name for site, name in sites(key).items()}
        for key, each in GENRES.items()
    }
    return {"": "Leave it to the dice"} | by_genre


class OrderForm(forms.Form):
    genre = forms.ChoiceField(choices={key: genre.name for key, genre in GENRES.items()})
    danger = forms.ChoiceField(choices=DANGERS, initial="fair")
    heroes = forms.IntegerField(min_value=1, max_value=MOST_HEROES, help_text="How many will come.")


class StockForm(OrderForm):
    site = forms.ChoiceField(
        label="What the place is",
        required=False,
        choices=_sites,
        help_text="One that you pick sets the genre.",
    )
    field_order = ("genre", "site")

    def clean(self) -> dict[str, Any]:
        genre, _, site = self.cleaned_data.get("site", "").partition("/")
        return self.cleaned_data | ({"genre": genre, "site": site} if site else {})


class AdventureForm(OrderForm):
    length = forms.ChoiceField(
        choices={key: f"{LENGTHS[key]}: {areas} areas" for key, areas in AREAS.items()},
        initial="evening",
    )
    field_order = ("genre", "length")


def _generator(seat: Seat) -> Generator:
    if (generator := seat.campaign.rules.generator) is None:
        raise Http404
    return generator


def _ask(
    request: HttpRequest,
    page: Page,
    kind: type[OrderForm],
    obey: Callable[[Order], HttpResponse],
    **words: Any,
) -> HttpResponse:
    levels = [hero.level for hero in page.scene.heroes.values() if hero.in_play] or [1]
    level = sum(levels) // len(levels)
    initial = {"genre": page.campaign.genre, "heroes": min(MOST_HEROES, likely_party(page.scene))}
    form = kind(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        try:
            return obey(Order(**form.cleaned_data, level=level, used=generating.used_in(page.campaign)))
        except Refusal as refusal:
            form.add_error(None, refusal.reason)
    status = replies.UNPROCESSABLE if form.errors else 200
    return page.render(request, "library/generator.html", words | {"form": form, "level": level}, status)


@require_http_methods(["GET", "POST"])
@seated(guide=True)
def make(request: HttpRequest, seat: Seat) -> HttpResponse:
    generator, campaign = _generator(seat), seat.campaign

    def obey(order: Order) -> HttpResponse:
        seed = submission_key(request)
        pack_id = f"adventure-{derived_id(seed, 'pack')[:12]}"  # so that a second tap makes no second one
        if (installed := campaign.packs.filter(pack=pack_id).first()) is None:
            pack = unshelve(generating.adventure(generator, order, seed))
            pack.manifest.id = pack_id
            installed = installing.install(seat, pack).installed
            messages.success(request, f"{installed} is ready. Only the Guides can see it.")
        assert installed.about.start
        hook = campaign.pages.filter(key=installed.key_of("page", installed.about.start.page)).first()
        return redirect(hook or reverse("places", args=[campaign.pk]))

    lead = "A hook, and a site with foes, traps, a lock and its key, a secret door, treasure and a Boss."
    back = reverse("places", args=[campaign.pk])
    return _ask(
        request,
        Page(seat),
        AdventureForm,
        obey,
        title="Make an adventure",
        lead=lead,
        button="Make it",
        back=back,
    )


@require_http_methods(["GET", "POST"])
@seated(guide=True)
def stock(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    _generator(seat)
    page, back = Page(seat, key), reverse("place", args=[seat.campaign.pk, key])

    def obey(order: Order) -> HttpResponse:
        command = commands.StockPlace(order=order, bestiary=generating.bestiary(order.genre))
        table.submit(seat, command, key=submission_key(request), fight=key)
        return replies.done(
            request, seat, go=back, text="It is stocked. Its story is in your notes, under the areas."
        )

    lead = "Its rooms get words, foes, traps and treasure, round one story. All that is yours stays."
    title = f"Stock {page.scene.the_place().name}"
    return _ask(request, page, StockForm, obey, title=title, lead=lead, button="Stock it", back=back)


@require_POST
@seated(guide=True)
def roll(request: HttpRequest, seat: Seat, key: str, number: int) -> HttpResponse:
    _generator(seat)
    _, rolled = commands.rolled_area(Page(seat, key).scene, number)
    command = commands.RollArea(area=number, bestiary=generating.bestiary(rolled.genre))
    return replies.done(
        request, seat, table.submit(seat, command, key=submission_key(request), fight=key).entries
    )

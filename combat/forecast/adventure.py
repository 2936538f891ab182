"""The Guide's page for the forecast of a whole adventure."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods
from msgspec import structs

from campaigns.members.seats import Seat, seated
from campaigns.pages import Page
from combat.forecast import pool
from combat.forecast.progress import AS_IT_IS, Stepwise
from places.floor import draw_floor
from rules.core.refusal import Refusal, require
from rules.forecast.adventure.figures import AreaFigures, Figures
from rules.forecast.adventure.tally import Tally
from rules.forecast.adventure.venture import Venture, must_be_guidable
from rules.ground.grid import Square
from rules.views.ground import charts

RUNS = 100
MAX_RUNS = 1000
PATIENCE = 20.0  # seconds for one run


class AdventureForecast(Stepwise[Tally]):
    tally_type, noun = Tally, "run"

    def __init__(self, venture: Venture, token: str = "") -> None:
        super().__init__(venture, (venture.start, venture.aim, venture.level), token, RUNS, MAX_RUNS)
        self.venture = venture

    @property
    def patience(self) -> float:
        return PATIENCE

    @property
    def figures(self) -> Figures | None:
        return Figures(self.venture, self._run(AS_IT_IS).tally) if self._played(AS_IT_IS) else None


@dataclass(frozen=True)
class Mark:
    """An area's figures, at its number on the map."""

    at: Square
    area: AreaFigures

    @property
    def word(self) -> str:
        area = self.area
        return "deadly" if area.defeat.reaches(5) else "hard" if area.drops.reaches(35) else "fair"


def _venture(page: Page) -> Venture:
    """With every place that the exits lead on to."""
    must_be_guidable(page.system)
    place, state = page.scene.the_place(), page.loaded.state
    require(
        not (place.fight or state.fought_over), "A fight is under way here. Forecast that, or end it first."
    )
    records, ahead = dict(state.records), [way.to for way in place.exits]
    while keys := {key for key in ahead if key and f"place:{key}" not in records}:
        ahead = []
        for row in page.campaign.places.filter(key__in=keys, deleted=None).order_by("id"):
            record = records[f"place:{row.key}"] = row.record()
            records |= {
                f"resident:{row.key}/{each.key}": each.record() for each in row.residents.order_by("id")
            }
            ahead += [way.get("to") for way in record["exits"]]
    return Venture.of_place(replace(state, records=records), place.id)


def _played(request: HttpRequest, page: Page, venture: Venture) -> dict[str, Any]:
    going, busy = AdventureForecast(venture, request.POST.get("so_far", "")), False
    if request.method == "POST":
        going.press(request.POST.get("press", ""))
        try:
            going.advance()
        except pool.Busy:
            busy = True
    figures, chart = going.figures, charts.chart_of(page.scene)
    context: dict[str, Any] = {
        "forecast": going,
        "busy": busy,
        "figures": figures,
        "venture": venture,
        "chart": chart,
    }
    if chart and figures:
        here = {each.number: each for each in figures.areas if each.place == venture.start}
        context["marks"] = [Mark(at, here[number]) for at, number, _ in chart.floor.key.numbers]
    if chart:
        left, top, right, bottom = chart.window
        context["mark_scale"] = max(right - left, bottom - top, 16) / 1500  # the same size on any map
        bare = structs.replace(chart.floor.key, residents=[])
        draw = partial(page.draw, fight_key=venture.start, guide=None)
        context["floor"] = draw_floor(
            structs.replace(chart.floor, key=bare), draw, guide=True, window=chart.window
        )
    return context


@require_http_methods(["GET", "POST"])
@seated(guide=True)
def forecast(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    """A POST plays the next few runs, and stores nothing."""
    page = Page(seat, key)
    if not page.scene.exploring:
        raise Http404
    context: dict[str, Any] = {"place": page.scene.the_place()}
    context["party"] = [hero.name for hero in page.scene.heroes.values() if hero.in_play]
    try:
        context |= _played(request, page, _venture(page))
    except Refusal as refusal:
        context["why_not"] = refusal.reason
    return page.render(request, "combat/forecast/adventure.html", context)

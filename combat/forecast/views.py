import re
from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods
from msgspec import structs

from campaigns.members.seats import Seat, seated
from campaigns.pages import Page
from combat.forecast import plot, pool, workers
from combat.forecast.progress import MAX_FIGHTS, SEED, Forecast
from rules.core.refusal import why_not
from rules.core.scene import MAX_HEROES
from rules.forecast.figures import CROWD, GRADES, Figures
from rules.forecast.matchup import Matchup
from rules.forecast.runner import MAX_ROUNDS


def _number(request: HttpRequest, name: str, most: int) -> int | None:
    asked = request.GET.get(name, "").strip()
    return min(max(int(asked), 1), most) if re.fullmatch("[0-9]{1,9}", asked) else None


def _opened(request: HttpRequest, page: Page) -> tuple[Matchup, dict[str, Any]]:
    rested, turnout = request.GET.get("party") == "rested", _number(request, "turnout", MAX_HEROES)
    matchup = Matchup(page.loaded.state, rested, turnout=turnout)
    return matchup, {
        "open_turnout": matchup.gathering and page.scene.the_fight().status == "prepared",
        "turnout": len(matchup.scene().party),
        "max_turnout": MAX_HEROES,
        "fight": page.scene.fight,
        "fight_key": page.loaded.fight,
        "rested": matchup.rested,
        "why_not": why_not(matchup.check),
        "max_rounds": MAX_ROUNDS,
    }


@require_http_methods(["GET", "POST"])
@seated(guide=True)
def forecast(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    """A POST plays the next few fights, and stores nothing."""
    page = Page(seat, key)
    matchup, context = _opened(request, page)
    if not context["why_not"]:
        scene, tactician = matchup.scene(), page.system.tactician
        going = Forecast(matchup, request.POST.get("so_far", ""))
        if request.method == "POST":
            going.press(request.POST.get("press", ""))
            try:
                going.advance()
            except pool.Busy:
                context["busy"] = True
        context |= {"forecast": going, "tactics": tactician.tactics(scene).items(), "grades": GRADES}
        crowd = sum(hero.status != "dead" for hero in scene.fighters()) >= CROWD
        context["crowd"], mortal = crowd, page.system.has_death
        context["meanings"] = [(grade.word, grade.meaning(crowd=crowd, mortal=mortal)) for grade in GRADES]
        if figures := going.figures:
            context |= {"figures": figures, "bars": plot.bars(figures)}
            context["heroes"] = figures.heroes(scene, tactician)
    return page.render(request, "combat/forecast/page.html", context | {"undo": page.undo})


@seated(guide=True)
def sample(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    """One of the forecast's own fights, as a log."""
    page = Page(seat, key)
    matchup, context = _opened(request, page)
    number = _number(request, "fight", MAX_FIGHTS) or 1
    context |= {"number": number, "another": number % MAX_FIGHTS + 1}
    if not context["why_not"]:
        try:
            ((log, tally),) = pool.POOL.run(
                [partial(workers.sample, matchup, SEED, number - 1, pool.PATIENCE)]
            )
            figures = Figures(tally)
            # None of it has happened, so none of it is for a party chat.
            told = [structs.replace(event, chat=[]) for event in log if event.kind != "turn"]
            context |= {"log": told, "figures": figures}
            context["heroes"] = figures.heroes(matchup.scene(), page.system.tactician)
        except (pool.Busy, workers.TooSlow):
            context["busy"] = True
    return page.render(request, "combat/forecast/sample.html", context)

from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from campaigns.pages import Page
from campaigns.seats import Seat, seated
from combat.forecast import plot, pool, workers
from combat.forecast.progress import MAX_FIGHTS, SEED, Forecast
from rules.forecast.figures import GRADES, Figures
from rules.forecast.runner import MAX_ROUNDS
from rules.forecast.trial import Trial
from rules.refusal import why_not


def _opened(request: HttpRequest, page: Page) -> tuple[Trial, dict[str, Any]]:
    trial = Trial(page.loaded.state, rested=request.GET.get("party") == "rested")
    return trial, {
        "fight": page.scene.fight,
        "fight_key": page.loaded.fight,
        "rested": trial.rested,
        "why_not": why_not(trial.check),
        "max_rounds": MAX_ROUNDS,
    }


@require_http_methods(["GET", "POST"])
@seated(guide=True)
def forecast(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    """A POST plays the next few fights, and stores nothing."""
    page = Page(seat, key)
    trial, context = _opened(request, page)
    if not context["why_not"]:
        scene, tactician = trial.scene(), page.system.tactician
        going = Forecast(trial, request.POST.get("so_far", ""))
        if request.method == "POST":
            going.press(request.POST.get("press", ""))
            try:
                going.advance()
            except pool.Busy:
                context["busy"] = True
        context |= {"forecast": going, "tactics": tactician.tactics(scene).items(), "grades": GRADES}
        if figures := going.figures:
            context |= {"figures": figures, "bars": plot.bars(figures)}
            context["heroes"] = figures.heroes(scene, tactician)
    return page.render(request, "combat/forecast/page.html", context)


@seated(guide=True)
def sample(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    """One of the forecast's own fights, as a log."""
    page, asked = Page(seat, key), request.GET.get("fight", "")
    trial, context = _opened(request, page)
    number = int(asked) if asked.isascii() and asked.isdigit() and len(asked) < 6 else 1
    number = min(max(number, 1), MAX_FIGHTS)
    context |= {"number": number, "another": number % MAX_FIGHTS + 1}
    if not context["why_not"]:
        try:
            ((log, tally),) = pool.POOL.run([partial(workers.sample, trial, SEED, number - 1, pool.PATIENCE)])
            figures = Figures(tally)
            context |= {"log": [event for event in log if event.kind != "turn"], "figures": figures}
            context["heroes"] = figures.heroes(trial.scene(), page.system.tactician)
        except (pool.Busy, workers.TooSlow):
            context["busy"] = True
    return page.render(request, "combat/forecast/sample.html", context)

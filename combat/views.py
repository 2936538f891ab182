from django.db.models import Count, Q

from campaigns.live.visits import Shown, Visit, live
from campaigns.paging import paged
from rules.core.scene import STARTED
from rules.views.things import View


class Listed(View, frozen=True):
    key: str
    name: str
    status: str
    round: int
    foes: int


@live
def fights(visit: Visit) -> Shown:
    page, campaign = visit.page(), visit.seat.campaign
    met = Q(combatants__state__met=True) | Q(place=None) | Q(place__state__fog=False)
    known = Q() if page.is_guide else Q(combatants__hidden=False) & met
    foes = Count("combatants", filter=Q(combatants__character=None) & known)
    encounters = campaign.encounters.defer("state", "notes").annotate(foes=foes).order_by("-id")
    main = page.draw(
        "combat/fights.html",
        started=[Listed.of(each) for each in encounters.filter(status__in=STARTED)],
        prepared=[Listed.of(each) for each in encounters.filter(status="prepared")] if page.is_guide else [],
        ended=paged(encounters.filter(status="ended"), visit.query, Listed),
        saved=page.is_guide and campaign.saved_encounters.exists(),
        has_bestiary=page.is_guide and campaign.beasts.exists(),
    )
    return Shown("Encounters", page.frame(visit.path, visit.match) | {"main": main})

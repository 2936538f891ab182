from django.db.models import Count, OuterRef, Value
from django.db.models.functions import Coalesce

from campaigns.live.visits import Shown, Visit, live
from campaigns.paging import paged
from combat.models import Combatant
from rules.core.scene import STARTED
from rules.views.things import View


class Listed(View, frozen=True):
    key: str
    name: str
    status: str
    round: int
    foes: int  # counted only for a Guide


@live
def fights(visit: Visit) -> Shown:
    page, campaign = visit.page(), visit.seat.campaign
    # A subquery, so that only the listed rows are counted.
    theirs = Combatant.objects.filter(encounter=OuterRef("pk"), character=None).values("encounter")
    foes = Coalesce(theirs.annotate(count=Count("pk")).values("count"), 0) if page.is_guide else Value(0)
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

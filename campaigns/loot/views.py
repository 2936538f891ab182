from dataclasses import dataclass

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse

from campaigns.members.seats import Seat, seated
from campaigns.pages import Page
from rules.core.genres import genre_of
from rules.core.scene import Tag
from rules.heroes import loot as tags


@dataclass
class Purse:
    holder: str
    name: str
    minor: int
    majors: list[Tag]
    mine: bool


@seated()
def loot(request: HttpRequest, seat: Seat) -> HttpResponse:
    page = Page(seat)
    scene = page.scene

    def purse(holder: str, name: str) -> Purse:
        minor, majors = len(tags.held(scene, holder, "minor")), tags.held(scene, holder, "major")
        return Purse(holder, name, minor, majors, page.sender.controls(holder))

    living = [hero for hero in page.heroes if hero.status != "dead"]
    context = {
        "stash": purse("", "The party’s stash"),
        "purses": sorted(
            (purse(hero.id, hero.name) for hero in scene.heroes.values()), key=lambda each: not each.mine
        ),
        "claimant": living[0] if len(living) == 1 and not seat.is_guide else None,
        "shared": page.system.party(scene),
        "genre": genre_of(scene),
        "ledger": Paginator(seat.campaign.ledger.order_by("-id"), 20).get_page(request.GET.get("page")),
    }
    return page.render(request, "campaigns/loot.html", context)

from datetime import datetime

from campaigns.live.visits import Shown, Visit, live
from campaigns.loot import ledger
from campaigns.paging import paged
from rules.core.genres import genre_of
from rules.core.scene import Tag
from rules.heroes import loot as tags
from rules.views.faces import Face, hero_face
from rules.views.things import View, item_views


class Purse(View, frozen=True):
    holder: str
    name: str
    minor: int
    majors: list[Tag]
    mine: bool
    barred: list[str]
    face: Face | None


class Line(View, frozen=True):
    kind: str
    name: str
    amount: int
    route: tuple[str, str]
    by: str
    destination: str
    remark: str
    created: datetime


@live
def loot(visit: Visit) -> Shown:
    page = visit.page()
    scene = page.scene

    def purse(holder: str, name: str) -> Purse:
        minor, majors = len(tags.held(scene, holder, "minor")), tags.held(scene, holder, "major")
        barred = (
            page.barred(source=holder, tag=majors[0].id if majors else "")
            if minor or majors or not holder
            else []
        )
        face = hero_face(scene, scene.heroes[holder]) if holder else None
        return Purse(holder, name, minor, majors, page.sender.controls(holder), barred, face)

    living = [hero.id for hero in page.heroes if hero.status != "dead"]
    lines = paged(ledger.lines(page.campaign).reverse(), visit.query, Line)
    main = page.draw(
        "campaigns/loot.html",
        stash=purse("", "The party’s stash"),
        items=item_views(scene, scene.stash),
        purses=sorted((purse(h.id, h.name) for h in scene.heroes.values()), key=lambda each: not each.mine),
        claimant=living[0] if len(living) == 1 and not page.is_guide else None,
        has_hero=bool(page.heroes),
        examples=[genre_of(scene).minor_tags, genre_of(scene).major_tags],
        ledger=lines,
        has_tags=bool(page.campaign.has_loot or scene.tags or lines.rows),
    )
    return Shown("Loot", page.frame(visit.path, visit.match) | {"main": main})

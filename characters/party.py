"""The party's share of the campaign's front page."""

from datetime import timedelta

from django.utils import timezone

from campaigns.live.fragments import Drawn
from campaigns.pages import FightLink, Page
from campaigns.snapshots import entries_for, signed
from rules.computer.companions import FillParty
from rules.core.refusal import why_not
from rules.core.wording import Line
from rules.text.words import listed
from rules.views.faces import Face, hero_face
from rules.views.sheets import Glance
from rules.views.things import Named, View

RECENT = 6
FACES = 8  # on the banner
CHECKS_LAST = timedelta(minutes=10)


class Card(View, frozen=True):
    sheet: Glance
    player: str
    player_id: int | None
    check: Line | None
    companion: bool


class Former(View, frozen=True):
    id: str
    name: str
    face: Face
    away: str


def fresh_checks(page: Page) -> list[Line]:
    """The oldest first."""
    since = timezone.now() - CHECKS_LAST
    steps = [step for step in reversed(page.snapshot.recent) if step.created > since and not step.undone]
    lines = (line for step in steps for line in step.seen(guide=page.is_guide))
    return [line for line in lines if line.kind == "check" and line.roll]


def _adventure(page: Page) -> Named | None:
    """For the Guide of a party that is nowhere: the newest pack whose first place or fight is yet to come."""
    if not page.is_guide or page.current_place or page.loaded.started:
        return None
    unvisited = page.campaign.places.filter(status="prepared")
    for pack in page.campaign.packs.defer("records", "earlier").order_by("-installed"):
        start = pack.about.start
        if start and unvisited.filter(key=pack.key_of("place", start.place)).exists():
            return Named(pack.key, pack.name)
        if start and start.encounter and not (start.place or page.campaign.encounters.exists()):
            return Named(pack.key, pack.name)
    return None


def fragments(page: Page) -> dict[str, Drawn]:
    own, heroes = page.sender.heroes, page.scene.heroes.values()
    log = signed(entries_for(page.campaign, guide=page.is_guide), RECENT, guide=page.is_guide)
    checks = {line.who: line for line in fresh_checks(page)}
    cards = [
        Card(
            each,
            str(page.player_of(key) or ""),
            page.loaded.players[key],
            checks.get(key),
            page.scene.is_companion(key),
        )
        for key, each in zip(page.scene.heroes, page.audience.glances, strict=True)
    ]
    cards.sort(key=lambda card: (card.sheet.record.status == "dead", card.sheet.record.id not in own))
    away = [hero for hero in page.scene.away.values() if hero.away != "deleted"]
    former = [Former(hero.id, hero.name, hero_face(page.scene, hero), hero.away) for hero in away]
    waiting = [hero for hero in former if hero.away == "waiting"]
    arriving = [] if page.is_guide else [hero for hero in waiting if hero.id in own]
    common = {
        "viewer": page.viewer,
        "has_heroes": bool(cards),
        "shared": page.audience.shared,
        "waiting": waiting,
    }
    lead = page.draw(
        "characters/_party_lead.html",
        **common,
        faces=[card.sheet.face for card in cards[:FACES] if card.sheet.record.status != "dead"],
        barred=page.barred(),
        started=[FightLink.of(fight) for fight in page.loaded.started],
        arriving=arriving,
        adventure=_adventure(page),
        guides=listed(str(each) for each in page.snapshot.members.values() if each.guides),
        needs_hero=not (page.is_guide or arriving or any(hero.status != "dead" for hero in page.heroes)),
        alone=len(page.snapshot.members) == 1,
        unclaimed=any(hero.status != "dead" and hero.id not in page.played for hero in heroes),
    )
    can_fill = not why_not(FillParty.must_be_possible, page.scene, page.sender, {})
    rest = page.draw(
        "characters/_party.html",
        **common,
        can_fill=can_fill,
        cards=cards,
        former=former,
        log=log,
        undo=page.undo,
    )
    return {"lead": lead, "party": rest}

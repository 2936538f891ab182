"""The party's share of the campaign's front page."""

from datetime import timedelta

from django.utils import timezone

from campaigns.live.fragments import Drawn
from campaigns.pages import FightLink, Page
from campaigns.snapshots import SignedStep, entries_for, signed
from rules.core.wording import Line
from rules.views.sheets import Glance
from rules.views.things import View

RECENT = 6
CHECKS_WITHIN = 16  # steps; enough for a whole party's checks and what comes of them
CHECKS_LAST = timedelta(minutes=10)


class Card(View, frozen=True):
    sheet: Glance
    player: str
    player_id: int | None
    check: Line | None


class Former(View, frozen=True):
    id: str
    name: str
    portrait: str
    away: str


def _fresh_checks(log: list[SignedStep]) -> dict[str | None, Line]:
    """Each hero's latest."""
    since = timezone.now() - CHECKS_LAST
    fresh = (
        event for step in reversed(log) if step.created > since and not step.undone for event in step.events
    )
    return {event.who: event for event in fresh if event.kind == "check" and event.roll}


def fragments(page: Page) -> dict[str, Drawn]:
    own, heroes = page.sender.heroes, page.scene.heroes.values()
    log = signed(entries_for(page.campaign, guide=page.is_guide), CHECKS_WITHIN, guide=page.is_guide)
    checks = _fresh_checks(log)
    cards = [
        Card(each, str(page.player_of(key) or ""), page.loaded.players[key], checks.get(key))
        for key, each in zip(page.scene.heroes, page.audience.glances, strict=True)
    ]
    cards.sort(key=lambda card: (card.sheet.record.status == "dead", card.sheet.record.id not in own))
    former = [Former.of(hero) for hero in page.scene.away.values() if hero.away != "deleted"]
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
        barred=page.barred(),
        started=[FightLink.of(fight) for fight in page.loaded.started],
        arriving=arriving,
        needs_hero=not (page.is_guide or arriving or any(hero.status != "dead" for hero in page.heroes)),
        alone=len(page.snapshot.members) == 1,
        unclaimed=any(hero.status != "dead" and hero.id not in page.played for hero in heroes),
    )
    rest = page.draw(
        "characters/_party.html", **common, cards=cards, former=former, log=log[:RECENT], undo=page.undo
    )
    return {"lead": lead, "party": rest}

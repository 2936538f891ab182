"""The campaign as one person may know it, and the frame that all its pages have."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import ResolverMatch, reverse
from django.utils import timezone
from django.utils.functional import (  # Python 3.11's makes all threads share one lock
    SimpleLazyObject,
    cached_property,
)

from campaigns.live import fragments
from campaigns.live.fragments import Drawn, Slots
from campaigns.members.seats import Seat
from campaigns.models import Campaign, Entry, Membership
from campaigns.play import undoable
from campaigns.play.storage import StartedFight
from campaigns.snapshots import Snapshot
from campaigns.templatetags.widgets import for_system
from campaigns.turns import showing
from rules.views.audience import Asking
from rules.views.coaching import Glimpse, Tip
from rules.views.picking import Controls
from rules.views.things import View

LULL = timedelta(minutes=30)  # after which a party that stays in a place has stopped for the evening


class CampaignView(View, frozen=True):
    pk: int
    name: str
    system: str
    genre: str
    computer: str
    computer_guides: bool
    computer_can_guide: bool
    has_loot: bool
    posts_lines: bool

    def get_absolute_url(self) -> str:
        return reverse("party", args=[self.pk])


class OwnHero(View, frozen=True):
    id: str
    name: str
    status: str
    in_play: bool


class FightLink(View, frozen=True):
    key: str
    name: str
    status: str


class AskingIn(View, frozen=True):
    """Someone who asks to be let in."""

    pk: int
    code: str
    user: str
    name: str
    has_seat: bool
    role: str


class Viewer(View, frozen=True):
    heroes: list[OwnHero]
    handed_over: list[OwnHero]
    current_fight: FightLink | None
    current_place: str
    is_summoned: bool
    can_claim: bool
    questions: list[Asking]

    @property
    def own(self) -> list[str]:
        return [hero.id for hero in self.heroes]

    @property
    def routine_questions(self) -> list[Asking]:
        return [each for each in self.questions if each.routine]

    @property
    def called_checks(self) -> list[Asking]:
        return [each for each in self.questions if each.called]


class Step(View, frozen=True):
    """On an Undo or a Redo button."""

    key: str
    text: str
    makes_a_hero: bool = False


class Undo(View, frozen=True):
    back: Step | None
    again: Step | None
    rewinds: bool = False  # it has both buttons, and takes back anyone's step


def whereabouts(heroes: Iterable[Any]) -> str:
    places = Counter(hero.place for hero in heroes if hero.place and hero.in_play)
    return max(places, key=places.__getitem__, default="")


class Page:
    def __init__(
        self,
        seat: Seat,
        fight: str | None = None,
        about: Iterable[str | None] = (),
        snapshot: Snapshot | None = None,
    ) -> None:
        self.seat, self.campaign, self.is_guide = seat, seat.campaign, seat.is_guide
        self.snapshot = snapshot or Snapshot(seat.campaign)
        self.loaded = self.snapshot.loaded(fight or None, about)
        self.loaded.must_show(guide=seat.is_guide)
        self.audience = self.snapshot.audience(self.loaded, guide=seat.is_guide)
        self.scene, self.system = self.audience.scene, self.audience.system
        self.sender = seat.sender(self.loaded)
        self.played = {hero for hero, player in self.loaded.players.items() if player}

    @property
    def heroes(self) -> list[Any]:
        """The viewer's own, the living first."""
        own = [hero for hero in self.scene.heroes.values() if hero.id in self.sender.heroes]
        return sorted(own, key=lambda hero: hero.status == "dead")

    @property
    def handed_over(self) -> list[Any]:
        """Those of the viewer's own that the computer plays."""
        return [hero for hero in self.heroes if hero.status != "dead" and self.scene.is_companion(hero.id)]

    @cached_property
    def current_fight(self) -> StartedFight | None:
        """The one that the Fight tab leads to."""
        fights = self.loaded.started
        return min(
            fights, key=lambda f: (f.status != "running", not f.figures & self.sender.heroes), default=None
        )

    @cached_property
    def current_place(self) -> str:
        """The key of the one that the viewer's hero is in, or else most of the party."""
        return whereabouts(self.heroes) or whereabouts(self.scene.heroes.values())

    @property
    def is_summoned(self) -> bool:
        """Is the viewer's hero in a running fight?"""
        fight = None if self.is_guide else self.current_fight
        return bool(
            fight and fight.status == "running" and any(h.id in fight.figures for h in self.heroes[:1])
        )

    @property
    def can_claim(self) -> bool:
        """Has a viewer with no living hero one to take?"""
        living = {key for key, hero in self.scene.heroes.items() if hero.status != "dead"}
        return living.isdisjoint(self.sender.heroes) and not living <= self.played

    @property
    def is_exploring(self) -> bool:
        """Is the viewer's hero in a place where play is going on?"""
        if self.is_guide or not (place := whereabouts(self.heroes)):
            return False
        lately = timezone.now() - LULL
        return self.campaign.entries.filter(fight=place, secret=False, created__gt=lately).exists()

    @property
    def questions(self) -> list[Asking]:
        return self.audience.questions(self.sender, self.played)

    @cached_property
    def viewer(self) -> Viewer:
        return Viewer.of(self)

    @property
    def table_url(self) -> str:
        """Wherever play is now."""
        if self.current_fight:
            return reverse("fight", args=[self.campaign.pk, self.current_fight.key])
        if self.current_place:
            return reverse("place", args=[self.campaign.pk, self.current_place])
        return self.campaign.get_absolute_url()

    @property
    def waiting_since(self) -> datetime | None:
        """At this page's fight or place."""
        return showing.since(self.snapshot.waits, self.scene.site_id or "", guide=self.is_guide)

    @property
    def deadline(self) -> datetime | None:
        return showing.deadline(self.snapshot.waits, self.scene.site_id or "", guide=self.is_guide)

    @property
    def showing_revision(self) -> int:
        """What a Guide has left up is gone while the computer guides."""
        return 0 if self.campaign.computer_guides else self.campaign.showing_revision

    def tip(self, hero: str = "", controls: Controls | None = None) -> Tip | None:
        if not self.seat.is_coached:
            return None
        asked = [each.question for each in self.viewer.questions if each.mine]
        glimpse = Glimpse(self.scene, self.is_guide, hero, asked, controls)
        return self.campaign.rules.coach.tip(glimpse, self.seat.membership.user.hints_seen)

    def player_of(self, hero: str) -> Membership | None:
        return self.snapshot.members.get(self.loaded.players[hero] or 0)

    def barred(self, **given: str) -> list[str]:
        return self.audience.barred(self.sender, **given)

    def _is_bygone(self, entry: Entry) -> bool:
        """A player's step is on offer only in the fight, and the phase, that it was taken in."""
        fight = self.scene.fight if self.scene.fight and self.scene.fight.started else None
        if entry.fight != (fight.id if fight else ""):
            return True
        return bool(fight and entry.command.get("stamp") not in (None, "", fight.stamp))

    def _undo(self) -> Step | None:
        """A command given since the latest step may still be waiting. The Guide's Undo drops that first."""
        entry = None if self.seat.posing_as else undoable.offered(self.seat, self.snapshot.recent)
        rewinds, waiting = self.seat.rewinds, self.loaded.waiting
        computers = [row for row in waiting if undoable.by_computer(self.campaign, row)]
        given = [row for row in waiting if not row.data.get("parent") and row not in computers]
        given = [row for row in given if rewinds or row.author_id == self.seat.membership.user_id]
        if given and not (entry and entry.created > given[-1].created):
            text = str(given[-1]) if self.is_guide else "What waits for an answer."
            return Step(given[-1].key, text) if rewinds else None
        if entry is None:
            return None
        since = (row for row in computers if row.created > entry.created)
        if not rewinds and (self._is_bygone(entry) or any(map(undoable.has_rolled, since))):
            return None
        makes_a_hero = entry.command.get("do") in ("create-hero", "arrive")
        return Step(entry.key, entry.headline(guide=self.is_guide), makes_a_hero)

    @cached_property
    def undo(self) -> Undo:
        again = undoable.redoable(self.campaign) if self.seat.rewinds else []
        redo = Step(again[0].key, again[0].headline(guide=self.is_guide)) if again else None
        return Undo(self._undo(), redo, self.seat.rewinds)

    @cached_property
    def _given(self) -> dict[str, Any]:
        return {"campaign": CampaignView.of(self.campaign), "guide": self.is_guide, "fight_key": ""}

    def draw(self, template: str, slots: Slots | None = None, /, **values: Any) -> Drawn:
        """A fragment sees those values, and three that every one is given."""
        template, values = for_system(template, self.campaign), self._given | values
        return fragments.compose(template, values, slots) if slots else fragments.draw(template, values)

    def header(self, path: str, match: ResolverMatch | None) -> Drawn:
        user, viewer = self.seat.membership.user, self.viewer
        is_asked = (
            self.seat.membership.manages and self.campaign.join_requests.exists()
        )  # seldom, and quick to ask
        call = showing.call_for(self.seat.posing_as or self.seat.membership, self.snapshot.waits)
        return self.draw(
            "campaigns/_header.html",
            {"call": [self.draw("campaigns/turns/_call.html", call=call)]},
            path=path,
            here=match and match.url_name,
            own=viewer.heroes[0].id if viewer.heroes else "",
            current=viewer.current_fight.key if viewer.current_fight else "",
            exploring=viewer.current_place,
            loot=bool(self.campaign.has_loot or self.scene.tags or self.scene.stash),
            user={"is_guest": user.is_guest},
            manages=self.seat.manages,
            is_owner=self.seat.is_owner,
            discord_fails=self.seat.manages and self.campaign.discord == Campaign.Discord.FAILING,
            sign_up=settings.SIGN_UP,
            journal_revision=self.campaign.journal_revision,
            showing_revision=self.showing_revision,
            join_requests=[
                AskingIn(r.pk, r.code, str(r.user or "Someone"), str(r), bool(r.seat), r.invite.role)
                for r in (self.seat.join_requests if is_asked else ())
            ],
        )

    def frame(self, path: str, match: ResolverMatch | None, **for_dock: Any) -> dict[str, Drawn]:
        name = match and match.url_name
        summons = name != "party"  # that page has a notice of its own
        leads_there = name in ("build", "next-adventure")  # by its own button, which the bar would cover
        for_dock |= {"summons": summons, "exploring": summons and not leads_there and self.is_exploring}
        dock = self.draw("campaigns/_dock.html", viewer=self.viewer, **for_dock)
        return {"header": self.header(path, match), "dock": dock}

    def render(
        self, request: HttpRequest, template: str, context: dict[str, Any], status: int = 200
    ) -> HttpResponse:
        """A page of which only the frame is live."""
        shared = {"seat": self.seat, "campaign": self.campaign, "guide": self.is_guide, "viewer": self.viewer}
        shared["fragments"] = SimpleLazyObject(
            lambda: self.frame(request.path, request.resolver_match)
        )  # a dialog has no frame
        return render(request, template, shared | context, status=status)


def onlooker(campaign: Campaign, snapshot: Snapshot | None = None) -> Page:
    """What someone with no seat sees: the newest running fight, a paused one, or where the party is."""
    seat, snapshot = Seat.of_onlooker(campaign), snapshot or Snapshot(campaign)
    fight = min(snapshot.started, key=lambda each: each.status != "running", default=None)
    page = Page(seat, fight.key if fight else None, snapshot=snapshot)
    return Page(seat, page.current_place, snapshot=snapshot) if page.current_place and not fight else page

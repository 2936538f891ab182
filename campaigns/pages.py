"""What every page of a campaign is drawn from."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.functional import cached_property  # Python 3.11's makes all threads share one lock

from campaigns.audiences import ONLOOKER, Audience, digest
from campaigns.members.seats import Seat
from campaigns.models import Entry, WaitingCommand
from campaigns.play import storage, undo
from campaigns.play.storage import Loaded, StartedFight
from rules.core.commands import Sender
from rules.core.events import Event
from rules.core.questions import Question
from rules.system import FightView


def draft_of(query: QueryDict) -> dict[str, Any]:
    """What a viewer has picked so far lives in the page's address, so a refresh keeps it."""
    return {name: values if len(values) > 1 else values[0] for name, values in query.lists() if values}


@dataclass
class Asking:
    key: str
    question: Question
    name: str  # of whoever owes the answer
    events: list[Event]
    fight: str | None
    mine: bool

    @property
    def anchor(self) -> str:
        """Tells it from the others that its command asks at the same time."""
        return f"{self.key}-{digest(self.question.key)}"


class Page(Audience):
    """The campaign as one person may know it."""

    def __init__(
        self,
        seat: Seat,
        fight: str | None = None,
        about: Iterable[str | None] = (),
        *,
        at_hand: Loaded | None = None,
    ) -> None:
        loaded = storage.load_fight(seat.campaign, fight, about, guide=seat.is_guide, at_hand=at_hand)
        super().__init__(loaded, guide=seat.is_guide)
        self.seat = seat
        self.sender: Sender = seat.sender(self.loaded)

    @property
    def heroes(self) -> list[Any]:
        """The viewer's own, the living first."""
        own = [hero for hero in self.scene.heroes.values() if hero.id in self.sender.heroes]
        return sorted(own, key=lambda hero: hero.status == "dead")

    @property
    def current_fight(self) -> StartedFight | None:
        """The one that the Fight tab leads to."""
        fights = self.loaded.started
        return min(
            fights, key=lambda f: (f.status != "running", not f.figures & self.sender.heroes), default=None
        )

    @cached_property
    def questions(self) -> list[Asking]:
        """Those that the viewer can answer, their own first."""
        found = []
        for waiting in self.waiting:
            events = [event for event in waiting.events if self.is_guide or not event.secret]
            for question in waiting.questions:
                if not self.sender.controls(question.who):
                    continue
                theirs = question.for_onlooker or self.loaded.players.get(question.who or "")
                mine = question.who in (*self.sender.heroes, self.sender.person) or not theirs
                found.append(
                    Asking(waiting.id, question, self.owed_by(question), events, waiting.fight, mine)
                )
        return sorted(found, key=lambda asking: not asking.mine)

    @cached_property
    def routine_questions(self) -> list[Asking]:
        """Those whose plain answer is just a roll, such as an Evasion."""
        return [each for each in self.questions if each.question.moment in self.system.routine]

    @cached_property
    def _latest(self) -> Entry | None:
        return None if self.seat.posing_as else undo.offered(self.seat)

    @property
    def unfinished(self) -> WaitingCommand | None:
        """A command given since the latest step, and still waiting. The Guide's Undo drops that first."""
        return self._waiting_since if self.is_guide else None

    @cached_property
    def _waiting_since(self) -> WaitingCommand | None:
        rows = [
            row for row, waiting in zip(self.loaded.waiting, self.waiting, strict=True) if not waiting.parent
        ]
        rows = [row for row in rows if self.is_guide or row.author_id == self.seat.membership.user_id]
        return rows[-1] if rows and not (self._latest and self._latest.created > rows[-1].created) else None

    @property
    def undoable(self) -> Entry | None:
        entry = None if self._waiting_since else self._latest
        return entry if entry and (self.is_guide or not self._is_bygone(entry)) else None

    def _is_bygone(self, entry: Entry) -> bool:
        """A player's step is on offer only in the fight, and the phase, that it was taken in."""
        fight = self.scene.fight if self.scene.fight and self.scene.fight.started else None
        if entry.fight != (fight.id if fight else ""):
            return True
        return bool(fight and entry.command.get("stamp") not in (None, "", fight.stamp))

    @property
    def undo_text(self) -> str:
        return self.undoable.headline(guide=self.is_guide) if self.undoable else ""

    def own_cues(self, view: FightView) -> str:
        """A Guide's controls rest on everything, so a Guide has none."""
        if self.is_guide:
            return ""
        own = ("", *(self.sender.heroes or [ONLOOKER]))
        return json.dumps({key: cue for key, cue in self.cues(view).items() if key in own})

    def frame(self, request: HttpRequest) -> str:
        """A digest of what a fight's page rests on, outside its shared and private parts."""
        user, fight, current = self.seat.membership.user, self.scene.the_fight(), self.current_fight
        header = [self.campaign.name, current and current.key, [hero.id for hero in self.heroes[:1]]]
        menu = [user.pk, user.is_guest, user.is_staff, self.is_guide, len(messages.get_messages(request))]
        return digest([header, menu, fight.picture, fight.board and fight.board.size])

    @cached_property
    def redoable(self) -> Entry | None:
        return next(iter(undo.redoable(self.campaign)), None) if self.is_guide else None

    def render(
        self, request: HttpRequest, template: str, context: dict[str, Any], status: int = 200
    ) -> HttpResponse:
        shared = {"page": self, "seat": self.seat, "campaign": self.campaign, "guide": self.is_guide}
        return render(request, template, shared | context, status=status)

"""A scene as the Guides, or the players, may know it. Every view starts here, so secrets go in one place."""

import zlib
from collections.abc import Collection
from functools import cached_property

from rules.core.commands import Given, Sender
from rules.core.questions import Question
from rules.core.records import State
from rules.core.refusal import why_not
from rules.core.waiting import Waiting, scene_with
from rules.core.wording import Line
from rules.text.words import listed
from rules.views import secrecy
from rules.views.exploring import PlaceTable, place_table
from rules.views.picking import Controls, Draft
from rules.views.sheets import Glance
from rules.views.table import TableView
from rules.views.things import View


class Always(View, frozen=True):
    """The standing answers that would settle a question."""

    key: str
    label: str
    ways: list[tuple[str, str]]  # each one's key and label


class Asking(View, frozen=True):
    """A question that the viewer can answer."""

    key: str  # of the command that waits
    anchor: str  # tells it from the others that its command asks at the same time
    question: Question
    name: str  # of whoever owes the answer
    events: list[Line]
    fight: str | None
    mine: bool
    routine: bool  # its plain answer is just a roll, such as an Evasion
    called: bool  # a check that the Guide has called for
    subject: Always | None


class Fighting(View, frozen=True):
    """All that one viewer knows of a fight, and can do in it."""

    table: TableView
    controls: Controls
    marking: str  # the waiting command for which they are to mark squares


class Audience:
    def __init__(self, state: State, waiting: list[Waiting], *, guide: bool) -> None:
        self.system, self.is_guide, self._waiting = state.system, guide, waiting
        self.scene = scene_with(state, waiting)
        if not guide:
            secrecy.mask(self.scene)

    @cached_property
    def table(self) -> TableView:
        return self.system.views.table(self.scene, guide=self.is_guide)

    @cached_property
    def place_table(self) -> PlaceTable:
        return place_table(self.scene, guide=self.is_guide)

    @cached_property
    def glances(self) -> list[Glance]:
        return [self.system.views.glance(self.scene, hero) for hero in self.scene.heroes.values()]

    @cached_property
    def shared(self) -> object:
        return self.system.views.shared(self.scene)

    @cached_property
    def holding_up(self) -> str:
        here = [each for each in self._waiting if each.fight == self.scene.site_id]
        return listed(dict.fromkeys(self._owed_by(question) for each in here for question in each.questions))

    def _owed_by(self, question: Question) -> str:
        if question.for_onlooker:
            return "a player"
        return str(self.scene.heroes[question.who].name) if question.who in self.scene.heroes else "the Guide"

    def questions(self, sender: Sender, played: Collection[str] = ()) -> list[Asking]:
        """The viewer's own come first. A Guide's own are those of no hero that is `played`."""
        found = []
        for waiting in self._waiting:
            kind = self.system.commands.get(waiting.command["do"])
            for question in filter(lambda each: sender.controls(each.who), waiting.questions):
                theirs = question.for_onlooker or question.who in played
                found.append(
                    Asking(
                        key=waiting.id,
                        anchor=f"{waiting.id}-{zlib.crc32(question.key.encode()):x}",
                        question=question,
                        name=self._owed_by(question),
                        events=self._so_far(waiting),
                        fight=waiting.fight,
                        mine=question.who in (*sender.heroes, sender.person) or not theirs,
                        routine=question.moment in self.system.routine,
                        called=bool(kind and kind.called),
                        subject=self._always(question),
                    )
                )
        return sorted(found, key=lambda asking: not asking.mine)

    def _always(self, question: Question) -> Always | None:
        found = next((each for each in self.system.standing if each.key == question.subject), None)
        return Always(found.key, found.label, [(way.key, way.label) for way in found.ways]) if found else None

    def _so_far(self, waiting: Waiting) -> list[Line]:
        wording = self.system.wording
        return wording.lines(fact for fact in wording.read(waiting.facts) if self.is_guide or not fact.secret)

    def _marking(self, sender: Sender, played: Collection[str]) -> Asking | None:
        here = (each for each in self.questions(sender, played) if each.fight == self.scene.site_id)
        return next((each for each in here if each.question.marking), None)

    def fighting(self, sender: Sender, draft: Given, played: Collection[str] = ()) -> Fighting:
        """`draft` is what the viewer has picked so far."""
        asking = self._marking(sender, played)
        marking = asking.question.marking if asking else None
        controls = self.system.views.controls(self.scene, sender, draft, marking)
        return Fighting(self.table, controls, asking.key if asking else "")

    def tap(self, sender: Sender, draft: Given, played: Collection[str] = ()) -> Draft:
        asking = self._marking(sender, played)
        return self.system.views.tap(self.scene, sender, draft, asking.question.marking if asking else None)

    def barred(self, sender: Sender, **given: str) -> list[str]:
        """The commands whose forms could only be refused."""
        return [
            name
            for name, kind in self.system.commands.items()
            if (sender.guide or kind.for_players)
            and why_not(kind.must_be_possible, self.scene, sender, given)
        ]

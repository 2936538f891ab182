"""The campaign as the Guides, or the players, may know it."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache

import msgspec
from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast
from django.utils.functional import cached_property  # Python 3.11's makes all threads share one lock

from campaigns import prepared
from campaigns.models import Campaign, Entry
from campaigns.play import storage
from campaigns.play.storage import Loaded
from rules.core.events import Event
from rules.core.questions import Question
from rules.core.scene import AnyScene
from rules.core.table import scene_with
from rules.system import FightView
from rules.text.words import listed
from rules.views import secrecy

LOG_LENGTH = 20
ONLOOKER = "-"  # the cue of a player with no hero
_EVENTS = msgspec.json.Decoder(list[Event])


def digest(value: object) -> str:
    return f"{zlib.crc32(msgspec.json.encode(value)):x}"


@dataclass
class LogStep:
    key: str
    undone: bool
    secret: bool
    told: str  # as JSON, since most steps have been drawn before and are never read
    secrets_too: bool

    @property
    def identity(self) -> tuple[str, bool]:
        """For its digest, which must say nothing of the secret events."""
        return self.key, self.undone

    @property
    def events(self) -> list[Event]:
        return [event for event in _EVENTS.decode(self.told) if self.secrets_too or not event.secret]


@cache
def _log_query(secret_too: bool) -> prepared.Values:
    entries = Entry.objects.filter(campaign=prepared.number("campaign"), fight=prepared.text("fight"))
    entries = (entries if secret_too else entries.filter(secret=False)).order_by("-id")
    rows = entries.values_list("key", "undone", "secret", Cast("events", TextField()))
    return prepared.Values(rows[:LOG_LENGTH])


class Audience:
    """Secrets go before any template sees it."""

    def __init__(self, loaded: Loaded, *, guide: bool, guides: "Audience | None" = None) -> None:
        """`guides` is their audience for the same push, whose log need not be read twice."""
        self.loaded, self.is_guide, self._guides = loaded, guide, guides
        self.campaign: Campaign = loaded.campaign
        self.system = loaded.state.system
        self.waiting = [row.value() for row in loaded.waiting]

    @cached_property
    def scene(self) -> AnyScene:
        scene = scene_with(self.loaded.state, self.waiting)
        if not self.is_guide:
            secrecy.mask(scene)
        return scene

    def log(self, entries: Iterable[Entry]) -> list[tuple[Entry, list[Event]]]:
        return [(entry, entry.seen(guide=self.is_guide)) for entry in entries]

    def entries(self) -> QuerySet[Entry]:
        entries = self.campaign.entries.select_related("author", "undone_by").defer("changes").order_by("-id")
        return entries if self.is_guide else entries.filter(secret=False)

    def _latest_steps(self, *, secret_too: bool) -> list[LogStep]:
        rows = _log_query(secret_too)(campaign=self.campaign.pk, fight=self.loaded.fight)
        return [
            LogStep(key, bool(undone), bool(secret), events, secret_too)
            for key, undone, secret, events in rows
        ]

    @cached_property
    def fight_log(self) -> list[LogStep]:
        if self.is_guide:
            return self._latest_steps(secret_too=True)
        steps = self._guides.fight_log if self._guides else []
        if not steps or any(step.secret for step in steps):  # else a shorter log would hint at secrets
            steps = self._latest_steps(secret_too=False)
        return [replace(step, secrets_too=False) for step in steps]

    def owed_by(self, question: Question) -> str:
        if question.for_onlooker:
            return "a player"
        return str(self.scene.heroes[question.who].name) if question.who in self.scene.heroes else "the Guide"

    def cues(self, view: FightView) -> dict[str, str]:
        """For each hero, and under "" for everyone, a digest of what a fight page's private part rests on."""
        campaign, scene, loaded = self.campaign, self.scene, self.loaded
        fight, outlooks = scene.the_fight(), view.outlooks
        questions = [question for each in self.waiting for question in each.questions]
        common: list[object] = [
            campaign.name,
            campaign.genre,
            campaign.options,
            campaign.world,
            campaign.journal_revision,
        ]
        common += [[(each.key, each.status) for each in loaded.started], fight.status, fight.picture]
        cues = {"": [*common, fight.board and fight.board.size]}
        cues[ONLOOKER] = [
            loaded.players,
            list(scene.heroes),
            scene.party,
            fight.stamp,
            scene.tags,
            scene.stash,
            [question for question in questions if question.for_onlooker],
        ]
        for hero in scene.heroes.values():
            asked = [question for question in questions if question.who == hero.id]
            cues[hero.id] = [
                hero,
                loaded.players.get(hero.id),
                asked,
                view.timing(hero),
                hero.id in scene.party,
                outlooks.get(hero.id),
            ]
        return {key: digest(value) for key, value in cues.items()}

    @property
    def holding_up(self) -> str:
        here = [each for each in self.waiting if each.fight == self.loaded.fight]
        return listed(dict.fromkeys(self.owed_by(question) for each in here for question in each.questions))


def players_view(campaign: Campaign) -> Audience:
    """Of the newest running fight, or else of a paused one."""
    started = campaign.encounters.filter(status__in=("running", "paused")).order_by("-status", "-id")
    return Audience(storage.load(campaign, started.values_list("key", flat=True).first()), guide=False)

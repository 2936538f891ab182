"""Between rows and the rules' records.

The apps above this one own some of the rows, so each registers a store for its kinds of record.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Protocol

from django.http import Http404

from campaigns import rows
from campaigns.models import Campaign, WaitingCommand
from campaigns.rows import Rows
from rules.core.records import Change, Record, Records, State, records_of
from rules.homebrew.library import SHELVES

# Parents before what refers to them.
KINDS = ("world", "hero", "fight", "item", "tag", "combatant", "brew", *SHELVES)
UNSEEN = ("prepared", "deleted")  # the statuses of a fight that players know nothing of

rows.include(WaitingCommand.objects.filter(campaign=rows.CAMPAIGN))


@dataclass
class StartedFight:
    key: str
    name: str
    status: str
    figures: set[str] = field(default_factory=set)


@dataclass
class Loaded:
    campaign: Campaign
    state: State
    fight: str | None = None  # the key of the fight in `state`
    about: tuple[str, ...] = ()  # with no fight named, the one that these are in is loaded
    players: dict[str, int | None] = field(default_factory=dict)  # hero's key: membership's id
    hero_keys: dict[int, str] = field(default_factory=dict)  # by row id
    encounter_ids: dict[str, int] = field(default_factory=dict)  # row ids, by key
    started: list[StartedFight] = field(default_factory=list)
    waiting: list[WaitingCommand] = field(default_factory=list)
    rows: Rows = field(default_factory=dict)  # for the stores to load from

    def copy_for(self, campaign: Campaign) -> "Loaded":
        """For another thread, since reading a shelf adds to the records."""
        return replace(self, campaign=campaign, state=replace(self.state, records=dict(self.state.records)))

    def outlives(self, changes: list[Change]) -> bool:
        """Is all that was loaded beside the records still true after these changes?"""
        return all(
            change.before
            and change.after
            and not (change.kind == "fight" and {"name", "status"} & set(change.after))
            for change in changes
        )

    @property
    def status(self) -> str | None:
        return self.state.records.get(f"fight:{self.fight}", {}).get("status")

    @property
    def unseen(self) -> bool:
        return self.status in UNSEEN


@dataclass
class Write:
    campaign: Campaign
    author_id: int | None
    players: dict[str, int | None] = field(default_factory=dict)  # of heroes that a redo brings back
    encounter_ids: dict[str, int] = field(default_factory=dict)  # those already known, by key


class Store(Protocol):
    kind: str

    def load(self, loaded: Loaded) -> None: ...

    def save(self, write: Write, change: Change, record: Record | None) -> None:
        """`record` is the whole of it after the change, or None if it is gone."""


_stores: dict[str, Store] = {}


def register(*stores: Store) -> None:
    _stores.update({store.kind: store for store in stores})


def load(campaign: Campaign, fight: str | None = None, about: Iterable[str | None] = ()) -> Loaded:
    state = State(campaign.rules, campaign.genre, campaign.foe_hp, campaign.options)
    loaded = Loaded(campaign, state, fight or None, tuple(filter(None, about)))
    loaded.rows = rows.read(campaign.pk, fight)
    for kind in KINDS:
        _stores[kind].load(loaded)
    loaded.waiting, loaded.rows = loaded.rows[WaitingCommand], {}
    return loaded


def load_fight(
    campaign: Campaign,
    fight: str | None,
    about: Iterable[str | None],
    *,
    guide: bool,
    deleted_too: bool = False,
    at_hand: Loaded | None = None,
) -> Loaded:
    """To a player, an encounter that has not started does not exist."""
    if fight and not re.fullmatch(r"\w{1,32}", fight, re.ASCII):
        raise Http404
    loaded = at_hand or load(campaign, fight, about)
    gone = loaded.status is None or (loaded.status == "deleted" and not deleted_too)
    if fight and (gone or (loaded.unseen and not guide)):
        raise Http404
    return loaded


def normalise(loaded: Loaded) -> Records:
    """Fills in defaults, so that only real differences show as changes."""
    loaded.state.records = records_of(loaded.state.scene())
    return loaded.state.records


def save(write: Write, changes: list[Change], after: Records) -> None:
    kept = sorted((c for c in changes if c.after is not None), key=lambda change: KINDS.index(change.kind))
    gone = sorted((c for c in changes if c.after is None), key=lambda change: -KINDS.index(change.kind))
    for change in kept + gone:
        _stores[change.kind].save(write, change, after.get(change.key))

"""Reads a campaign's rows as the rules' records. Those of higher apps are reached by relations."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from operator import itemgetter
from typing import Any, cast

from django.apps import apps
from django.db import transaction
from django.db.models import FilteredRelation, Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from campaigns.loot import purses
from campaigns.models import Campaign, Membership, WaitingCommand
from campaigns.models.base import by_id
from rules.core.records import Change, Records, State, records_of, records_of_world
from rules.core.scene import STARTED, Computer
from rules.homebrew.designs import BREW
from rules.homebrew.library import BESTIARY, SAVED

UNSEEN = ("prepared", "deleted")  # the statuses of a fight or a place that players know nothing of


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
    fight: str | None = None  # the key of the fight in `state`, or else of the place that is being explored
    players: dict[str, int | None] = field(default_factory=dict)  # hero's key: membership's id
    encounter_ids: dict[str, int] = field(default_factory=dict)  # row ids, by key
    started: list[StartedFight] = field(default_factory=list)  # the newest first
    waiting: list[WaitingCommand] = field(default_factory=list)
    members: list[Membership] | None = None  # if the rules have asked for someone's wishes

    def fight_of(self, figures: Iterable[str | None]) -> str | None:
        return next((fight.key for each in figures for fight in self.started if each in fight.figures), None)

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
        records = self.state.records
        return (records.get(f"fight:{self.fight}") or records.get(f"place:{self.fight}", {})).get("status")

    @property
    def unseen(self) -> bool:
        return self.status in UNSEEN

    def must_show(self, *, guide: bool, deleted_too: bool = False) -> None:
        """To a player, an encounter that has not started does not exist."""
        gone = self.status is None or (self.status == "deleted" and not deleted_too)
        if self.fight and (gone or (self.unseen and not guide)):
            raise Http404


def members_of(campaign: Campaign) -> list[Membership]:
    return by_id(campaign.memberships.select_related("user"))


def combatants() -> QuerySet[Any]:
    return QuerySet(apps.get_model("combat.Combatant"))


def designs(campaign: Campaign, shelf: str) -> QuerySet[Any]:
    relation = {BREW: "homebrew_rules", BESTIARY: "beasts", SAVED: "saved_encounters"}[shelf]
    rows: QuerySet[Any] = getattr(campaign, relation).all()
    return rows


def _shelf(campaign: Campaign, shelf: str) -> Records:
    return {row.key: row.record() for row in by_id(designs(campaign, shelf))}


def _load_party(loaded: Loaded, about: list[str | None]) -> None:
    campaign, records = loaded.campaign, loaded.state.records
    keys = {}
    for hero in by_id(campaign.characters.all()):
        records[f"hero:{hero.key}"] = hero.record()
        loaded.players[hero.key], keys[hero.pk] = hero.player_id, hero.key
        if hero.away and hero.key in about:
            loaded.state.left_behind[hero.key] = purses.left_by(campaign, hero.key)
    held: dict[str, QuerySet[Any]] = {"item": campaign.items.all(), "tag": campaign.tags.all()}
    for kind, things in held.items():
        for row in sorted(things.values(), key=itemgetter("id")):
            columns = {name: row[name] for name in things.model.COLUMNS}
            records[f"{kind}:{row['key']}"] = {"holder": keys.get(row["holder_id"])} | columns


def _load_place(loaded: Loaded, place: Any) -> None:
    if place:
        records = loaded.state.records
        records[f"place:{place.key}"] = place.record()
        residents = by_id(place.residents.all()) if place.lasting or place.key == loaded.fight else ()
        records |= {f"resident:{place.key}/{row.key}": row.record() for row in residents}


def _load_fights(loaded: Loaded, about: list[str | None]) -> None:
    """Every started fight is read, since a hero can be in only one."""
    campaign, records = loaded.campaign, loaded.state.records
    # The campaign is named on both sides so that each can use an index, however many fights are over.
    wanted = Q(campaign=campaign, status__in=STARTED) | Q(campaign=campaign, key=loaded.fight or "")
    rows: QuerySet[Any] = campaign.encounters.model.objects.filter(wanted)
    if loaded.fight:  # its map comes along, and no other
        rows = rows.alias(map=FilteredRelation("place", condition=Q(key=loaded.fight))).select_related("map")
    encounters = {row.pk: row for row in reversed(by_id(rows))}
    figures = by_id(combatants().filter(encounter__in=list(encounters))) if encounters else []
    loaded.encounter_ids = {row.key: pk for pk, row in encounters.items()}
    loaded.started = [
        StartedFight(row.key, row.name, row.status, {each.key for each in figures if each.encounter_id == pk})
        for pk, row in encounters.items()
        if row.status in STARTED
    ]
    loaded.fight = loaded.fight or loaded.fight_of(about)
    if fight := next((row for row in encounters.values() if row.key == loaded.fight), None):
        if place := getattr(fight, "map", None):
            fight.place = place
        records[f"fight:{fight.key}"] = fight.record()
        _load_place(loaded, fight.place)
    elif loaded.fight:
        _load_place(loaded, place := campaign.places.filter(key=loaded.fight).first())
        loaded.state.fought_over = bool(
            place and any(row.place_id == place.pk for row in encounters.values())
        )
    for figure in figures:
        encounter = encounters[figure.encounter_id]
        if encounter.key == loaded.fight:
            records[f"combatant:{encounter.key}/{figure.key}"] = figure.record()
        elif figure.character_id:
            loaded.state.elsewhere[figure.key] = encounter.name


def load(campaign: Campaign, fight: str | None = None, about: Iterable[str | None] = ()) -> Loaded:
    """Under the campaign's lock. With no fight named, it loads the one that the figures `about` are in."""
    if fight and not re.fullmatch(r"\w{1,32}", fight, re.ASCII):
        raise Http404
    state = State(
        campaign.rules, campaign.genre, campaign.foe_hp, campaign.options, records_of_world(campaign.world)
    )
    loaded, about = Loaded(campaign, state, fight or None), list(about)
    _load_party(loaded, about)
    state.computer = cast(Computer, campaign.computer)
    state.unplayed = frozenset(key for key, player in loaded.players.items() if player is None)
    _load_fights(loaded, about)
    state.records |= {f"{BREW}:{key}": record for key, record in _shelf(campaign, BREW).items()}
    state.fetch = partial(_shelf, campaign)  # the library is read only when a rule opens it
    loaded.waiting = by_id(campaign.waiting.all())
    return loaded


def read(campaign: Campaign, fight: str | None = None, about: Iterable[str | None] = ()) -> Loaded:
    """`load` with no lock, unless a write has come between its queries."""
    loaded = load(campaign, fight, about := list(about))
    if Campaign.objects.filter(pk=campaign.pk, revision=campaign.revision).exists():
        return loaded
    with transaction.atomic():
        return load(get_object_or_404(Campaign.objects.select_for_update(), pk=campaign.pk), fight, about)


def normalise(loaded: Loaded) -> Records:
    """Fills in defaults, so that only real differences show as changes."""
    loaded.state.records = records_of(loaded.state.scene())
    return loaded.state.records

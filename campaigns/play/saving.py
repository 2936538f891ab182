"""Writes changed records to their rows."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from django.db.models import QuerySet

from campaigns.models import Campaign
from campaigns.models.base import deleted_since
from campaigns.play import storage
from rules.core.records import Change, Record, Records
from rules.homebrew.designs import BREW
from rules.homebrew.library import SHELVES


@dataclass
class Write:
    campaign: Campaign
    author_id: int | None
    players: dict[str, int | None] = field(default_factory=dict)  # of heroes that a redo brings back
    encounter_ids: dict[str, int] = field(default_factory=dict)  # those already known, by key
    places: dict[str, Any] = field(default_factory=dict)  # their rows, likewise


def _put(rows: QuerySet[Any], change: Change, values: dict[str, Any] | None, **parents: Any) -> None:
    key = change.id.rpartition("/")[2]
    if values is None:
        rows.filter(key=key).delete()
    elif not rows.filter(key=key).update(**values):
        rows.create(key=key, **parents, **values)


def _values(rows: QuerySet[Any], record: Record | None) -> dict[str, Any] | None:
    return None if record is None else rows.model.values_of(record)


def _world(write: Write, change: Change, record: Record | None) -> None:
    world = dict(write.campaign.world)
    taken = dict(world.pop("taken", {}))
    if change.kind == "world":
        world = record or {}
    elif record:
        taken[change.id] = record["count"]
    else:
        taken.pop(change.id, None)
    write.campaign.world = world | ({"taken": taken} if taken else {})
    Campaign.objects.filter(pk=write.campaign.pk).update(world=write.campaign.world)


def _hero(write: Write, change: Change, record: Record | None) -> None:
    characters, members, player = write.campaign.characters.all(), write.campaign.memberships, None
    if change.id in write.players:
        player = members.filter(pk=write.players[change.id] or 0).first()
    elif change.before is None and change.id not in write.campaign.world.get("companions", ()):
        # A hero that a Guide builds is left for a player to claim, and so is one that fills the party.
        player = next((each for each in members.filter(user=write.author_id) if not each.guides), None)
    _put(characters, change, _values(characters, record), campaign=write.campaign, player=player)
    if record and change.before and "away" in change.before:
        hero = characters.get(key=change.id)
        characters.filter(pk=hero.pk).update(deleted=deleted_since(hero.away == "deleted"))
        if change.before["away"] == "waiting" and hero.away:  # else its player could bring it back unseen
            characters.filter(pk=hero.pk).update(player=None)
        # Else it could come back to find itself in two fights that started meanwhile.
        hero.combatants.filter(encounter__round=0).delete()


def _stamp_deletion(rows: QuerySet[Any], change: Change, record: Record | None) -> None:
    if record and "deleted" in (record["status"], (change.before or {}).get("status")):
        rows.filter(key=change.id).update(deleted=deleted_since(record["status"] == "deleted"))


def _fight(write: Write, change: Change, record: Record | None) -> None:
    encounters = write.campaign.encounters.all()
    values = _values(encounters, record)
    if values and record and "place" in (change.after or ()):
        values["place"] = write.campaign.places.only("campaign").filter(key=record["place"]).first()
    _put(encounters, change, values, campaign=write.campaign)
    _stamp_deletion(encounters, change, record)


def _place(write: Write, change: Change, record: Record | None) -> None:
    places = write.campaign.places.all()
    if change.before and change.after and change.after.get("lasting"):  # a save, so that quotas hear of it
        place = places.defer("state").get(key=change.id)
        place.lasting = True
        place.save(update_fields=["lasting"])
    _put(places, change, _values(places, record), campaign=write.campaign)
    _stamp_deletion(places, change, record)


def _resident(write: Write, change: Change, record: Record | None) -> None:
    if (key := change.id.partition("/")[0]) not in write.places:
        write.places[key] = write.campaign.places.only("campaign").get(key=key)
    residents = write.places[key].residents.all()
    _put(residents, change, _values(residents, record), place=write.places[key])


def _thing(write: Write, change: Change, record: Record | None) -> None:
    campaign, values = write.campaign, None
    things: QuerySet[Any] = campaign.items.all() if change.kind == "item" else campaign.tags.all()
    if record is not None:
        holder = record["holder"] and campaign.characters.only("campaign").get(key=record["holder"])
        values = {name: record[name] for name in things.model.COLUMNS} | {"holder": holder or None}
    _put(things, change, values, campaign=campaign)


def _combatant(write: Write, change: Change, record: Record | None) -> None:
    fight, _, key = change.id.partition("/")
    encounter = write.encounter_ids.get(fight) or write.campaign.encounters.get(key=fight).pk
    figures = storage.combatants().filter(encounter=encounter)
    character = write.campaign.characters.filter(key=key).first() if change.before is None else None
    _put(figures, change, _values(figures, record), encounter_id=encounter, character=character)


def _design(write: Write, change: Change, record: Record | None) -> None:
    designs = storage.designs(write.campaign, change.kind)
    _put(designs, change, _values(designs, record), campaign=write.campaign)


# By kind of record, with parents before what refers to them.
KINDS: dict[str, Callable[[Write, Change, Record | None], None]] = {
    "world": _world,
    "taken": _world,
    "hero": _hero,
    "place": _place,
    "resident": _resident,
    "fight": _fight,
    "item": _thing,
    "tag": _thing,
    "combatant": _combatant,
    **dict.fromkeys((BREW, *SHELVES), _design),
}


def save(write: Write, changes: list[Change], after: Records) -> None:
    order = list(KINDS)
    kept = sorted((c for c in changes if c.after is not None), key=lambda change: order.index(change.kind))
    gone = sorted((c for c in changes if c.after is None), key=lambda change: -order.index(change.kind))
    for change in kept + gone:
        KINDS[change.kind](write, change, after.get(change.key))

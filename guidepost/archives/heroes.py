"""One hero as JSON, which is also how it is copied from one campaign to another."""

import base64
import io
import secrets
from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from campaigns import pictures, storage, table
from campaigns.dice import fair_die
from campaigns.models import Campaign
from campaigns.models.base import SCHEMA, new_key
from campaigns.seats import Seat
from campaigns.storage import Write
from guidepost.archives import documents
from rules import loot, records
from rules.careers import MAX_AWAY
from rules.events import Event
from rules.homebrew.designs import BREW, Brew
from rules.pack import MAX_ITEMS
from rules.play import Play, Stop
from rules.records import Record, Records
from rules.refusal import require
from rules.registry import SYSTEMS
from rules.scene import MAX_HEROES, Item, Tag
from rules.table import People, Step

MAX_BYTES = 5_000_000
MAX_SHEET_BYTES = 200_000  # every command reads every sheet


class HeroFile(Struct, kw_only=True, forbid_unknown_fields=True):
    system: str
    schema: int = SCHEMA
    hero: Record
    items: Annotated[list[Item], Meta(max_length=MAX_ITEMS)] = []
    tags: Annotated[list[Tag], Meta(max_length=loot.MAX_TAGS)] = []
    homebrew: Annotated[dict[str, Record], Meta(max_length=Brew.most)] = {}
    portrait: str = ""  # base64


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list):
        for each in value:
            yield from _strings(each)
    elif isinstance(value, str):
        yield value


def _between_fights(campaign: Campaign, key: str) -> Records:
    """As if the hero had left its fight, whose effects would never end, and may name hidden foes."""
    scene = storage.load(campaign, about=[key]).state.scene()
    if key in scene.party:
        leaving = msgspec.convert({"target": key}, campaign.rules.commands["remove"])
        with suppress(Stop):  # what follows for the others may need an answer
            leaving.run(Play(scene, People(fair_die), "export", {}, {}))
    return records.records_of(scene)


def export(campaign: Campaign, key: str) -> bytes:
    stored = _between_fights(campaign, key)
    hero = {"id": key} | stored[f"hero:{key}"]
    del hero["away"]
    name = hero.pop("portrait")
    portrait = (name and pictures.read(campaign.pk, name)) or b""

    def held(kind: str) -> list[Record]:
        found = ((name.partition(":"), record) for name, record in stored.items())
        return [
            {"id": name} | {field: value for field, value in record.items() if field != "holder"}
            for (of, _, name), record in found
            if of == kind and record["holder"] == key
        ]

    items = held("item")
    named = {f"{BREW}:{each}" for each in _strings([hero, items])}
    return documents.encode(
        documents.HERO,
        system=campaign.system,
        schema=SCHEMA,
        hero=hero,
        items=items,
        tags=held("tag"),
        homebrew={
            name.partition(":")[2]: record
            for name, record in stored.items()
            if name in named and name != f"{BREW}:genre"
        },
        portrait=base64.b64encode(portrait).decode(),
    )


def read(data: bytes, name: str = "That file") -> HeroFile:
    require(len(data) <= MAX_BYTES, f"{name} is over {MAX_BYTES // 1_000_000} MB, which no hero is.")
    require(
        not data.startswith(b"PK"), f"{name} is a zip. A whole campaign is imported from “Your campaigns”."
    )
    document = documents.decode(data, documents.HERO, name)
    with documents.about(name):
        file = msgspec.convert(document, HeroFile)
        require(file.schema == SCHEMA, f"it has schema {file.schema}, and this Guidepost reads {SCHEMA}")
        require(file.system in SYSTEMS, f"there is no game called “{file.system[:40]}”")
        size = len(msgspec.json.encode(file.hero))
        require(size <= MAX_SHEET_BYTES, f"its “hero” takes {size:,} bytes, and may take {MAX_SHEET_BYTES:,}")
        kinds = [kind.key() for kind in SYSTEMS[file.system].workshop.brews if not kind.only_id]
        for record in file.homebrew.values():
            require(
                record.get("kind") in kinds, f"a hero has no homebrew of kind “{record.get('kind')!s:.40}”"
            )
        used = set(_strings([file.hero, [item.kind for item in file.items]]))
        file.homebrew = {brew_id: record for brew_id, record in file.homebrew.items() if brew_id in used}
    return file


def _renamed(value: Any, names: dict[str, str]) -> Any:
    if isinstance(value, dict):
        return {names.get(key, key): _renamed(each, names) for key, each in value.items()}
    if isinstance(value, list):
        return [_renamed(each, names) for each in value]
    return names.get(value, value) if isinstance(value, str) else value


def _records(file: HeroFile, key: str, stored: Records, *, guide: bool) -> Records:
    """Under new ids. Homebrew that the campaign already has, to the letter, is not brought twice."""
    names, new = {item.id: new_key() for item in file.items}, {}
    require(len(names) == len(file.items), "two of its items have one id")
    if isinstance(old_key := file.hero.get("id"), str) and old_key:  # which its effects may name
        names[old_key] = key
    own = {
        name.partition(":")[2]: record | {"retired": True}
        for name, record in stored.items()
        if name.startswith(f"{BREW}:")
    }
    for brew_id, record in file.homebrew.items():
        # Retired, so that it works for this hero without being offered to the others.
        record = record | {"retired": True}
        names[brew_id] = next((each for each in own if own[each] == record), new_key())
        if names[brew_id] not in own:
            new[f"{BREW}:{names[brew_id]}"] = record
    require(len(own) + len(new) <= Brew.most, f"a campaign has at most {Brew.most} homebrew rules")
    hero = {
        field: _renamed(value, names) if field not in ("name", "notes") else value
        for field, value in file.hero.items()
    }
    new[f"hero:{key}"] = {field: value for field, value in hero.items() if field not in ("id", "items")} | {
        "away": "" if guide else "waiting",
        "portrait": "",
    }
    for item in file.items:
        new[f"item:{names[item.id]}"] = records.plain(item) | {
            "kind": names.get(item.kind, item.kind),
            "holder": key,
        }
    # Loot is the Guide's to give.
    for tag in file.tags if guide else ():
        require(tag.kind == "major" or not tag.name, "only Major Tags have names")
        new[f"tag:{new_key()}"] = records.plain(tag) | {"holder": key}
    return new


def waits(name: str) -> str:
    return f"{name} waits outside the party until the Guide has seen the sheet and brings them in."


def adopt(seat: Seat, file: HeroFile) -> str:
    """Adds the hero to a campaign, as one step of its history. Returns its key.

    A file can hold levels, gear and homebrew that only the Guide may give. So a player's hero waits,
    unclaimed, for the Guide to bring it in.
    """
    theirs, ours = SYSTEMS[file.system], seat.campaign.rules
    require(theirs is ours, f"That hero is for {theirs.name}, and {seat.campaign} plays {ours.name}.")
    key, portrait = new_key(), None
    if file.portrait:  # before the lock, as it may be slow
        with documents.about("Its portrait"):
            picture = msgspec.convert(file.portrait, bytes)
            portrait = pictures.portrait(io.BytesIO(picture), len(picture))
    with table.locked(seat.campaign) as campaign:
        loaded = storage.load(campaign)
        before = storage.normalise(loaded)
        with documents.about("That hero cannot be used"):
            loaded.state.records = before | _records(file, key, before, guide=seat.is_guide)
            scene = loaded.state.scene()
            ours.validate(scene)
            require(len(scene.heroes) <= MAX_HEROES, f"a campaign holds at most {MAX_HEROES} heroes")
            require(len(scene.tags) <= loot.MAX_TAGS, f"a campaign holds at most {loot.MAX_TAGS} tags")
            require(len(scene.away) <= MAX_AWAY or seat.is_guide, "there are too many former heroes")
            hero = scene.heroes.get(key) or scene.away[key]
            require(
                0 <= hero.level < 100 and all(0 <= item.order < 10**6 for item in hero.items),
                "a number is out of range",
            )
        if portrait:
            hero.portrait = pictures.write(campaign.pk, portrait)
        after = records.records_of(scene)
        events = [Event(kind="hero", text=f"{hero.name} arrives, from another campaign or a file.", who=key)]
        if hero.away:
            events.append(Event(kind="hero", text=waits(hero.name), who=key))
        if file.tags:
            fate = "come too" if seat.is_guide else "stay behind, for the Guide to award"
            events.append(Event(kind="loot", text=f"{hero.name}’s Loot Tags {fate}."))
        step = Step(
            secrets.token_hex(16), None, {"do": "import-hero"}, events, records.changes(before, after)
        )
        storage.save(Write(campaign, seat.membership.user_id, players={key: None}), step.changes, after)
        table.write_entry(campaign, step, seat.membership.user_id, before, after)
        campaign.redo_floor = campaign.revision
    return key

"""One hero as JSON, which is also how it is copied from one campaign to another."""

import base64
import io
import secrets
from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated, Any

import msgspec
from django.core.files.storage import default_storage
from msgspec import Meta, Struct

from campaigns import pictures, storage, table
from campaigns.models.base import SCHEMA, new_key
from campaigns.seats import Seat
from campaigns.storage import Loaded, Write
from guidepost.archives import documents
from rules import loot, records
from rules.events import Event
from rules.homebrew.designs import BREW, Brew
from rules.pack import MAX_ITEMS
from rules.records import Record, Records
from rules.refusal import require
from rules.registry import SYSTEMS
from rules.scene import MAX_HEROES, Item, Tag
from rules.table import Step

MAX_BYTES = 5_000_000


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


def export(loaded: Loaded, key: str) -> bytes:
    stored = storage.normalise(loaded)
    hero = dict(stored[f"hero:{key}"])
    del hero["away"]
    portrait = b""
    if name := hero.pop("portrait"):
        with (
            suppress(FileNotFoundError),
            default_storage.open(pictures.path_of(loaded.campaign.pk, name)) as file,
        ):
            portrait = file.read()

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
        system=loaded.campaign.system,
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
    new[f"hero:{key}"] = {field: value for field, value in hero.items() if field != "items"} | {
        "away": "",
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


def adopt(seat: Seat, file: HeroFile) -> str:
    """Adds the hero to a campaign, as one step of its history. Returns its key."""
    theirs, ours = SYSTEMS[file.system], seat.campaign.rules
    require(theirs is ours, f"That hero is for {theirs.name}, and {seat.campaign} plays {ours.name}.")
    key = new_key()
    with table.locked(seat.campaign) as campaign:
        loaded = storage.load(campaign)
        before = storage.normalise(loaded)
        with documents.about("That hero cannot be used"):
            loaded.state.records = before | _records(file, key, before, guide=seat.is_guide)
            scene = loaded.state.scene()
            ours.validate(scene)
            require(len(scene.heroes) <= MAX_HEROES, f"a campaign holds at most {MAX_HEROES} heroes")
            require(len(scene.tags) <= loot.MAX_TAGS, f"a campaign holds at most {loot.MAX_TAGS} tags")
            hero = scene.heroes[key]
            require(
                0 <= hero.level < 100 and all(0 <= item.order < 10**6 for item in hero.items),
                "a number is out of range",
            )
        if file.portrait:
            with documents.about("Its portrait"):
                picture = msgspec.convert(file.portrait, bytes)
                hero.portrait = pictures.store_portrait(campaign.pk, io.BytesIO(picture), len(picture))
        after = records.records_of(scene)
        events = [Event(kind="hero", text=f"{hero.name} arrives, from another campaign or a file.", who=key)]
        if file.tags:
            fate = "come too" if seat.is_guide else "stay behind, for the Guide to award"
            events.append(Event(kind="loot", text=f"{hero.name}’s Loot Tags {fate}."))
        step = Step(
            secrets.token_hex(16), None, {"do": "import-hero"}, events, records.changes(before, after)
        )
        storage.save(Write(campaign, seat.membership.user_id), step.changes, after)
        table.write_entry(campaign, step, seat.membership.user_id, before, after)
        campaign.redo_floor = campaign.revision
    return key

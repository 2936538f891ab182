"""One hero as JSON, which is also how it is copied from one campaign to another."""

import base64
import io
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from campaigns.members.seats import Seat
from campaigns.models import Campaign
from campaigns.pictures import uploads
from campaigns.play import storage, table
from campaigns.play.dice import fair_die
from campaigns.upgrades import SCHEMA, upgraded
from library.archives.schemas import schema_of
from rules.core import records
from rules.core.genres import OWN_GENRE
from rules.core.pack import MAX_ITEMS
from rules.core.play import Play, Stop
from rules.core.records import Record, Records
from rules.core.refusal import require
from rules.core.scene import Item, Tag
from rules.core.table import People
from rules.heroes import loot
from rules.heroes.adoption import Adopt
from rules.homebrew.designs import BREW, HomebrewRule
from rules.registry import SYSTEMS
from rules.text import documents

MAX_BYTES = 5_000_000
MAX_SHEET_BYTES = 200_000  # every command reads every sheet


class HeroFile(Struct, kw_only=True, forbid_unknown_fields=True):
    system: str
    schema: int = SCHEMA
    hero: Record
    items: Annotated[list[Item], Meta(max_length=MAX_ITEMS)] = []
    tags: Annotated[list[Tag], Meta(max_length=loot.MAX_TAGS)] = []
    homebrew: Annotated[dict[str, Record], Meta(max_length=HomebrewRule.most)] = {}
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
    scene = storage.read(campaign, about=[key]).state.scene()
    if key in scene.party:
        leaving = msgspec.convert({"target": key}, campaign.rules.commands["remove"])
        with suppress(Stop):  # what follows for the others may need an answer
            leaving.run(Play(scene, People(fair_die), "export", {}, {}))
    return records.records_of(scene)


def export(campaign: Campaign, key: str) -> bytes:
    stored = _between_fights(campaign, key)
    hero = {"id": key} | stored[f"hero:{key}"]
    for name in ("away", "place", "spot", "follows"):
        del hero[name]
    name = hero.pop("portrait")
    portrait = (name and uploads.read(campaign.pk, name)) or b""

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
            # A former name may be from when it was a secret.
            name.partition(":")[2]: {key: value for key, value in record.items() if key != "former_names"}
            for name, record in stored.items()
            if name in named and name != f"{BREW}:{OWN_GENRE}"
        },
        portrait=base64.b64encode(portrait).decode(),
    )


def _upgraded(document: documents.Document) -> documents.Document:
    schema, system = schema_of(document), str(document.get("system"))

    def record(kind: str, value: Any) -> Any:
        """What is no record is left for `HeroFile` to refuse."""
        return upgraded(value, kind, system, schema) if isinstance(value, dict) else value

    new = dict(document, schema=SCHEMA)
    for name, kind in (("items", "item"), ("tags", "tag")):
        if isinstance(things := document.get(name), list):
            new[name] = [record(kind, each) for each in things]
    if isinstance(homebrew := document.get("homebrew"), dict):
        new["homebrew"] = {key: record(BREW, each) for key, each in homebrew.items()}
    if "hero" in document:
        new["hero"] = record("hero", document["hero"])
    return new


def read(data: bytes, name: str = "That file") -> HeroFile:
    require(
        len(data) <= MAX_BYTES,
        f"{name} is over {MAX_BYTES // 1_000_000} MB, which no hero is. Pick a hero’s export.",
    )
    require(
        not data.startswith(b"PK"), f"{name} is a zip. A whole campaign is imported from “Your campaigns”."
    )
    document = documents.decode(data, documents.HERO, name)
    with documents.about(name, documents.MEND):
        file = msgspec.convert(_upgraded(document), HeroFile)
        require(file.system in SYSTEMS, f"there is no game called “{file.system[:40]}”")
        size = len(msgspec.json.encode(file.hero))
        require(size <= MAX_SHEET_BYTES, f"its “hero” takes {size:,} bytes, and may take {MAX_SHEET_BYTES:,}")
        used = set(_strings([file.hero, [item.kind for item in file.items]]))
        file.homebrew = {brew_id: record for brew_id, record in file.homebrew.items() if brew_id in used}
    return file


def _stored_portrait(campaign: Campaign, file: HeroFile) -> str:
    if not file.portrait:
        return ""
    with documents.about("Its portrait"):
        picture = msgspec.convert(file.portrait, bytes)
        return uploads.store_portrait(campaign.pk, io.BytesIO(picture), len(picture))


def adopt(seat: Seat, file: HeroFile) -> str:
    """Returns the key of the new hero. A player's waits for the Guide to bring it in."""
    campaign, theirs = seat.campaign, SYSTEMS[file.system]
    ours = campaign.rules
    require(
        theirs is ours,
        f"That hero is for {theirs.name}, and {campaign} plays {ours.name}. Pick a campaign of that game.",
    )
    with ExitStack() as undone:
        if portrait := _stored_portrait(campaign, file):
            undone.enter_context(uploads.dropped_if_refused(campaign.pk, portrait))
        command = Adopt(
            sheet=file.hero,
            items=file.items,
            tags=file.tags,
            homebrew=file.homebrew,
            portrait=portrait,
            waits=not (seat.is_guide or campaign.computer_guides),
        )
        with documents.about("That hero cannot be used"):
            return table.submit(seat, command).created("hero")

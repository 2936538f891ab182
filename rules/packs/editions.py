"""One edition of a pack in a campaign: the records built from it, under the names that they got there."""

import re
from collections.abc import Iterable, Mapping
from typing import Annotated, Any

import msgspec

from rules.core.records import Record, Records
from rules.core.refusal import require
from rules.core.stored import NAME_LENGTH
from rules.homebrew.designs import BREW
from rules.homebrew.library import SHELVES
from rules.packs.building import record_of
from rules.packs.contents import PAGE_KINDS
from rules.places.state import Place
from rules.system import Schema
from rules.text import namesakes
from rules.text.words import between_commas, name_and_number

DESIGNS = (BREW, *SHELVES)
MARK = "pack"  # as in “Goblin (pack)”
_LINK = re.compile(r"(?<=\[\[)[^\[\]|#\\]+")
_ROW_OR_CELL = r'(?:^[-*+•\d.)×x ]*+|[|\t,;] *+)[*_"]*+'
_NAME_ENDS = r'[*_"]* *(?:[:;|\t–—×]|- |\.?$|(?:, ?|\(?x)\d|\(?\d* ?(?:minor|major|tag))'
_HELD = re.compile(r"(?<=\bhas ).+?(?= or |$)")  # in what a talk needs


class _Page(msgspec.Struct):
    title: Annotated[str, msgspec.Meta(pattern=r"\S", max_length=100)]
    kind: Annotated[str, msgspec.Meta(pattern=f"^({'|'.join(PAGE_KINDS)})$")]
    chapter: Annotated[str, msgspec.Meta(max_length=100)]
    text: str
    order: int


def kind_of(key: str) -> str:
    return key.partition(":")[0]


def id_of(key: str) -> str:
    return key.partition(":")[2]


def name_of(record: Record) -> str:
    return str(record.get("title") or record["name"])


def family(key: str, record: Record) -> str:
    """Things of one family are told apart by their names."""
    return f"{kind_of(key)}/{record['kind']}" if kind_of(key) == BREW else kind_of(key)


def foes_in(records: Records, place_id: str) -> Records:
    stem = f"resident:{place_id}/"
    return {key.removeprefix(stem): record for key, record in records.items() if key.startswith(stem)}


def normalised(system: Schema, stored: object) -> Records:
    """With the defaults of fields that have been added since, so that only real differences show."""
    records = {}
    for key, record in msgspec.convert(stored, Records).items():
        require(re.fullmatch(r"\w+:\w{1,32}(/\w{1,32})?", key, re.ASCII), f"“{key[:40]}” is no record’s key")
        if kind_of(key) == "page":
            records[key] = msgspec.structs.asdict(msgspec.convert(record, _Page))
            continue
        designs = {d.shelf: d for d in system.workshop.kinds.values() if d.key() == record.get("kind")}
        kinds: dict[str, type] = {"place": Place, "resident": system.foe_type, **designs}
        require(kind_of(key) in kinds, f"“{key}” is of no kind that a pack holds")
        records[key] = record_of(msgspec.convert(record | {"id": ""}, kinds[kind_of(key)]))
    return records


def new_names(records: Records, taken: Mapping[str, Iterable[str]]) -> dict[str, str]:
    """For those that the campaign has in the same family, by each one's folded name."""
    named = {key: name_of(record) for key, record in records.items() if kind_of(key) != "resident"}
    used = {group: set(map(namesakes.folded, names)) for group, names in taken.items()}
    everything = [*named.values(), *(name for names in used.values() for name in names)]
    renamed: dict[str, str] = {}
    for key, name in named.items():
        if (folded := namesakes.folded(name)) in used.get(family(key, records[key]), ()):
            length = max(NAME_LENGTH, len(name))
            renamed.setdefault(
                folded, namesakes.distinct(name, [*everything, *renamed.values()], MARK, length)
            )
    return renamed


def _in_a_list(text: str, old: str, new: str) -> str:
    """Where it is the whole name in a row or a cell of a shop or a treasure."""
    return re.sub(rf"(?im)({_ROW_OR_CELL}){re.escape(old)}(?={_NAME_ENDS})", lambda at: at[1] + new, text)


def _with_items(value: Any, wares: Mapping[str, str], field: str = "") -> Any:
    """In a place's treasures and talks, at any depth."""
    if isinstance(value, dict):
        return {name: _with_items(each, wares, name) for name, each in value.items()}
    if isinstance(value, list):
        return [_with_items(each, wares, field) for each in value]

    def item(old: str) -> str:
        return wares.get(namesakes.folded(old), old)

    def items(old: str) -> str:
        name, number = name_and_number(old)
        return f"{number} × {item(name)}" if number > 1 and item(name) != name else item(old)

    if field == "items":
        return ", ".join(map(items, between_commas(value)))
    if field in ("needs", "advantage", "sure"):
        return _HELD.sub(lambda found: item(found[0]), value)
    return item(value) if field == "item" else value


def with_names(records: Records, renamed: Mapping[str, str]) -> Records:
    """A link finds things by name, so all of one name change together, and so does what names them."""
    if not renamed:
        return records
    brewed = {namesakes.folded(name_of(r)): name_of(r) for key, r in records.items() if kind_of(key) == BREW}
    wares = {old: new for old, new in renamed.items() if old in brewed}

    def name(old: str, names: Mapping[str, str] = renamed) -> str:
        return names.get(namesakes.folded(old), old)

    def text(old: str) -> str:
        return _LINK.sub(lambda found: name(found[0]), old)

    def changed(key: str, record: Record) -> Record:
        if kind_of(key) == "page":
            words = record["text"]
            for old, new in wares.items() if record["kind"] in ("shop", "treasure") else ():
                words = _in_a_list(words, brewed[old], new)
            return record | {"title": name(record["title"]), "text": text(words)}
        if kind_of(key) == "resident":
            return record
        record = record | {"name": name(record["name"])}
        if kind_of(key) == "place":
            record["notes"] = text(record["notes"])
            record["areas"] = [
                area | {"read_aloud": text(area["read_aloud"]), "notes": text(area["notes"])}
                for area in record["areas"]
            ]
        if kind_of(key) == "place" and wares:
            record |= {part: _with_items(record[part], wares) for part in ("treasures", "talks")}
            record["doors"] = [
                door | {"key": name(door["key"], wares)} if "key" in door else door
                for door in record["doors"]
            ]
        return record

    return {key: changed(key, record) for key, record in records.items()}

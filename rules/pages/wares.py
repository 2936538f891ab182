"""Reads a shop's wares and a treasure's loot."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from msgspec import Struct

from rules.core.play import derived_id
from rules.core.refusal import require, why_not
from rules.core.stored import NAME_LENGTH, NOTE_LENGTH
from rules.pages.lines import Line, blocks, plain
from rules.text.alphabet import fold
from rules.text.words import between_commas, count, listed, name_and_number

MAX_WARES = 200
MAX_PRICE = 99
_TAGS = r"(?:(?:[0-9]{1,6}|an?|one) ?)?(?:minor|major)(?: loot)?(?: tags?)?\b|[0-9]{1,6} (?:loot )?tags?\b"
_PRICE = rf"(?:{_TAGS})(?:(?:,| and| ?\+) ?(?=[0-9]|an? |one )(?:{_TAGS}))?"
_ENDS = r"(?=[*_]*(?:$|[,;)]|\.(?![0-9])|\s+[-–—(x×]|\s+each\b))"
_WARES = [
    re.compile(rf"(.{{1,200}}?){price}(.*)", re.IGNORECASE)
    for price in (
        rf"(?:\s*[:,;(–—][*_\s]*|\s+-\s+[*_]*|\s+(?:for )?[*_]*(?=[0-9]))"
        rf"((?=[0-9]|an? |one )(?:{_PRICE})|(?:{_PRICE}){_ENDS})",
        rf"(?:\s*[:–—]|\s+-\s)[*_\s]*([0-9]{{1,6}}|free){_ENDS}",
    )
]
_STOCK = re.compile(
    r"\(?(?:(?:only )?\b([0-9]{1,6}) (?:in stock|left|available|only)\b|\b(?:stock|qty):? ?([0-9]{1,6})\b"
    r"|^\W*(?:[x×] ?|only |(?=[0-9]+(?:$|[).,])))([0-9]{1,6})\b|\bsold out\b)\)?",
    re.IGNORECASE,
)
_ENDLESS = ("", "-", "–", "—", "∞", "any", "many", "plenty", "unlimited", "n/a")
_COLUMNS = {
    "name": r"items?|wares?|name|goods|what",
    "tags": r"tags?",  # the price, unless another column is
    "price": r"price|cost|minor|major",
    "stock": r"stock|qty|quantity|left|available|count|number",
}
_KIND = r"(?:minor|major)(?: loot)? tags?\b"


class Ware(Struct, frozen=True):
    name: str
    minor: int = 0
    major: int = 0
    stock: int | None = None
    note: str = ""  # Markdown

    @property
    def price(self) -> str:
        tags = ((self.major, "Major Tag"), (self.minor, "Minor Tag"))
        return listed(count(number, noun) for number, noun in tags if number) or "Free"

    def key_in(self, shop: str) -> str:
        """Under which its sales are counted, so they outlast a change of price or of order."""
        return f"{shop}-{derived_id(shop, fold(self.name))[:8]}"


@dataclass(frozen=True)
class Shelf:
    wares: tuple[Ware, ...]
    lines: range  # those of the text that it was read from


class Find(Struct, frozen=True):
    name: str
    number: int = 1
    note: str = ""


class Hoard(Struct, frozen=True):
    minor: int = 0
    majors: tuple[str, ...] = ()  # their names, which may be empty
    items: tuple[Find, ...] = ()


def _name(line: Line, typed: str) -> str:
    name = plain(typed).strip("*_:,. ")
    if not 0 < len(name) <= NAME_LENGTH:
        raise line.refusal(
            f"needs a name of at most {NAME_LENGTH} characters. Put the rest in a note, after it."
        )
    return name


def _tags(words: str, unsaid: str = "minor") -> dict[str, int]:
    tags = {"minor": 0, "major": 0}
    for number, kind in re.findall(r"(?=[0-9m])([0-9]*) ?(minor|major)?", words.lower()):
        tags[kind or unsaid] += int(number or 1) if number or kind else 0
    return tags


def _ware(line: Line, name: str, tags: dict[str, int], stock: int | None, note: str) -> Ware:
    if max(tags.values()) > MAX_PRICE or (stock or 0) > 999:
        raise line.refusal(f"is too much: a price is at most {MAX_PRICE} tags, and a stock 999.")
    if len(plain(note)) > NOTE_LENGTH:
        raise line.refusal(f"has a note of more than {NOTE_LENGTH} characters.")
    return Ware(_name(line, name), tags["minor"], tags["major"], stock, note)


def _listed(line: Line) -> Ware | None:
    text = re.sub(r"^[0-9]+[.)] +", "", line.text)
    if not (match := next(filter(None, (each.fullmatch(text) for each in _WARES)), None)):
        return None
    rest, stock = re.sub(r"^[*_]*(?: each\b)?", "", match[3]), None
    if said := _STOCK.search(rest):
        rest, stock = rest[: said.start()] + rest[said.end() :], int(said[1] or said[2] or said[3] or 0)
    return _ware(line, match[1], _tags(match[2]), stock, rest.lstrip(" ,.;:)-–—").rstrip(" ,;"))


def _columns(line: Line) -> dict[str, int] | None:
    """If the line is a heading."""
    found = {
        column: at
        for column, words in _COLUMNS.items()
        for at, cell in reversed(list(enumerate(line.cells)))
        if re.match(rf"(?:in )?(?:{words})\b", plain(cell), re.IGNORECASE)
    }
    if (tags := found.pop("tags", None)) is not None:
        found.setdefault("price", tags)
    is_heading = (
        "price" in found and not re.search("[0-9]", line.text) and found["price"] != found.get("name")
    )
    return {"name": int(found["price"] == 0)} | found if is_heading else None


def _by_kind(heading: Line, columns: dict[str, int]) -> dict[str, int]:
    """With the price's column under the kind of its bare numbers. Each kind may have a column."""
    said = [re.findall("minor|major", cell.lower()) for cell in heading.cells]
    kinds = {words[0]: at for at, words in enumerate(said) if len(words) == 1}
    if len(kinds) < 2 or columns["price"] not in kinds.values():
        kinds = {"major" if said[columns["price"]] == ["major"] else "minor": columns["price"]}
    return {column: at for column, at in columns.items() if column != "price"} | kinds


def _tabled(line: Line, columns: dict[str, int]) -> Ware:
    cells = {column: "".join(line.cells[at : at + 1]) for column, at in columns.items()}
    stock = plain(cells.get("stock", "")).lower()
    prices = {kind: plain(cells[kind]) for kind in ("minor", "major") if cells.get(kind, "").strip("-–—")}
    if not prices or not all(re.fullmatch(rf"(?i){_PRICE}|[0-9]{{1,6}}|free", e) for e in prices.values()):
        raise line.refusal("needs a price in Loot Tags, such as “2” or “1 Major Tag”.")
    if not (said := _STOCK.fullmatch(stock)) and stock not in _ENDLESS:
        raise line.refusal("needs a number for its stock, or an empty cell if there is no end to it.")
    left = int(said[1] or said[2] or said[3] or 0) if said else None
    note = " · ".join(cell for at, cell in enumerate(line.cells) if cell and at not in columns.values())
    parts = [_tags(price, kind) for kind, price in prices.items()]
    return _ware(line, cells["name"], {kind: sum(e[kind] for e in parts) for kind in parts[0]}, left, note)


def _table_of(lines: list[Line]) -> list[Ware]:
    """With no heading, the columns are the item, its price and its stock."""
    columns, rows = {"name": 0, "minor": 1, "stock": 2}, [e for e in lines if not e.is_rule]
    if rows and (named := _columns(rows[0])):
        heading, *rows = rows
        columns = _by_kind(heading, named)
    elif len(lines) > 1 and lines[1].is_rule:  # a table about something else
        return []
    return [_tabled(line, columns) for line in rows]


def _in_cells(block: list[Line]) -> list[Line]:
    """The text of a CSV file is known by its heading."""
    for mark in () if block[0].cells or block[0].bullet else ",;":
        rows = [
            replace(line, cells=tuple(map(str.strip, next(csv.reader([line.text], delimiter=mark)))))
            for line in block
        ]
        if rows[1:] and rows[0].cells[1:] and len(rows[0].text) <= 60 and _columns(rows[0]):
            return rows
    return block


def _headed(text: str) -> Iterator[list[Line]]:
    """A spreadsheet's empty row parts its rows from their heading, so they get a copy of it."""
    heading = None
    for typed in blocks(text):
        block = _in_cells(typed)
        if _columns(block[0]):
            heading = typed[0]
        elif heading and not block[0].bullet and not any(line.is_rule for line in block[1:2]):
            headed = _in_cells([replace(heading, index=block[0].index, breaks=0), *typed])
            block = block if why_not(_table_of, headed[:2]) or not headed[1].cells else headed
        yield block


def _shelves(block: list[Line]) -> Iterator[Shelf]:
    if tabled := [line for line in block if line.cells]:
        if wares := _table_of(lines := block[block.index(tabled[0]) : block.index(tabled[-1]) + 1]):
            yield Shelf(tuple(wares), range(lines[0].index, lines[-1].last + 1))
        block = [line for line in block if not lines[0].index <= line.index <= lines[-1].index]
    rows = [line for line in block if line.bullet or re.match(r"[0-9]+[.)] ", line.text)]
    if not rows and block and not block[0].is_heading and all(":" in e.text and _listed(e) for e in block):
        rows = block
    read = {line: _listed(line) for line in rows if not line.is_rule}
    if any(read.values()):  # else it is a list of something else
        for line, ware in read.items():
            if ware is None:
                raise line.refusal("has no price. Write it as in “Rope: 1 Minor Tag, 3 in stock”.")
            yield Shelf((ware,), range(line.index, line.last + 1))


def read_shop(text: str) -> list[Shelf]:
    """In the order of the text."""
    found, shelves = list(_headed(text)), list[Shelf]()
    for shelf in sorted((each for block in found for each in _shelves(block)), key=lambda e: e.lines.start):
        if shelves and shelves[-1].lines.stop == shelf.lines.start:
            before = shelves.pop()
            shelf = Shelf(before.wares + shelf.wares, range(before.lines.start, shelf.lines.stop))
        shelves.append(shelf)
    rows = [line for block in found for line in block if (line.bullet or line.cells) and not line.is_rule]
    if rows and not shelves:
        raise rows[0].refusal("has no price. Write “Rope: 1 Minor Tag”, or give a table the heading “Price”.")
    names: set[str] = set()
    for ware in (ware for shelf in shelves for ware in shelf.wares):
        require(
            fold(ware.name) not in names, f"“{ware.name}” is listed twice. Give each ware one row.", "text"
        )
        names.add(fold(ware.name))
    require(len(names) <= MAX_WARES, f"A shop holds at most {MAX_WARES} wares. Split it in two.", "text")
    return shelves


def _find(line: Line, words: str) -> Find:
    name, note = [*re.split(r": | [-–—] ", words, maxsplit=1), ""][:2]
    if re.search(_KIND, name, re.IGNORECASE):
        raise line.refusal("would be an item. Give tags a line of their own, as in “3 Minor Tags”.")
    name, number = name_and_number(name)
    if not 1 <= number <= 20 or len(note) > NOTE_LENGTH:
        raise line.refusal(f"must be 1 to 20 of an item, with a note of at most {NOTE_LENGTH} characters.")
    return Find(_name(line, name), number, note)


def read_treasure(text: str) -> Hoard | None:
    """Each item of its lists. None if it has none yet."""
    minor, majors, items = 0, list[str](), list[Find]()
    for line in (line for block in blocks(text) for line in block if line.bullet and not line.is_rule):
        words = re.sub(rf"(?i)^([0-9]+) ?[x×] (?={_KIND})", r"\1 ", plain(line.text))
        words = re.sub(rf"(?i)^({_KIND}):? \(?(?:[x×] ?)?([0-9]+)\)?\.?$", r"\2 \1", words)
        if re.match(r"[0-9]*d[0-9]", words, re.IGNORECASE):
            raise line.refusal("has dice for its number. Roll them, and write what they gave.")
        if not (match := re.fullmatch(rf"({_PRICE})(?:\.?|(?:[:,] | [-–—] | ?(?=[(“\"]))(.*))", words, re.I)):
            items.append(_find(line, words))
            continue
        tags, name = _tags(match[1]), (match[2] or "").strip('()“”". ')
        minor += tags["minor"]
        if minor > MAX_PRICE or len(majors) + tags["major"] > 20:
            raise line.refusal(f"is too much: a treasure has at most {MAX_PRICE} Minor and 20 Major Tags.")
        names = between_commas(name)
        names = names if len(names) == tags["major"] else (name,) * tags["major"]
        majors += [each and _name(line, each) for each in names]
    return Hoard(minor, tuple(majors), tuple(items)) if minor or majors or items else None

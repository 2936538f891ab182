"""Reads a table as spreadsheets really save it, or as it is pasted from one."""

import codecs
import csv
import io
import json
import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from charset_normalizer import from_bytes

from rules.refusal import Refusal, require
from rules.words import listed

MAX_BYTES = 1_000_000
HEADING_WITHIN = 50  # rows
SEPARATORS = ",;\t|"
# What spreadsheets on Windows, older Macs and DOS save as, the commonest first.
WESTERN = ("cp1252", "mac_roman", "cp850")
ELSEWHERE = ["cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp932", "cp949", "gb18030", "big5"]
NOT_TEXT = {
    b"PK\x03\x04": "a workbook",
    b"\xd0\xcf\x11\xe0": "a workbook",
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text",
}


def _reads_as_words(text: str) -> bool:
    """The wrong Western encoding leaves symbols or capitals inside words, or words of accents alone."""
    for word in re.findall(r"[^\x00-\x40\x5b-\x60\x7b-\x7f\xa0’–—…]+", text):
        if word.isascii():
            continue
        word = re.sub(r"^[‘“«„](.*?)[”»“]?$|[”»]$", r"\1", word)
        if word and not (word.isalpha() and (word.isupper() or not re.search(r".[À-ÞŠŽŒŸ]|[ƒˆªºµ]", word))):
            return False
        if re.search(r"[^\x00-\x7f]{3}", word):
            return False
    return True


def _decoded(data: bytes, encoding: str) -> str | None:
    try:
        return data.decode(encoding)
    except UnicodeError:
        return None


def decode(data: bytes, encoding: str = "") -> tuple[str, str]:
    """The text, and the encoding if that had to be guessed."""
    require(len(data) <= MAX_BYTES, f"That file is larger than {MAX_BYTES:,} bytes.")
    for start, kind in NOT_TEXT.items():
        require(
            not data.startswith(start), f"That is {kind}. Save it as CSV, or copy its cells and paste them."
        )
    try:
        certain = codecs.lookup(encoding or json.detect_encoding(data)).name  # UTF-8, 16 or 32
        if (text := _decoded(data, certain)) is not None:
            return text, ""
    except (LookupError, ValueError):
        raise Refusal(f"There is no text encoding “{encoding}”.") from None
    require(not encoding and certain == "utf-8", f"That file is damaged, or is not in {certain}.")
    # A few accents in a short file are too little for statistics, which then pick an unlikely alphabet.
    for western in WESTERN:
        if (text := _decoded(data, western)) and _reads_as_words(text):
            return text, western
    if (guess := from_bytes(data, cp_isolation=[*WESTERN, *ELSEWHERE]).best()) is None:
        raise Refusal("That file is not text in an encoding that we know. Save it as “CSV UTF-8”.")
    return str(guess), guess.encoding


def _tidy(cell: str) -> str:
    cell = unicodedata.normalize("NFC", re.sub("[\ufeff\u200b\u200e\u200f\u2060\xad]", "", cell)).strip()
    return re.sub(r'^="(.*)"$', r"\1", cell)  # how a spreadsheet is told to keep text as text


def _key(heading: str) -> str:
    return re.sub(r"\(.*?\)|[\W_]", "", unicodedata.normalize("NFKC", heading).casefold())


@dataclass(frozen=True)
class Row:
    number: int
    cells: dict[str, str]  # by column; one that the row stops short of is empty
    overflow: list[str]  # cells beyond the last heading


@dataclass(frozen=True)
class Table:
    rows: list[Row]
    ignored: list[str]
    last: str | None  # the column furthest to the right, if it is a known one


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=separator != "\t"
    )
    number = 0
    try:
        for number, row in enumerate(reader, 1):  # noqa: B007
            yield [_tidy(cell) for cell in row]
    except csv.Error:
        raise Refusal(f"Row {number + 1} has a cell too long to read. Is a quotation mark missing?") from None


def _separators(text: str) -> list[str]:
    """The usual ones, then any other mark near the top."""
    marks = re.findall(r"[^\w\r\n\"]", text[:5000])
    return list(dict.fromkeys([*SEPARATORS, *marks]))[:30]


def _find_heading(text: str, names: Mapping[str, str]) -> tuple[int, str, list[str]]:
    """The row, separator and cells of the line that names the most columns."""
    best: tuple[int, str, list[str]] = (0, ",", [])
    most = 0
    for separator in _separators(text):
        for number, cells in zip(range(1, HEADING_WITHIN + 1), _rows(text[:50_000], separator), strict=False):
            if (known := len({names[key] for key in map(_key, cells) if key in names})) > most:
                most, best = known, (number, separator, cells)
    return best


def _must_close_quotes(text: str, separator: str) -> None:
    """One that is left open swallows every row after it."""
    rows = list(_rows(f"{text}\nend", separator))
    require(rows[-1] == ["end"], f"Row {len(rows)} opens a quotation mark that is never closed.")


def read(text: str, headings: Mapping[str, Collection[str]], optional: Collection[str] = ()) -> Table:
    """`headings` gives each column's other names. Rows above the heading, and empty ones, are passed over."""
    text = text.lstrip("\ufeff").rstrip("\x1a\x00")
    text = re.sub(r'\A"?sep=.?"?[,;\t]*(\r\n|\r|\n)', "", text, flags=re.IGNORECASE)  # shown as no row
    require(text.strip(), "It is empty.")
    require(len(text) <= MAX_BYTES, f"That is longer than {MAX_BYTES:,} characters.")
    require("\x00" not in text, "That is not a text file. Save it as CSV.")
    names = {_key(name): column for column, others in headings.items() for name in (column, *others)}
    start, separator, heading = _find_heading(text, names)
    columns = [names.get(_key(cell)) for cell in heading]
    wanted = listed(f"“{column}”" for column in headings if column not in optional)
    require(len({*columns} - {None}) > 1, f"No row names the columns. Add one with {wanted}.")
    missing = [f"“{column}”" for column in headings if column not in (*columns, *optional)]
    require(not missing, f"The headings in row {start} lack {listed(missing)}.")
    for column in headings:
        require(columns.count(column) < 2, f"The headings in row {start} name “{column}” twice.")
    _must_close_quotes(text, separator)
    width = max(index for index, cell in enumerate(heading, 1) if cell)
    rows = []
    for number, cells in enumerate(_rows(text, separator), 1):
        ruled = all(re.fullmatch(r"[-=:]*|```\w*", cell) for cell in cells)  # empty, or Markdown's
        if number > start and not ruled and [names.get(_key(cell)) for cell in cells] != columns:
            named = {column: cell for column, cell in zip(columns, cells, strict=False) if column}
            rows.append(Row(number, dict.fromkeys(headings, "") | named, [c for c in cells[width:] if c]))
    ignored = [cell for cell, column in zip(heading, columns, strict=True) if cell and not column]
    return Table(rows, ignored, columns[width - 1])


def whole_number(cell: str) -> int | None:
    """Such as "+3", "3.0" or "3,00", with any dash for a minus. "3.000" could be thousands, so is not."""
    text = re.sub("[−–—‐‑]", "-", unicodedata.normalize("NFKC", cell))
    found = re.fullmatch(r"['=]?\s*([+-]?)\s*(\d{1,9})(?:[.,](?!000$)0*)?(?:[eE][+-]?0+)?", text)
    return int(found[1] + found[2]) if found else None

"""Reads a table as spreadsheets really save it, or as it is pasted from one."""

import codecs
import csv
import io
import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from rules.core.refusal import Refusal, require
from rules.text import textfiles
from rules.text.words import listed

MAX_BYTES = 1_000_000
HEADING_WITHIN = 50  # rows
SEPARATORS = ",;\t|"
NOT_TEXT = {
    b"PK\x03\x04": "a workbook",
    b"\xd0\xcf\x11\xe0": "a workbook",
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text",
}


def decode(data: bytes, encoding: str = "") -> tuple[str, str]:
    """The text, and the encoding if that had to be assumed."""
    require(
        len(data) <= MAX_BYTES, f"That file is larger than {MAX_BYTES:,} bytes. Save only the roster’s cells."
    )
    for start, kind in NOT_TEXT.items():
        require(
            not data.startswith(start), f"That is {kind}. Save it as CSV, or copy its cells and paste them."
        )
    try:
        found = textfiles.decode(data, encoding and codecs.lookup(encoding).name)
    except (LookupError, ValueError):
        raise Refusal(f"There is no text encoding “{encoding}”.") from None
    if found is None:
        tried = encoding or "Unicode or Windows-1252"
        raise Refusal(f"That file is not text in {tried}. Name its encoding, or save it as “CSV UTF-8”.")
    text, used = found
    return text, used if used == textfiles.WINDOWS and not encoding else ""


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
class Spreadsheet:
    rows: list[Row]
    ignored: list[str]
    last: str | None  # the column furthest to the right, if it is a known one
    heading_row: int
    missing: list[str]

    def must_have(self, columns: Collection[str]) -> None:
        if lacking := listed(f"“{column}”" for column in self.missing if column in columns):
            raise Refusal(f"The headings in row {self.heading_row} lack {lacking}. Add what is missing.")


def _nicknames_quoted(text: str, separator: str) -> str:
    """In `"Ace" Mirek` the marks are part of the cell. Spreadsheets copy it so, and csv would drop them."""
    mark = re.escape(separator)
    quoted, plain = rf' *"(?:[^"]|"")*+" *(?![^{mark}\r\n])', rf"[^{mark}\r\n]+"
    return re.sub(
        rf'{quoted}| *("[^"\r\n]*"{plain})|{plain}',
        lambda cell: '"{}"'.format(cell[1].replace('"', '""')) if cell[1] else cell[0],
        text,
    )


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


def read(text: str, headings: Mapping[str, Collection[str]], optional: Collection[str] = ()) -> Spreadsheet:
    """`headings` gives each column's other names. Rows above the heading, and empty ones, are passed over."""
    text = text.lstrip("\ufeff").rstrip("\x1a\x00")
    text = re.sub(r'\A"?sep=.?"?[,;\t]*(\r\n|\r|\n)', "", text, flags=re.IGNORECASE)  # shown as no row
    require(text.strip(), "It is empty. Paste the cells, or pick a file.")
    require(len(text) <= MAX_BYTES, f"That is longer than {MAX_BYTES:,} characters.")
    require("\x00" not in text, "That is not a text file, or it is damaged. Save it as CSV.")
    names = {_key(name): column for column, others in headings.items() for name in (column, *others)}
    start, separator, heading = _find_heading(text, names)
    columns = [names.get(_key(cell)) for cell in heading]
    wanted = listed(f"“{column}”" for column in headings if column not in optional)
    require(len({*columns} - {None}) > 1, f"No row names the columns. Add one with {wanted}.")
    missing = [column for column in headings if column not in columns]
    blank = {column: "" for column in headings if column in columns}
    for column in headings:
        require(columns.count(column) < 2, f"The headings in row {start} name “{column}” twice. Remove one.")
    text = _nicknames_quoted(text, separator)
    _must_close_quotes(text, separator)
    width = max(index for index, cell in enumerate(heading, 1) if cell)
    rows = []
    for number, cells in enumerate(_rows(text, separator), 1):
        ruled = all(re.fullmatch(r"[-=:]*|```\w*", cell) for cell in cells)  # empty, or Markdown's
        if number > start and not ruled and [names.get(_key(cell)) for cell in cells] != columns:
            named = {column: cell for column, cell in zip(columns, cells, strict=False) if column}
            rows.append(Row(number, blank | named, [c for c in cells[width:] if c]))
    ignored = [cell for cell, column in zip(heading, columns, strict=True) if cell and not column]
    return Spreadsheet(rows, ignored, columns[width - 1], start, missing)


def whole_number(cell: str) -> int | None:
    """Such as "+3", "3.0" or "3,00", with any dash for a minus. "3.000" could be thousands, so is not."""
    text = re.sub("[−–—‐‑]", "-", unicodedata.normalize("NFKC", cell))
    found = re.fullmatch(r"['=]?\s*([+-]?)\s*(\d{1,9})(?:[.,](?!000$)0*)?(?:[eE][+-]?0+)?", text)
    return int(found[1] + found[2]) if found else None

"""Reads a random table as people paste one: a list, or rows with their numbers."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import groupby

from msgspec import Struct

from rules.core.refusal import Refusal, require
from rules.pages.lines import Line, blocks, plain
from rules.text.words import count, listed

MAX_SIDES = 1000
_USUAL = (4, 6, 8, 10, 12, 20)
_DIE = re.compile(r"(?<![\w+-])([1-9])?d([1-9][0-9]{0,3}|%|00)(?!\w)( ?[-+−] ?[0-9])?", re.IGNORECASE)
_DASH = "[-‐‑‒–—−]"
_AFTER = rf"[*\"]*(?:\s*(?:[:)=,;]|\.(?![0-9])|{_DASH}(?![0-9]+\b))(?:\*+(?!\S))?\s*|\s+{_DASH}\s+|\s+|$)"
# “1 - 3 goblins” is tried as a range first, and then as row 1.
_NUMBERED = [
    re.compile(rf"[*\"]*([0-9]{{1,4}})(?:{between}([0-9]{{1,4}})|(\+))?{_AFTER}(.*)")
    for between in (rf"\s*(?:{_DASH}{{1,2}}|to|\.\.)\s*", _DASH)
]
# In a first cell. A list of such rows would be rolled evenly, whatever their numbers.
_MISNUMBERED = re.compile(r"[0-9]+(?:(?:(?:, ?|/| or )[0-9]+)+|-[A-Z][a-z]{2}) · ")


class Die(Struct, frozen=True):
    count: int
    sides: int  # 66 is two d6, read as tens and units

    def __str__(self) -> str:
        return f"{self.count if self.count > 1 else ''}d{self.sides}"

    @property
    def is_d66(self) -> bool:
        return (self.count, self.sides) == (1, 66)

    @property
    def totals(self) -> list[int]:
        every = range(self.count, self.count * self.sides + 1)
        return [n for n in every if not self.is_d66 or (n > 10 and 1 <= n % 10 <= 6)]


class Row(Struct, frozen=True):
    totals: tuple[int, ...]
    text: str

    @property
    def label(self) -> str:
        return _spans(self.totals)


@dataclass(frozen=True)
class Table:
    die: Die
    rows: tuple[Row, ...]
    lines: range  # those of the text that it was read from

    def row(self, total: int) -> Row | None:
        return next((row for row in self.rows if total in row.totals), None)


@dataclass
class _Typed:
    line: Line
    text: str
    low: str = ""
    high: str = ""
    or_more: bool = False
    last: int = field(init=False)  # the index of its last line

    def __post_init__(self) -> None:
        self.last = self.line.last


def _spans(numbers: Iterable[int]) -> str:
    runs = [[n for _, n in run] for _, run in groupby(enumerate(sorted(numbers)), lambda p: p[1] - p[0])]
    return listed([f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs[:6]])


def _joined(cells: Iterable[str]) -> str:
    return " · ".join(filter(None, cells))


def _unquoted(text: str) -> str:
    """As a spreadsheet saves a cell that holds a comma."""
    text = text.rstrip(",; ")
    return text[1:-1].replace('""', '"') if re.fullmatch(r'"(?:[^"]|"")*"', text) else text


def _numbered(line: Line, pattern: re.Pattern[str], columns: int) -> list[_Typed]:
    """A book may print a table as several `columns`, side by side."""
    if not line.cells:
        if not (match := pattern.fullmatch(line.text)):
            return []
        text = _unquoted(match[4]) if line.text[: match.start(4)].endswith((",", ";")) else match[4]
        return [_Typed(line, text, match[1], match[2] or "", bool(match[3]))]
    found, width = [], 2 if columns > 1 else len(line.cells)
    for at in range(0, len(line.cells), width):
        if (match := pattern.fullmatch(plain(line.cells[at]))) and not match[4]:
            text = _joined(line.cells[at + 1 : at + width])
            found.append(_Typed(line, text, match[1], match[2] or "", bool(match[3])))
    return found


def _rows_with_numbers(found: list[list[Line]], pattern: re.Pattern[str]) -> list[_Typed]:
    rows: list[_Typed] = []
    for block in found:
        columns, begun = max(1, sum(bool(_DIE.fullmatch(cell)) for cell in block[0].cells[::2])), False
        for line in block:
            if numbered := _numbered(line, pattern, columns):
                rows, begun = rows + numbered, True
            elif begun and not line.is_rule:
                if line.cells or (line.bullet and not line.indented):
                    raise line.refusal("has no number, and other rows have. Number them all, or none.")
                rows[-1].text, rows[-1].last = f"{rows[-1].text} {line.text}", line.last
    return rows


def _counts_things(found: list[list[Line]]) -> bool:
    """Is it a list such as “3 wolves”, “A bear” and “2 bandits”, whose numbers are its own words?"""
    lines = [line for block in found for line in block if not line.is_rule]
    bullets = [line for line in lines if line.bullet and not line.indented]
    matches = [(line, match) for line in lines if (match := _NUMBERED[0].fullmatch(line.text))]
    if any(line.cells or match[2] or not re.match(r"[0-9]+ +[^-–—\s]", line.text) for line, match in matches):
        return False
    numbers = [int(match[1]) for _, match in matches]
    if bullets:
        numbered = [line for line, _ in matches if line.bullet]
        return len(numbered) < len(bullets) or numbers != list(range(1, len(numbers) + 1))
    return len(matches) < 2 or (numbers[0] != 1 and 2 * len(matches) <= len(max(found, key=len)))


def _rows_of_a_list(found: list[list[Line]]) -> list[_Typed]:
    rows: list[_Typed] = []
    for block in found:
        begun = False
        for line in (line for line in block if not line.is_rule):
            if line.bullet and not (begun and line.indented):
                rows, begun = [*rows, _Typed(line, line.text)], True
            elif begun:
                rows[-1].text, rows[-1].last = f"{rows[-1].text} {line.text}", line.last
    if rows or len(block := max(found, key=len, default=[])) < 2:
        return rows
    first = plain(block[0].text)
    names_the_die = _DIE.fullmatch(first) or re.match(rf"d{len(block) - 1}\b", first)
    if block[1].is_rule or names_the_die or first.endswith(":"):
        block = block[1:]
    return [_Typed(line, _joined(line.cells) or line.text) for line in block if not line.is_rule]


def _heading(found: list[list[Line]], first: Line) -> tuple[Die | None, int]:
    """The die that is named just above the rows, and the line at which the table begins."""
    above = [line for block in found for line in block if line.index < first.index and not line.is_rule]
    if not above:
        return None, first.index
    line = above[-1]
    words = plain(line.cells[0] if line.cells else line.text).strip("# ")
    named = _DIE.search(words) if len(words) <= 40 and (line.cells or not re.search(r"\.\s", words)) else None
    begins = line.index if line.cells or _DIE.fullmatch(words.strip(":")) else first.index
    if not named or (words.endswith(".") and not words.lower().startswith("roll")):
        return None, begins
    if named[3]:
        raise line.refusal("has a modifier. Number the rows as the dice alone fall.")
    return Die(int(named[1] or 1), 100 if named[2] in ("%", "00") else int(named[2])), begins


def _totals(row: _Typed, die: Die | None) -> list[int]:
    """As on the dice, 0 is 10 and 00 is 100."""
    low, high = int(row.low), int(row.high or row.low) or 10 ** len(row.high or row.low)
    if low == 0:
        return sorted({*range(1, high + 1 if row.high else 0), 10 ** len(row.low)})
    if low > high:
        raise row.line.refusal("counts backwards. Put the lower number first.")
    if row.or_more and die:
        high = max(high, die.totals[-1])
    if high > 10 * MAX_SIDES - 1 or high - low >= MAX_SIDES:
        raise row.line.refusal(f"is beyond a d{MAX_SIDES}.")
    return [n for n in range(low, high + 1) if not (die and die.is_d66) or 1 <= n % 10 <= 6]


def _likely_die(low: int, high: int) -> Die:
    if (low, high) == (11, 66):
        return Die(1, 66)
    several = 1 < low <= 4 and high % low == 0 and high // low in _USUAL
    return Die(low, high // low) if several else Die(1, high)


def _ranged(typed: list[_Typed], die: Die | None) -> tuple[Die, list[Row]]:
    if die is None:
        every = [total for row in typed for total in _totals(row, None)]
        die = _likely_die(min(every), max(every))
    require(die.sides <= MAX_SIDES, f"A table’s die has at most {MAX_SIDES:,} sides.", "text")
    rows, possible = [], set(die.totals)
    owners: dict[int, _Typed] = {}
    for row in typed:
        totals = _totals(row, die)
        if not row.text:
            raise row.line.refusal("has no result. Write “Nothing” if that is what it means.")
        if beyond := set(totals) - possible:
            raise row.line.refusal(f"needs {_spans(beyond)}, which {die} cannot roll.")
        if shared := [total for total in totals if total in owners]:
            other = plain(owners[shared[0]].text)[:40]
            raise row.line.refusal(
                f"overlaps “{other}”: both have {_spans(shared)}. Give each number one row."
            )
        owners |= dict.fromkeys(totals, row)
        rows.append(Row(tuple(totals), row.text))
    gaps = possible - owners.keys()
    require(not gaps, f"The table has a gap: no row has {_spans(gaps)}, which {die} can roll.", "text")
    return die, sorted(rows, key=lambda row: row.totals)


def _even(typed: list[_Typed], die: Die | None) -> tuple[Die, list[Row]]:
    if die is None and len(typed) == 66:  # which a d66 cannot roll
        return Die(1, 132), [Row((2 * n + 1, 2 * n + 2), row.text) for n, row in enumerate(typed)]
    die = die or Die(1, len(typed))
    require(die.sides <= MAX_SIDES, f"A table has at most {MAX_SIDES:,} rows.", "text")
    uneven = f"The heading says {die}, and the list has {count(len(typed), 'row')}."
    require(len(die.totals) == len(typed), f"{uneven} Number the rows, or take the heading out.", "text")
    return die, [Row((total,), row.text) for total, row in zip(die.totals, typed, strict=True)]


def _read(found: list[list[Line]], pattern: re.Pattern[str]) -> Table | None:
    numbered = (
        [] if _counts_things(found) and not _has_numbered_cells(found) else _rows_with_numbers(found, pattern)
    )
    if not (typed := numbered or _rows_of_a_list(found)):
        return None
    if not numbered and all(_MISNUMBERED.match(row.text) for row in typed):
        raise typed[0].line.refusal(
            "needs one number, or a range such as 1-3. A spreadsheet may make that a date."
        )
    named, begins = _heading(found, typed[0].line)
    all_ones = len(typed) > 1 and all((row.low, row.high) == ("1", "") for row in typed)  # Markdown's habit
    die, rows = _ranged(typed, named) if numbered and not all_ones else _even(typed, named)
    own = {index for row in typed for index in range(row.line.index, row.last + 1)}
    for line in (line for block in found for line in block):
        if typed[0].line.index < line.index < typed[-1].last and line.index not in own and not line.is_rule:
            raise line.refusal(
                "stands between two rows. A page holds one table, with words before or after it."
            )
    return Table(die, tuple(rows), range(begins, typed[-1].last + 1))


def _die_first(block: list[Line]) -> list[Line]:
    """The numbers may be in a later column, under the name of their die."""
    heading = next((line.cells for line in block if line.cells), ())
    at = next((at for at, cell in enumerate(heading) if _DIE.fullmatch(plain(cell))), 0)
    return [replace(line, cells=(*line.cells[at:], *line.cells[:at])) for line in block]


def _has_numbered_cells(found: list[list[Line]]) -> bool:
    return any(line.cells and _numbered(line, _NUMBERED[0], 1) for block in found for line in block)


def read_table(text: str) -> Table | None:
    """None if it has no rows yet. Gaps and overlaps are refused."""
    found = [_die_first(block) for block in blocks(text)]
    try:
        return _read(found, _NUMBERED[0])
    except Refusal as refusal:
        try:
            return _read(found, _NUMBERED[1])
        except Refusal:
            raise refusal from None

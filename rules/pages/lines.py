"""A page's text as lines that may be the rows of a list, of a Markdown table or of a spreadsheet."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass

from rules.core.refusal import Refusal, require
from rules.text.links import unlinked

MAX_LINES, MAX_LINE = 2100, 3000
_BULLET = re.compile(r"(?:[-*+–]\s+|[•·▪◦]\s*)(?:\[[ xX]\]\s+)?")
_PIPE = re.compile(r"(?<!\\)\|(?![^\[\]|]*+\]\])")  # not that of a [[link|with other words]]
_RULE = re.compile(r"[-:|+=*_\s]+")
_QUOTED_CELL = re.compile(r'(?<![^\n\t,;])"(?:[^"\t]|"")*+"(?![^\n\t,;])')
_BREAK = "\ufdd4"  # a noncharacter, which no page holds
_INVISIBLE = str.maketrans({"\ufeff": "", "\u200b": "", "\xa0": " ", "\u202f": " "})


@dataclass(frozen=True)
class Line:
    index: int  # among all the lines of the text, from 0
    text: str  # less any bullet
    bullet: bool = False
    indented: bool = False
    cells: tuple[str, ...] = ()
    breaks: int = 0  # inside its cells

    @property
    def last(self) -> int:
        return self.index + self.breaks

    @property
    def is_rule(self) -> bool:
        return bool(_RULE.fullmatch(self.text)) or not self.text.strip(",;")

    @property
    def is_heading(self) -> bool:
        return bool(re.match(r"#{1,6} ", self.text))

    def refusal(self, problem: str) -> Refusal:
        words = plain(" ".join(self.cells) or self.text)
        return Refusal(f"“{words[:40]}{'…' if words[40:] else ''}” {problem}", "text")


def plain(text: str) -> str:
    """Without links and emphasis."""
    text = re.sub(r"(?<![\w*\\])(\*{1,3}|_{1,2}|==|`)(?=\S)(.{1,500}?)(?<=\S)\1(?!\w)", r"\2", unlinked(text))
    return " ".join(re.sub(r"\\(?=[^\w\s])", "", text).split())


def _cells(text: str) -> tuple[str, ...]:
    if "\t" in text:
        cells = next(csv.reader([text], delimiter="\t"))
    else:
        cells = _PIPE.split(text.strip().removeprefix("|"))
        if len(cells) == 1 and not text.lstrip().startswith("|"):
            return ()
    cells = [cell.strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return tuple(cells)


def _rows(text: str) -> list[str]:
    """A spreadsheet quotes a cell that holds a line break, and its row goes on."""

    def joined(cell: re.Match[str]) -> str:
        beside = text[max(0, cell.start() - 1) : cell.start()] + text[cell.end() : cell.end() + 1]
        return cell[0].replace("\n", _BREAK) if beside.strip("\n") else cell[0]

    return _QUOTED_CELL.sub(joined, text).split("\n")


def blocks(text: str) -> Iterator[list[Line]]:
    """The runs of lines between blank ones, with each heading by itself. Quotes and code hold no rows."""
    lines = _rows(text.translate(_INVISIBLE).replace("\r", ""))
    require(text.count("\n") < MAX_LINES, f"A page of this kind has at most {MAX_LINES:,} lines.", "text")
    too_long = f"A line of this kind of page has at most {MAX_LINE:,} characters. Break the longest in two."
    require(max(map(len, lines)) <= MAX_LINE, too_long, "text")
    block: list[Line] = []
    fenced, index = False, 0
    for typed in [*lines, ""]:
        words, breaks = re.sub(f"{_BREAK}+", " ", typed).strip(), typed.count(_BREAK)
        fenced ^= (fence := words.startswith(("```", "~~~")))
        bullet = _BULLET.match(words)
        words = words[bullet.end() :] if bullet else words
        line = Line(index, words, bool(bullet), typed.startswith(("  ", "\t")), _cells(words), breaks)
        index = line.last + 1
        passed_over = not words or fence or fenced or words.startswith((">", "!["))
        if block and (passed_over or line.is_heading or block[-1].is_heading):
            yield block
            block = []
        if not passed_over:
            block.append(line)

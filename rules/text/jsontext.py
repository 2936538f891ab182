"""Reads JSON as editors really save it."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from rules.text import textfiles

MAX_VALUES = 1_500_000  # in what is parsed at once, where each takes up to 100 bytes
MAX_ENTRY_VALUES = 500_000  # in one entry of a long list, which an import goes on to copy
NEARBY = 1000  # characters on each side of a mistake, by which it is explained
_SPACE = re.compile(r"[ \t\r\n]*")
# A backslash, a surrogate pair, or else, in the group, half of one such as "\ud83d".
_ESCAPE = re.compile(r"\\(?:\\|u[dD][89abAB]..\\u[dD][c-fC-F]|(u[dD][89a-fA-F]))")


class Unreadable(Exception):
    """The file is no JSON; the message says where."""


def _no_twins(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise Unreadable(f"the key “{key}” appears twice in one object")
        found[key] = value
    return found


def _number(text: str) -> int | float:
    value = float(text)
    return int(value) if value.is_integer() else value  # some tools write 3 as 3.0


_DECODER = json.JSONDecoder(object_pairs_hook=_no_twins, parse_float=_number)


def text_of(data: bytes) -> str:
    if (found := textfiles.decode(data)) is None or "\0" in found[0]:
        raise Unreadable("it is not text, or is damaged or cut short. Save it as UTF-8")
    if not (text := found[0].rstrip("\x1a")) or text.isspace():
        raise Unreadable("it is empty")
    return text


def _cause(error: json.JSONDecodeError) -> str:
    before = error.doc[max(0, error.pos - NEARBY) : error.pos].rstrip()
    after = error.doc[error.pos : error.pos + NEARBY]
    if after.startswith("```"):
        return "remove the ``` lines around the JSON"
    if after.startswith(("//", "/*", "#")):
        return "JSON has no comments"
    # Newer Pythons point at the comma, older ones at the bracket after it.
    if re.match(r",\s*[]}]", after) or (before.endswith(",") and after.startswith(("]", "}"))):
        return "remove the comma before the closing bracket"
    if after.startswith(("'", "“", "”", "‘", "’")):
        return 'JSON takes straight double quotes (")'
    if not after.strip() or error.msg.startswith("Unterminated"):
        return "it ends too soon, as if cut short"
    if error.msg.startswith("Invalid"):
        return "a text there holds a line break or a lone backslash. Write \\n or \\\\"
    return "a comma, colon, bracket or quotation mark is missing there, or is one too many"


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except json.JSONDecodeError as error:
        raise Unreadable(f"not JSON at line {error.lineno}, column {error.colno}: {_cause(error)}") from error
    except (RecursionError, ValueError) as error:
        raise Unreadable("it is nested too deeply, or holds too long a number") from error


def _must_be_few(text: str, most: int) -> None:
    if sum(map(text.count, ",:[{")) > most:
        raise Unreadable(f"it holds more than {most:,} values in one piece")


def _must_have_whole_characters(text: str, end: int) -> None:
    """It makes no copy, as one emoji in a text makes each of its characters take four bytes."""
    if any(found[1] for found in _ESCAPE.finditer(text, 0, end)):
        raise Unreadable("one of its \\u escapes is only half of a character")


def parse(text: str) -> Any:
    _must_be_few(text, MAX_VALUES)
    with _explained():
        value = _DECODER.decode(text)
    _must_have_whole_characters(text, len(text))
    return value


def read(data: bytes) -> Any:
    return parse(text_of(data))


def _past_spaces(text: str, at: int) -> int:
    return spaces.end() if (spaces := _SPACE.match(text, at)) else at


def _value_at(text: str, start: int) -> tuple[Any, int]:
    """And where it ends. It is sought in ever longer pieces, so that a vast one is refused unbuilt."""
    length = 8192
    while True:
        _must_be_few(piece := text[start : start + length], MAX_ENTRY_VALUES)
        try:
            value, end = _DECODER.raw_decode(piece)
            _must_have_whole_characters(piece, end)
            return value, start + end
        except json.JSONDecodeError as error:
            if len(piece) < length:
                raise json.JSONDecodeError(error.msg, text, start + error.pos) from None
            length *= 2


class LongList:
    """An object with one long list under `key`, whose entries are parsed only as they are asked for."""

    def __init__(self, text: str, key: str) -> None:
        opening = re.search(rf'"{key}"\s*:\s*\[', text)
        self._text, self._start, self._end = text, opening.end() if opening else 0, 0

    def __iter__(self) -> Iterator[Any]:
        text, at = self._text, _past_spaces(self._text, self._start)
        more = self._start and not text.startswith("]", at)
        while more:
            with _explained():
                entry, at = _value_at(text, at)
                at = _past_spaces(text, at)
                if more := not text.startswith("]", at):
                    if not text.startswith(",", at):
                        raise json.JSONDecodeError("Expecting a comma", text, at)
                    at = _past_spaces(text, at + 1)
            yield entry
        self._end = at

    def rest(self) -> Any:
        """The object with that list empty, once its entries have been read. Its lines keep their numbers."""
        lines = self._text.count("\n", self._start, self._end)
        return parse(self._text[: self._start] + "\n" * lines + self._text[self._end :])

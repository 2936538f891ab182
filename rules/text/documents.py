"""What all of our JSON files share: a heading that says what they are, and the errors in reading them."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec

from rules.core.refusal import Refusal, require
from rules.text import jsontext
from rules.text.problems import in_words

VERSION = 1
MAX_DEPTH = 32
CAMPAIGN, HERO, ROWS, PACK = "guidepost-campaign", "guidepost-hero", "guidepost-rows", "guidepost-pack"
_NOUNS = {
    PACK: "a pack’s pack.json",
    CAMPAIGN: "a campaign’s guidepost.json",
    HERO: "a hero’s file",
    ROWS: "one part of a campaign",
}
MEND = "Correct that in the file, or export it again."

Document = dict[str, Any]


def encode(kind: str, **content: Any) -> bytes:
    return msgspec.json.format(msgspec.json.encode({"format": kind, "version": VERSION} | content)) + b"\n"


def _must_be_storable(value: Any) -> None:
    level = [value]
    for _ in range(MAX_DEPTH):
        below: list[Any] = []
        for each in level:
            if isinstance(each, dict):
                below += [*each, *each.values()]
            elif isinstance(each, list):
                below += each
            elif isinstance(each, str):
                require("\0" not in each, "it holds a NUL character")
            elif isinstance(each, int | float):
                require(abs(each) < 2**53, f"it holds the number {each!s:.20}, which is out of range")
        if not (level := below):
            return
    raise Refusal(f"it is nested more than {MAX_DEPTH} deep")


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except (jsontext.Unreadable, Refusal) as error:
        raise Refusal(f"{name} cannot be read: {error}. {MEND}") from error


def parse(data: bytes, name: str) -> Any:
    """A file that has no heading of its own."""
    with _reading(name):
        document = jsontext.read(data)
        _must_be_storable(document)
    return document


def decode(data: bytes, kind: str, name: str) -> Document:
    return _content(parse(data, name), kind, name)


def rows(data: bytes, name: str) -> Iterator[Any]:
    """One at a time, so that a bad one is refused before the rest take any memory."""
    with _reading(name):
        listed = jsontext.LongList(jsontext.text_of(data), "rows")
        for row in listed:
            _must_be_storable(row)
            yield row
        rest = listed.rest()
        _must_be_storable(rest)
    content = _content(rest, ROWS, name)
    require(content == {"rows": []}, f"{name} must hold a list of “rows”, and nothing else. {MEND}")


def _content(document: Any, kind: str, name: str) -> Document:
    found = document.get("format") if isinstance(document, dict) else None
    other = f" It is {_NOUNS[found]}." if isinstance(found, str) and found in _NOUNS else ""
    require(
        found == kind,
        f"{name} is not {_NOUNS[kind]} from Guidepost.{other} Pick one that was exported as such.",
    )
    version = document.get("version")
    require(not isinstance(version, str), f"{name} has its version as text. Numbers take no quotation marks.")
    require(type(version) is int and version >= 1, f"{name} has no version number. {MEND}")
    require(
        version <= VERSION,
        f"{name} is from a newer Guidepost: it has version {version}, and this one reads up to {VERSION}. "
        "Upgrade Guidepost first.",
    )
    return {key: value for key, value in document.items() if key not in ("format", "version")}


@contextmanager
def about(place: str, advice: str = "") -> Iterator[None]:
    """Says where in a file a refusal arose."""
    try:
        yield
    except (Refusal, msgspec.ValidationError) as error:
        cause = error.reason if isinstance(error, Refusal) else in_words(error)
        raise Refusal(f"{place}: {cause.rstrip('.')}. {advice}".strip()) from error

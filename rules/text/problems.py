"""Says what is wrong with a value that does not fit its struct, in a player's words."""

import re
from typing import Any, TypeVar

import msgspec

from rules.core.refusal import Code, Refusal
from rules.text.words import listed

T = TypeVar("T")

_KINDS = {
    "int": "a whole number",
    "float": "a number",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "a group of named values",
    "null": "empty",
    "bytes": "text in base64",
    "datetime": "a date and time",
}
_GIVEN = _KINDS | {"int": "a number", "float": "a number with a fraction"}
# msgspec gives its findings only as text. The first that matches is used.
_FINDINGS = {
    r"Object missing required field `(.*)`": r"lacks “\1”. Add it",
    r"Object contains unknown field `(.{0,60}).*`": r"has an unknown field, “\1”. Correct or remove it",
    r"Invalid (?:enum )?value '?(.{0,60}?)'?": r"cannot be “\1”. Check its spelling",
    r"Expected `\w+` >= (.*)": r"must be at least \1",
    r"Expected `\w+` <= (.*)": r"must be at most \1",
    r"Expected `\w+` > (.*)": r"must be more than \1",
    r"Expected `\w+` < (.*)": r"must be less than \1",
    r"Expected `\w+` of (?:length >= 1|at least length 1\b.*)": "cannot be empty",
    r"Expected `str` of length >= (\d+)": r"must have at least \1 characters",
    r"Expected `str` of length <= (\d+)": r"is too long. Shorten it to \1 characters",
    r"Expected `\w+` of (?:length >=|at least length) (\d+).*": r"must have at least \1 entries",
    r"Expected `\w+` of (?:length <=|at most length) (\d+).*": r"has too many entries. The limit is \1",
    r"Expected `array` of length (\d+(?: to \d+)?).*": r"must have \1 entries",
    r"Expected `str` matching .*": "is empty, or has a character that it cannot have. Type it again",
    r".*(?:RFC3339|timezone).*": "must be a date and time with its zone, such as 2030-01-31T19:00:00Z",
    r"Invalid base64.*": "is damaged or cut short",
    r".*out of range.*": "is too large",
}


def _place(path: str) -> str:
    """`$.items[2].name` is “name” in entry 3 of “items”."""
    steps = re.findall(r"\.([^.\[`]+)|\[(\d+|\.\.\.)\]", path)
    words = [
        f"“{name}” in" if name else f"entry {int(index) + 1} of" if index.isdigit() else "an entry of"
        for name, index in reversed(steps)
    ]
    place = " ".join(words).rpartition(" ")[0] or "it"
    return place[0].upper() + place[1:]


def in_words(error: msgspec.ValidationError) -> str:
    """Whole sentences, such as: “hp” must be a whole number, not text."""
    finding, _, path = str(error).partition(" - at `")
    if kinds := re.fullmatch(r"Expected `([\w| ]+)`(?:, got `(\w+)`)?", finding):
        wanted = listed((_KINDS.get(kind, kind) for kind in kinds[1].split(" | ")), "or")
        given = f", not {_GIVEN[kinds[2]]}" if kinds[2] in _GIVEN else ""
        return f"{_place(path)} must be {wanted}{given}."
    for pattern, words in _FINDINGS.items():
        if found := re.fullmatch(pattern, finding, re.DOTALL):
            return f"{_place(path)} {found.expand(words)}."
    if finding.startswith(("Expected", "Invalid")):
        return f"{_place(path)} cannot have that value."
    own = f"{finding.rstrip('.')}."  # raised by a struct of ours, and worded there
    return f"{_place(path)}: {own}" if path else own


def converted(value: Any, kind: type[T], lead: str = "", code: Code | None = None) -> T:
    """`value` as a `kind`, or else a refusal that says, after `lead`, what is wrong with it."""
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        raise Refusal(lead + in_words(error), code=code) from error

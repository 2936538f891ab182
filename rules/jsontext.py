"""Reads JSON as editors really save it."""

import json
import re
from typing import Any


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


def _text(data: bytes) -> str:
    encoding = json.detect_encoding(data)  # UTF-8, 16 or 32, with or without a mark
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        if encoding != "utf-8":
            raise Unreadable(f"its text is damaged or cut short at byte {error.start}") from error
        return data.decode("cp1252", errors="replace")  # what older Windows editors call ANSI


def _cause(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if after.startswith("```"):
        return "remove the ``` lines around the JSON"
    if after.startswith(("//", "/*", "#")):
        return "JSON has no comments"
    # Newer Pythons point at the comma, older ones at the bracket after it.
    if re.match(r",\s*[]}]", after) or (before.endswith(",") and after.startswith(("]", "}"))):
        return "remove the comma before the closing bracket"
    if after.startswith(("'", "“", "”", "‘", "’")):
        return 'JSON takes straight double quotes (")'
    return error.msg


def read(data: bytes) -> Any:
    text = _text(data).rstrip("\x1a")
    if not text.strip():
        raise Unreadable("it is empty")
    try:
        value = json.loads(text, object_pairs_hook=_no_twins, parse_float=_number)
        json.dumps(value, ensure_ascii=False).encode()  # fails on half a surrogate pair, such as "\ud83d"
    except json.JSONDecodeError as error:
        raise Unreadable(f"not JSON at line {error.lineno}, column {error.colno}: {_cause(error)}") from error
    except UnicodeEncodeError as error:
        raise Unreadable("one of its \\u escapes is only half of a character") from error
    except (RecursionError, ValueError) as error:
        raise Unreadable("it is nested too deeply, or holds too long a number") from error
    return value

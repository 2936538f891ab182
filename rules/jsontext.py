"""Reads JSON as editors really save it."""

import json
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


def read(data: bytes) -> Any:
    try:
        text = data.decode(json.detect_encoding(data))  # UTF-8, 16 or 32, with or without a mark
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")  # what older Windows editors call ANSI
    try:
        return json.loads(text.rstrip("\x1a"), object_pairs_hook=_no_twins, parse_float=_number)
    except json.JSONDecodeError as error:
        raise Unreadable(f"not JSON at line {error.lineno}, column {error.colno}: {error.msg}") from error
    except (RecursionError, ValueError) as error:
        raise Unreadable("it is nested too deeply, or holds too long a number") from error

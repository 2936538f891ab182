"""Tells a map file's format by what it holds, as its name may say anything."""

import re
from pathlib import PurePath
from typing import IO

from rules.core.refusal import Refusal, require
from rules.mapfiles import onepage, uvtt
from rules.mapfiles.contents import MapFile, as_name
from rules.text import jsontext

MAX_MEGABYTES = 60
MAX_BYTES = MAX_MEGABYTES * 1_000_000
SMALLER = "Export it with fewer pixels to a square."


def name_from(file_name: str) -> str:
    """A file called old_mill.dd2vtt is the Old mill."""
    words = as_name(re.sub(r"[_-]+", " ", PurePath(file_name).stem)) or "New place"
    return as_name(words[0].upper() + words[1:])


def _text(file: IO[bytes]) -> str:
    """Its bytes are let go before it is parsed."""
    data = file.read(MAX_BYTES + 1)
    require(
        len(data) <= MAX_BYTES, f"That file is over the limit of {MAX_MEGABYTES} MB. {SMALLER}", code="limit"
    )
    return jsontext.text_of(data)


def _parsed(file: IO[bytes]) -> object:
    try:
        return jsontext.parse(_text(file))
    except jsontext.Unreadable as error:
        raise Refusal(f"That file cannot be read as a map: {error}.", code="invalid") from error


def read(file: IO[bytes], file_name: str) -> MapFile:
    values = _parsed(file)
    if isinstance(values, dict):
        if values.keys() & {"resolution", "line_of_sight", "portals"}:
            return uvtt.read(values, name_from(file_name))
        if "rects" in values:
            return onepage.read(values, name_from(file_name))
    raise Refusal(
        "That is neither a Universal VTT file, which has a “resolution”, nor a One Page Dungeon, which has "
        "“rects”. Export the map in one of those formats.",
        code="invalid",
    )

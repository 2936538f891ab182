"""The one place where a file's bytes become text."""

import json

from charset_normalizer import from_bytes

WINDOWS = "cp1252"


def decode(data: bytes, encoding: str = "") -> tuple[str, str] | None:
    """The text and its encoding: the one given, or else Unicode or Windows-1252. None if it is not that."""
    allowed = [encoding] if encoding else [json.detect_encoding(data).removesuffix("-sig"), WINDOWS]
    # With no sample to judge, the first that fits is taken. A sample misjudges sound UTF-8, such as "€5".
    found = from_bytes(data, cp_isolation=allowed, steps=1, chunk_size=0, preemptive_behaviour=False).best()
    return None if found is None else (str(found), found.encoding)

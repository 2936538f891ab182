"""Web addresses in someone's text."""

import re
from typing import Any

from linkify_it import LinkifyIt  # type: ignore[import-untyped]


class Addresses(LinkifyIt):  # type: ignore[misc]
    def match(self, text: str) -> list[Any]:
        """Most pairs of letters are some country's domain, and “notes.md” or “ran.So” is no address."""
        likely = re.compile(r"www\.|[^/]+\.(com|org|net)\b", re.IGNORECASE)
        found = super().match(text) or ()
        return [each for each in found if each.schema != "//" and (each.schema or likely.match(each.raw))]

"""A line as markup, drawn once for all who may read it. What was typed stays text, but for its links."""

import re
import threading
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from django.urls import reverse

from campaigns.chat.reading import Said
from campaigns.live import fragments
from rules.text import links
from rules.text.addresses import Addresses

_ADDRESSES, _matching = Addresses(), threading.Lock()  # it keeps its place in the text


def _plain(text: str) -> Iterator[tuple[str, str]]:
    at = 0
    with _matching:
        found = _ADDRESSES.match(text) if "." in text or "://" in text else []
    for address in found:
        if re.match("(?i)https?://", address.url):
            yield from ((text[at : address.index], ""), (address.raw, address.url))
            at = address.last_index
    yield text[at:], ""


@lru_cache(2000)
def _pieces(campaign_id: int, key: str, text: str) -> tuple[tuple[str, str], ...]:
    """Words, and where they lead. A page is looked for only at the click, so no link tells of a secret."""
    at, pieces = 0, list[tuple[str, str]]()
    for place, link in enumerate(links.LINK.finditer(text), 1):
        pieces += _plain(text[at : link.start()])
        pieces.append((links.unlinked(link[0]), reverse("chat-link", args=[campaign_id, key, place])))
        at = link.end()
    return (*pieces, *_plain(text[at:]))


def html(campaign_id: int, said: Said, *, screen: bool = False, tools: bool = False) -> str:
    """Without `tools`, a script shows them to those who may use them."""
    pieces = _pieces(campaign_id, said.key, said.text)
    values = {
        "campaign": {"pk": campaign_id},
        "said": said,
        "pieces": pieces,
        "screen": screen,
        "tools": tools,
    }
    return fragments.draw("campaigns/chat/_line.html", values).html


def for_script(campaign_id: int, said: Said, *, screen: bool = False) -> dict[str, Any]:
    """One that is gone has no markup."""
    markup = "" if said.deleted and said.kind != "rolled" else html(campaign_id, said, screen=screen)
    return {"key": said.key, "cursor": said.cursor, "at": said.at, "html": markup}

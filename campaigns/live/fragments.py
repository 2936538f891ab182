"""A live page is a tree of fragments, each a template drawn from values and nothing else.

So equal values need drawing only once, and a page can be sent just the fragments that it lacks.
"""

import hashlib
import re
import secrets
import threading
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import msgspec
from cachetools import LRUCache, cached
from django.conf import settings
from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.template import Context, Engine
from django.utils.functional import cached_property
from django.utils.safestring import SafeString, mark_safe

BLANK = "-"  # a form's token and key, which are no part of any value
GAP = "<!--fragment-->"
INNER = "inner fragments"
KEPT = 50_000_000  # bytes, roughly; enough for 200 fights at once
_KEY = 'name="key" value="'
_OWN_ID = re.compile(r'\s*<[^>]*? id="([^"]+)"[^>]*? data-fragment(?=[ >])')


@dataclass(frozen=True)
class Drawn:
    """One with an id, then `data-fragment`, on its root is pushed alone. Any other goes with its parent."""

    parts: tuple["str | Drawn", ...]
    id: str = ""
    digest: str = ""  # of its own markup, in which those inside it are only named

    @cached_property
    def digests(self) -> tuple[str, ...]:
        """Its own and theirs."""
        inner = (part.digests for part in self.parts if isinstance(part, Drawn))
        return (self.digest, *chain.from_iterable(inner))

    @property
    def html(self) -> str:
        return "".join([part if isinstance(part, str) else part.html for part in self.parts])

    def html_for(self, held: frozenset[str]) -> str:
        """Those inside it that the page has whole are only named, for it to put back."""

        def inner(part: Drawn) -> str:
            return f"<!--held {part.id}-->" if held.issuperset(part.digests) else part.html_for(held)

        return "".join([part if isinstance(part, str) else inner(part) for part in self.parts])

    def lacking_from(self, held: frozenset[str]) -> Iterator["Drawn"]:
        if self.digest not in held:
            yield self
        elif not held.issuperset(self.digests):
            for part in self.parts:
                if isinstance(part, Drawn):
                    yield from part.lacking_from(held)

    def for_page(self, request: HttpRequest) -> SafeString:
        """With its forms ready for a browser that runs no script."""
        html = self.html.replace(f'token" value="{BLANK}"', f'token" value="{get_token(request)}"')
        return mark_safe(re.sub(f"{_KEY}{BLANK}", lambda _: _KEY + secrets.token_hex(16), html))


Slots = Mapping[str, Sequence[Drawn]]


def _key(template: str, values: Mapping[str, Any]) -> bytes:
    """Fails for anything that is not plain values, such as a row or a scene's helper."""
    if settings.DEBUG:  # a template may have been edited
        return secrets.token_bytes()
    return hashlib.sha1(template.encode() + msgspec.msgpack.encode(values), usedforsecurity=False).digest()


def _size(drawn: Drawn) -> int:
    return min(KEPT, 300 + sum(len(part) if isinstance(part, str) else 100 for part in drawn.parts))


@cached(LRUCache(KEPT, _size), _key, threading.Lock())
def draw(template: str, values: Mapping[str, Any]) -> Drawn:
    inner: list[Drawn] = []
    context = Context({**values, INNER: inner, "csrf_token": BLANK}, use_l10n=False)
    first, *rest = Engine.get_default().get_template(template).render(context).split(GAP)
    parts: list[str | Drawn] = []
    for fragment, text in zip(inner, rest, strict=True):
        parts += [fragment, text] if fragment.id else [*fragment.parts, text]
    if (root := _OWN_ID.match(first)) is None:
        return Drawn((first, *parts))
    own = first + "".join(part if isinstance(part, str) else part.id for part in parts)
    digest = hashlib.blake2s(own.encode(), digest_size=6).hexdigest()
    opening = f'{first[: root.end()]}="{digest}"{first[root.end() :]}'
    return Drawn((opening, *parts), root[1], digest)


def compose(template: str, values: Mapping[str, Any], slots: Slots) -> Drawn:
    """Draws round fragments that are already drawn. It knows only their ids, so it outlasts their changes."""
    frame = draw(template, {**values, "slots": {name: [each.id for each in slots[name]] for name in slots}})
    given = {each.id: each for inner in slots.values() for each in inner}
    parts = tuple([part if isinstance(part, str) else given.get(part.id, part) for part in frame.parts])
    return Drawn(parts, frame.id, frame.digest)

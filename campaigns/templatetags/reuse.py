"""Pieces of a page that are drawn once for each value, however many viewers and pushes show them.

A piece's template sees only the values that it is given, so equal values must give equal HTML.
"""

import hashlib
import threading
from collections import OrderedDict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import msgspec
from django import template
from django.conf import settings
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from campaigns.models import Campaign

register = template.Library()

KEPT = 12_000  # about 10 MB, and enough for 200 fights
_drawn: OrderedDict[str, str] = OrderedDict()
_lock = threading.Lock()


@dataclass
class Sent:
    """Put in a push's context as `sent`. Pieces that the last push held then travel as stubs."""

    before: frozenset[str] = frozenset()
    now: set[str] = field(default_factory=set)


def _draw(digest: str, template_name: str, values: dict[str, Any], campaign: Campaign) -> str:
    if (html := _drawn.get(digest)) is None or settings.DEBUG:
        bare = Campaign(pk=campaign.pk, system=campaign.system)
        html = render_to_string(template_name, values | {"digest": digest, "campaign": bare})
        with _lock:
            _drawn[digest] = html
            if len(_drawn) > KEPT:
                _drawn.popitem(last=False)
    return html


@register.simple_tag(takes_context=True)
def pieces(
    context: template.Context, template_name: str, element: str, **listed: Iterable[Any]
) -> SafeString:
    """Draws the template for each value of its one keyword, as in `token=view.foes`.

    The template makes one `element`, with the attribute `data-piece="{{ digest }}"`. A value may have an
    `identity`, which is quicker to compare than the whole of it.
    """
    ((name, values),) = listed.items()
    campaign, common = context["campaign"], {"guide": context["guide"], "fight_key": context["fight_key"]}
    stem = f"{template_name} {campaign.pk} {common}".encode()
    sent, drawn = context.get("sent") or Sent(), []
    for value in values:
        identity = msgspec.json.encode(getattr(value, "identity", value))
        digest = hashlib.blake2s(stem + identity, digest_size=8).hexdigest()
        sent.now.add(digest)
        if digest in sent.before:
            drawn.append(f'<{element} data-stub="{digest}"></{element}>')
        else:
            drawn.append(_draw(digest, template_name, common | {name: value}, campaign))
    return mark_safe("".join(drawn))

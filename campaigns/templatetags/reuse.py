"""Pieces of a page that are drawn once for each value, however many viewers and pushes show them.

A piece's template sees only the values that it is given, so equal values must give equal HTML.
"""

import hashlib
import threading
from collections import OrderedDict
from dataclasses import dataclass, field
from typing import Any

import msgspec
from django import template
from django.conf import settings
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns.models import Campaign

register = template.Library()

KEPT = 4000
_drawn: OrderedDict[str, SafeString] = OrderedDict()
_lock = threading.Lock()


@dataclass
class Sent:
    """Put in a push's context as `sent`. Pieces that the last push held then travel as stubs."""

    before: frozenset[str] = frozenset()
    now: set[str] = field(default_factory=set)


@register.simple_tag(takes_context=True)
def piece(context: template.Context, template_name: str, element: str, **values: Any) -> SafeString:
    """The template draws one `element`, and gives it the attribute `data-piece="{{ digest }}"`."""
    campaign = context["campaign"]
    values |= {"guide": context["guide"], "fight_key": context["fight_key"]}
    encoded = template_name.encode() + msgspec.json.encode([campaign.pk, values])
    digest = hashlib.blake2s(encoded, digest_size=8).hexdigest()
    if sent := context.get("sent"):
        sent.now.add(digest)
        if digest in sent.before:
            return format_html('<{0} data-stub="{1}"></{0}>', element, digest)
    if (html := _drawn.get(digest)) is None or settings.DEBUG:
        html = render_to_string(
            template_name, values | {"digest": digest, "campaign": Campaign(pk=campaign.pk)}
        )
        with _lock:
            _drawn[digest] = html
            if len(_drawn) > KEPT:
                _drawn.popitem(last=False)
    return html

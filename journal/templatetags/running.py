"""Buttons in an area's plain text. They are drawn from its words alone, and resolved when they are tapped."""

import re
from collections.abc import Iterator
from urllib.parse import urlencode

from django import template
from django.template.defaultfilters import linebreaksbr
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from campaigns.templatetags.commands import opens
from journal.syntax import LINK, Mention
from rules.pages import prose
from rules.registry import SYSTEMS

register = template.Library()
_LEFT_ALONE = re.compile(rf"{LINK.pattern}|`[^`\n]*`|(?:https?://|www\.)\S+")
_ROLL = '<button class="run word" formaction="{0}?{1}" aria-label="Roll {2}">{2}</button>'
_CALL = '<a class="run word" {0} aria-label="Call for: {1}">{1}</a>'
_LINK = (
    '<a class="run word" href="{0}?{1}" hx-get="{0}?{1}" hx-target="#dialog-body" hx-swap="innerHTML">{2}</a>'
)


@register.simple_tag(takes_context=True)
def running(context: template.Context, text: str, area: int, *, aloud: bool = False) -> SafeString:
    """For inside a form that posts to `run-words`."""
    campaign = context["campaign"]
    url, referee = reverse("run-words", args=[campaign.pk]), SYSTEMS[campaign.system].referee

    def spans() -> Iterator[tuple[int, int, str]]:
        rest = _LEFT_ALONE.sub(lambda match: "\0" * len(match[0]), text)
        for dice in prose.dice_in(rest):
            query = urlencode({"words": dice.formula, "open": "1" if aloud else ""})
            yield dice.start, dice.end, format_html(_ROLL, url, query, text[dice.start : dice.end])
        for check in prose.checks_in(rest, referee):
            # The form, as it is usually one hero who tries something in a room.
            form = opens(context, "call-check", kind=check.kind, **({"dc": check.dc} if check.dc else {}))
            yield check.start, check.end, format_html(_CALL, form, text[check.start : check.end])
        for match in (each for each in _LEFT_ALONE.finditer(text) if each[1]):
            link, before = Mention.typed(match), text[max(0, match.start() - 8) : match.start()]
            query = urlencode(
                {"name": link.name, "words": before, "site": context["fight_key"], "area": area}
            )
            yield *match.span(), format_html(_LINK, url, query, link.public)

    parts, at = list[str](), 0
    for start, end, html in sorted(spans()):
        if start >= at:
            parts, at = [*parts, linebreaksbr(text[at:start]), html], end
    return mark_safe("".join([*parts, linebreaksbr(text[at:])]))

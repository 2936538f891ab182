from typing import Any

from django import template
from django.utils.safestring import SafeString, mark_safe

from campaigns.live.fragments import GAP, INNER, Drawn, draw
from campaigns.templatetags.widgets import for_system

register = template.Library()


@register.simple_tag(takes_context=True)
def fragment(context: template.Context, path: str, **values: Any) -> SafeString:
    """Draws the game's own template at that path, or else the shared one, from those values alone."""
    values = {key: context.get(key) for key in ("campaign", "guide", "fight_key")} | values
    context[INNER].append(draw(for_system(path, values["campaign"]), values))
    return mark_safe(GAP)


@register.simple_tag(takes_context=True)
def slot(context: template.Context, name: str) -> SafeString:
    """Where `compose` puts the fragments of that name."""
    ids = context["slots"].get(name, ())
    context[INNER].extend(Drawn((), each) for each in ids)
    return mark_safe(GAP * len(ids))


@register.simple_tag(takes_context=True)
def place(context: template.Context, drawn: Drawn | None) -> SafeString:
    """Puts one of a page's outermost fragments in the page."""
    return drawn.for_page(context["request"]) if drawn else SafeString()

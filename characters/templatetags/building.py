"""How the hero builder and the sheet show picks and gear."""

import re

from django import template
from django.forms import BoundField

from campaigns.play.commandforms import CommandForm
from rules.views.faces import TONES, Face, emblem_of

register = template.Library()

# By the last word of the kind of an item, or of homebrew.
_WORDS = {
    "blade": "melee improvised weapon lightsaber",
    "aim": "ranged thrown",
    "shield": "armor armour shield",
    "flask": "salve elixir vial consumable",
    "spark": "explosives powder talent",
    "gem": "legendary",
    "fight": "foe",
    "map": "encounter",
    "post": "genre",
}
ICONS = {word: icon for icon, words in _WORDS.items() for word in words.split()}


@register.filter
def item_icon(kind: str) -> str:
    return ICONS.get(re.split("[- ]", kind.lower())[-1], "pack")


@register.simple_tag(takes_context=True)
def face_for(context: template.Context, calling: str, place: int) -> Face:
    return Face(emblem_of(calling, context["campaign"].genre), colour=f"tone-{place % TONES}")


def _picked(field: BoundField) -> str:
    assert isinstance(field.form, CommandForm)
    value, choices = field.value() or "", field.form.hints[field.name].choices or ()
    return next((each.label for each in choices if value and each.value == value), "" if choices else value)


@register.simple_tag
def picks(*fields: BoundField, otherwise: str = "Nothing") -> str:
    return " · ".join(filter(None, map(_picked, fields))) or otherwise

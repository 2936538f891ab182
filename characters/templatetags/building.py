"""How the hero builder and the sheet show picks and gear."""

from django import template
from django.forms import BoundField

from campaigns.play.commandforms import CommandForm
from rules.views.faces import TONES, Face, emblem_of

register = template.Library()

# By the last word of an item's kind.
ITEM_ICONS = {
    "melee": "blade", "improvised": "blade", "ranged": "aim", "thrown": "aim",
    "armor": "shield", "shield": "shield", "explosives": "spark", "powder": "spark",
    "salve": "flask", "elixir": "flask", "vial": "flask",
}  # fmt: skip


@register.filter
def item_icon(kind: str) -> str:
    return ITEM_ICONS.get(kind.rpartition("-")[2], "pack")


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

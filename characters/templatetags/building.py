"""What the hero builder says of a folded group of fields."""

from django import template
from django.forms import BoundField

from campaigns.play.commandforms import CommandForm

register = template.Library()


def _picked(field: BoundField) -> str:
    assert isinstance(field.form, CommandForm)
    value, choices = field.value() or "", field.form.hints[field.name].choices or ()
    return next((each.label for each in choices if value and each.value == value), "" if choices else value)


@register.simple_tag
def picks(*fields: BoundField, otherwise: str = "Nothing") -> str:
    return " · ".join(filter(None, map(_picked, fields))) or otherwise

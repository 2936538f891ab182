import re

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()


@register.filter
def numbered(name: str) -> SafeString:
    """A name that can be cut short, and still keep its number."""
    stem, *number = re.split(r" (?=(?:\d+|[A-Z])$)", name)
    return format_html(
        '<span class="numbered"><span>{}</span>{}</span>', stem, f" {number[0]}" if number else ""
    )

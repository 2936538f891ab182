"""What a pencil needs: boxes to tick, frames to write in, and ruled lines. All are drawn with borders,
since a browser leaves backgrounds off the page."""

import re

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from rules.core.modifiers import Number
from rules.text import words
from rules.text.reference import Section

register = template.Library()

MOST_BOXES = 120
STEPS = (1, 5, 10, 50, 100)
SPARE_LINES = 36  # enough for a whole page


@register.filter
def figure(value: object, *, signed: bool = False) -> str:
    value = value.total if isinstance(value, Number) else value
    if isinstance(value, int):
        return words.signed(value) if signed else str(value).replace("-", "−")
    return str(value or "")


@register.simple_tag
def stat(label: str, value: object = "", *, signed: bool = False) -> SafeString:
    """A number in a frame. With no value, it is left to be written in."""
    return format_html(
        '<div class="stat"><b>{}</b> <span>{}</span></div>', figure(value, signed=signed), label
    )


def _fives(boxes: list[tuple[str, int]]) -> SafeString:
    rows = [(css, figure(number)) for css, number in boxes]
    fives = (
        (format_html_join(" ", '<i class="{}">{}</i>', rows[start : start + 5]),)
        for start in range(0, len(rows), 5)
    )
    return format_html_join(" ", "<span>{}</span>", fives)


@register.simple_tag
def track(most: Number | int, left: int | None = None, shape: str = "", least: int = 1) -> SafeString:
    """Boxes that count down, so the first unticked one says what is left. A long track counts in steps.

    It runs on to `least`, for a game in which 0 HP is not the end.
    """
    total = most.total if isinstance(most, Number) else most
    step = next((step for step in STEPS if total <= step * MOST_BOXES), -(-total // MOST_BOXES))
    left = total if left is None else left
    floors = range((total - 1) // step * step, -1, -step)
    boxes = [("spent" if left <= floor else "", min(total, floor + step)) for floor in floors]
    if least <= 0:
        boxes.append(("spent" if left < 0 else "", 0))
    below = [("below spent" if left < number else "below", number) for number in range(-1, least - 1, -1)]
    return format_html(
        '<span class="boxes {}" role="img" aria-label="{} of {}">{} {}{}</span>',
        *(f"{shape} long" if total > 99 else shape, left, total, _fives(boxes), _fives(below)),
        format_html("<small>{} to a box</small>", step) if step > 1 else "",
    )


@register.simple_block_tag
def glossary(content: SafeString, reference: list[Section]) -> SafeString:
    """The rules that the content names, since a word on paper cannot be tapped for its meaning."""
    found: dict[str, str] = {}
    for rule in (rule for section in reference for rule in section.rules if rule.origin == "book"):
        if re.search(rf"\b{re.escape(rule.name.removesuffix('s'))}s?\b", content):
            found.setdefault(rule.name, rule.text)
    return format_html_join("", '<p class="aside piece"><b>{}.</b> {}</p>', found.items())


@register.simple_tag
def ruled(number: int = SPARE_LINES) -> SafeString:
    return format_html_join("", '<div class="{}"></div>', [("ruled",)] * number)

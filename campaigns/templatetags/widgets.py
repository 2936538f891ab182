"""The small things that pages repeat many times, where a template include would be slow."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Any

from django import template
from django.template.loader import get_template
from django.templatetags.static import static
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from rules.core.dice import Roll
from rules.core.modifiers import Edge, Number
from rules.core.wording import Line
from rules.ground.grid import Square, square_name, square_text
from rules.text import words
from rules.views.things import PoolView

register = template.Library()
register.filter("signed", words.signed)
register.filter("counted", words.count)
register.filter("square", square_name)


@register.filter
def squares(marked: Iterable[Square]) -> str:
    """As a form's field takes them."""
    return " ".join(map(square_text, marked))


@register.filter
def first_word(text: str) -> str:
    return text.partition(" ")[0]


@register.filter
def numbered(name: str) -> SafeString:
    """A name that can be cut short, and still keep its number."""
    stem, *number = re.split(r" (?=(?:\d+|[A-Z])$)", name)
    return format_html(
        '<span class="numbered"><span>{}</span>{}</span>', stem, f" {number[0]}" if number else ""
    )


@register.filter
def times(number: int) -> range:
    return range(number)


@register.filter
def picked(value: Any, choice: str) -> bool:
    """Is `choice` the field's value, or among its values?"""
    return (
        choice in value if isinstance(value, list | tuple) else str("" if value is None else value) == choice
    )


@cache
def _nearest(name: str, system: str) -> str:
    folder, _, file = name.rpartition("/")
    try:
        get_template(own := f"{folder}/{system}/{file}")
    except template.TemplateDoesNotExist:
        return name
    return own


@register.filter
def for_system(name: str, campaign: Any) -> str:
    """That template from the campaign's system's folder, if it is there; else the shared one."""
    return _nearest(name, campaign.system)


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', static("icons.svg"), name
    )


def _explained(face: Any, css: str, title: str, body: SafeString) -> SafeString:
    return format_html(
        '<button type="button" class="explained {}" aria-haspopup="dialog">{}</button>'
        '<span hidden class="explanation"><strong>{}</strong>{}</span>',
        *(css, face, title, body),
    )


@register.simple_block_tag
def explain(content: SafeString, face: Any, title: str = "", css: str = "term") -> SafeString:
    """A word that opens its meaning in place."""
    return _explained(face, css, title or face, content)


def _parts(number: Number) -> SafeString:
    rows = [
        (part.label, words.signed(part.value) if index else part.value)
        for index, part in enumerate(number.parts)
    ]
    row = '<span class="part"><span>{}</span> <b>{}</b></span>'
    return format_html_join("", row, [*rows, ("Total", number.total)])


@register.simple_tag
def number(value: Number, title: str, *, signed: bool = False) -> SafeString:
    """A number that opens its parts."""
    return _explained(words.signed(value.total) if signed else value.total, "number", title, _parts(value))


@register.simple_tag
def edge(sources: Edge) -> SafeString:
    shown = [("up", "Advantage", sources.advantage), ("down", "Disadvantage", sources.disadvantage)]
    rows = [(css, name, ", ".join(found)) for css, name, found in shown if found]
    cancel = " (they cancel)" if len(rows) == 2 else ""
    return format_html("{}{}", format_html_join(" ", '<span class="edge {}">{}: {}</span>', rows), cancel)


@register.simple_tag
def worded(line: Line) -> SafeString:
    """Its sentence, in which the names stand out."""
    sides = {each.name: "foe" if each.foe else "hero" for each in line.names if each.name}
    if not sides:
        return escape(line.text)
    names = "|".join(map(re.escape, sorted(sides, key=len, reverse=True)))
    *pieces, rest = re.split(rf"(?<!\w)({names})(?!\w)", line.text)
    rows = ((before, sides[name], name) for before, name in zip(pieces[::2], pieces[1::2], strict=True))
    return format_html_join("", '{}<b class="name of-{}">{}</b>', rows) + escape(rest)


@register.simple_tag
def faces(roll: Roll) -> SafeString:
    die = '<span class="die d{}{}" data-face="{}">{}</span>'
    dropped = mark_safe('<span class="sr"> (dropped)</span>')
    rows = (
        (roll.throw.sides, "" if kept else " dropped", face, face if kept else escape(face) + dropped)
        for face, kept in roll.shown
    )
    return format_html_join(" ", die, rows)


@register.simple_tag
def dice(roll: Roll) -> SafeString:
    """Every die and modifier of a roll."""
    throw = roll.throw
    sums = "".join(f" {words.signed(part.value)}\N{NO-BREAK SPACE}{part.label}" for part in throw.bonus.parts)
    total = format_html(" = <b>{}</b>", roll.total) if sums or throw.count > 1 else ""
    against = f" against {throw.against}" if throw.against is not None else ""
    typed = format_html(' <span class="chip">{}</span>', "Typed") if roll.typed else ""
    return format_html(
        '<span class="roll">{}{}{}{} {}{}</span>', faces(roll), sums, total, against, edge(throw.edge), typed
    )


@register.simple_tag
def bar(percent: int, label: Any) -> SafeString:
    level = "low" if percent <= 25 else "mid" if percent <= 50 else "high"
    return format_html(
        '<span class="bar {}"><svg aria-hidden="true"><rect width="{}%" height="100%"/></svg>'
        "<span>{}</span></span>",
        *(level, percent, label),
    )


@register.simple_tag
def pips(pool: PoolView) -> SafeString:
    most = pool.most.total
    marks = "".join('<i class="full"></i>' if n < pool.points else "<i></i>" for n in range(most))
    label = f"{pool.name} {pool.points} of {most}"
    return format_html(
        '<span class="pips {}" role="img" aria-label="{}">{}</span>', pool.key, label, mark_safe(marks)
    )

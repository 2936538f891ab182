"""Forms and links that give commands. Each works as plain HTML too."""

import secrets
from collections.abc import Iterator
from functools import lru_cache
from typing import Any
from urllib.parse import urlencode

import msgspec
from django import template
from django.template.defaulttags import CsrfTokenNode
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

register = template.Library()


@lru_cache(maxsize=4000)
def _command_url(campaign_id: int, name: str) -> str:
    return reverse("command", args=[campaign_id, name])


def _pairs(fields: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for name, value in fields.items():
        if isinstance(value, tuple) and len(value) == 2 and isinstance(value[0], int):
            yield name, f"{value[0]},{value[1]}"
        elif isinstance(value, list | tuple):
            yield from ((name, str(each)) for each in value)
        elif value is not None and value is not False and value != "":
            yield name, str(value)


def _form(context: template.Context, url: str, content: str, css: str, fields: dict[str, Any]) -> SafeString:
    inputs = format_html_join("", '<input type="hidden" name="{}" value="{}">', _pairs(fields))
    return format_html(
        '<form method="post" action="{0}" hx-post="{0}" class="{1}" novalidate>{2}{3}{4}</form>',
        *(url, css, CsrfTokenNode().render(context), inputs, content),
    )


@register.simple_block_tag(takes_context=True)
def command(
    context: template.Context, content: str, name: str, like: Any = None, css: str = "inline", **fields: Any
) -> SafeString:
    """A form that gives a command. `like` is a command whose fields it starts from."""
    given = msgspec.structs.asdict(like) if like else {}
    fields = given | fields | {"fight": context.get("fight_key"), "key": secrets.token_hex(16)}
    return _form(context, _command_url(context["campaign"].pk, name), content, css, fields)


@register.simple_block_tag(takes_context=True)
def post(
    context: template.Context, content: str, route: str, *args: Any, css: str = "inline", **fields: Any
) -> SafeString:
    """A form that posts to another of the campaign's routes."""
    return _form(context, reverse(route, args=[context["campaign"].pk, *args]), content, css, fields)


@register.simple_tag(takes_context=True)
def opens(context: template.Context, name: str, **fields: Any) -> SafeString:
    """The attributes of a link that opens a command's form in the dialog."""
    query = urlencode(list(_pairs(fields | {"fight": context.get("fight_key")})))
    url = _command_url(context["campaign"].pk, name) + f"?{query}" * bool(query)
    return format_html('href="{0}" hx-get="{0}" hx-target="#dialog-body" hx-swap="innerHTML"', url)


@register.simple_tag
def submission_key() -> str:
    return secrets.token_hex(16)

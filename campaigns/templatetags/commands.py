"""Forms and links that give commands. Each works as plain HTML too."""

import secrets
from collections.abc import Iterator
from html import escape
from typing import Any
from urllib.parse import urlencode

import msgspec
from django import template
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe

from campaigns.live.fragments import BLANK

register = template.Library()


def _command_url(campaign_id: int, name: str) -> str:
    return reverse("command", args=[campaign_id, name])


def _in_dialog(url: str) -> SafeString:
    url = escape(url)
    return mark_safe(f'href="{url}" hx-get="{url}" hx-target="#dialog-body" hx-swap="innerHTML"')


def _pairs(fields: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for name, value in fields.items():
        if isinstance(value, tuple) and len(value) == 2 and isinstance(value[0], int):
            yield name, f"{value[0]},{value[1]}"
        elif isinstance(value, list | tuple):
            yield from ((name, str(each)) for each in value)
        elif value is not None and value is not False and value != "":
            yield name, str(value)


def _form(context: template.Context, url: str, content: str, css: str, fields: dict[str, Any]) -> SafeString:
    """A page has dozens, so they are put together without format_html, which is slow."""
    pairs = _pairs({"csrfmiddlewaretoken": str(context.get("csrf_token", ""))} | fields)
    inputs = "".join(f'<input type="hidden" name="{name}" value="{escape(value)}">' for name, value in pairs)
    where = f'action="{escape(url)}" hx-post="{escape(url)}"'
    return mark_safe(f'<form method="post" {where} class="{escape(css)}" novalidate>{inputs}{content}</form>')


@register.simple_block_tag(takes_context=True)
def command(
    context: template.Context, content: str, name: str, like: Any = None, css: str = "inline", **fields: Any
) -> SafeString:
    """A form that gives a command. `like` is a command whose fields it starts from."""
    given = msgspec.structs.asdict(like) if like else {}
    key = BLANK if context.get("csrf_token") == BLANK else submission_key()
    fields = given | fields | {"fight": context.get("fight_key"), "key": key}
    return _form(context, _command_url(context["campaign"].pk, name), content, css, fields)


@register.simple_block_tag(takes_context=True)
def post(
    context: template.Context, content: str, route: str, *args: Any, css: str = "inline", **fields: Any
) -> SafeString:
    """A form that posts to another of the campaign's routes."""
    return _form(context, reverse(route, args=[context["campaign"].pk, *args]), content, css, fields)


@register.simple_tag(takes_context=True)
def opens(context: template.Context, name: str, **fields: Any) -> SafeString:
    """The attributes of a link that opens a command's form in the dialog, unless it is among the `barred`."""
    if name in (context.get("barred") or ()):
        return mark_safe("hidden")
    query = urlencode(list(_pairs(fields | {"fight": context.get("fight_key")})))
    return _in_dialog(f"{_command_url(context['campaign'].pk, name)}?{query}".removesuffix("?"))


@register.simple_tag(takes_context=True)
def dialog(context: template.Context, route: str, *args: Any) -> SafeString:
    """The attributes of a link that opens another of the campaign's routes in the dialog."""
    return _in_dialog(reverse(route, args=[context["campaign"].pk, *args]))


@register.simple_tag
def primer(system: str) -> SafeString:
    """The attributes of a link that opens a game's primer."""
    return _in_dialog(reverse("primer", args=[system]))


@register.simple_tag
def submission_key() -> str:
    return secrets.token_hex(16)

"""Which webhook addresses this server will post to. Nothing here opens a connection, or quotes an address."""

import re
from urllib.parse import SplitResult, parse_qs, urlsplit

from django.conf import settings
from django.views.decorators.debug import sensitive_variables

from rules.core.refusal import Refusal, require

LENGTH = 400
DISCORD = "https://discord.com"

_DISCORDS = re.compile(r"https://((www|ptb|canary)\.)?discord(app)?\.com")
_WEBHOOK = re.compile(r"/api(?:/v[0-9]+)?/webhooks/([0-9]{1,20}/[\w-]+)(?:/slack|/github)?/?", re.ASCII)
_PLAIN_PATH = re.compile(r"(/[\w~-][\w.~-]*)+/?", re.ASCII)
_INVISIBLE = re.compile(r"[\s\u200b-\u200f\u2060\ufeff]")


def origin_of(url: SplitResult) -> str:
    """Whatever else stands before the path, such as a user's name, stays, so that it matches nothing."""
    return f"{url.scheme}://{url.netloc.lower().removesuffix(':443' if url.scheme == 'https' else ':80')}"


@sensitive_variables()
def cleaned(pasted: str) -> str:
    """As it is stored. Discord's own get version 10 of its API, whose waits are in seconds."""
    text = _INVISIBLE.sub("", pasted).strip("<>\"'`“”")
    require(len(text) <= LENGTH - 30, "That is too long for a webhook’s address.")
    try:
        url = urlsplit(text if "://" in text else f"https://{text}")
    except ValueError:
        raise Refusal("That is no web address.") from None
    origin, thread = origin_of(url), parse_qs(url.query).get("thread_id", [""])[0]
    if _DISCORDS.fullmatch(origin):
        if not (webhook := _WEBHOOK.fullmatch(url.path)):
            raise Refusal("That is an address at Discord, but not the whole of a webhook’s.")
        address = f"{DISCORD}/api/v10/webhooks/{webhook[1]}"
    elif origin in settings.WEBHOOK_HOSTS:
        require(_PLAIN_PATH.fullmatch(url.path), "That host is allowed, but this is no webhook there.")
        address = origin + url.path
    else:
        require(not _DISCORDS.fullmatch(origin.replace("http:", "https:")), "Begin it with https://.")
        raise Refusal("That is not at discord.com. This server’s admin can allow other hosts.")
    require(re.fullmatch(r"[0-9]{0,20}", thread), "Its thread_id must be the thread’s number.")
    return f"{address}?thread_id={thread}" if thread else address


@sensitive_variables()
def is_allowed(address: str) -> bool:
    """For a stored one: the setting may have changed, or the row have come from another server's backup."""
    try:
        return cleaned(address) == address
    except Refusal:
        return False

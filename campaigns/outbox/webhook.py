"""One message to one webhook, and what its answer means. No database is touched, and nothing is raised.

What is said of a failure is in our own words: an answer or an exception could quote the address.
"""

import asyncio
import json
import math
import ssl
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from typing import Any

import httpx

from campaigns.outbox import addresses

SECONDS = 10.0  # for the whole exchange
REPLY_BYTES = 65_536
LONGEST_WAIT = 24 * 60 * 60.0
SUPPRESS_EMBEDS = 1 << 2
HEADERS = {"User-Agent": "DiscordBot (Guidepost, 1)", "Accept-Encoding": "identity"}

# By Discord's error codes: what is wrong with the channel, rather than with one message.
_NO_THREAD = "Discord knows no such channel or thread. Paste a new address."
_SHUT_THREAD = "That thread is locked or archived. Open it in Discord, or paste a new address."
UNUSABLE = {
    10003: _NO_THREAD,
    50083: _SHUT_THREAD,
    160005: _SHUT_THREAD,
    220001: "That channel is a forum. Paste the address again, with ?thread_id= and a post’s ID after it.",
}
FILTERED = (200000, 240000)


class Verdict(Enum):
    SENT = auto()
    LIMITED = auto()  # by a rate limit, which is no failure
    FAILED = auto()  # for now
    UNSURE = auto()  # it failed, but may have arrived
    REFUSED = auto()  # this message, and perhaps not the next
    STOPPED = auto()  # nothing will go until the Guide acts


@dataclass(frozen=True)
class Result:
    verdict: Verdict
    failure: str = ""
    wait: float = 0  # seconds, as Discord asks
    everywhere: bool = False  # that wait is for all of its webhooks


@cache
def _trust() -> ssl.SSLContext:
    return httpx.create_ssl_context()


async def _exchange(address: str, message: dict[str, Any]) -> tuple[httpx.Response, bytes]:
    """Asynchronous only for its deadline, as the library's own timeouts start again at every byte."""
    url, body = httpx.URL(address).copy_add_param("wait", "true"), b""
    async with (
        asyncio.timeout(SECONDS),
        httpx.AsyncClient(verify=_trust(), trust_env=False, follow_redirects=False, timeout=None) as client,
        client.stream("POST", url, json=message, headers=HEADERS) as response,
    ):
        async for chunk in response.aiter_raw():
            if len(body := body + chunk) > REPLY_BYTES:
                return response, b""
    return response, body


def _seconds(*given: Any) -> float:
    """The longest of those that are numbers."""
    found = [0.0]
    for each in given:
        with suppress(TypeError, ValueError, OverflowError):
            found.append(float(each))
    return min(max(filter(math.isfinite, found)), LONGEST_WAIT)


def _judge(response: httpx.Response, body: bytes) -> Result:
    status, headers, said = response.status_code, response.headers, {}
    with suppress(TypeError, ValueError, RecursionError):
        said = dict(json.loads(body))
    code = said["code"] if isinstance(said.get("code"), int) else 0
    spent = headers.get("X-RateLimit-Remaining") == "0"
    reset = headers.get("X-RateLimit-Reset-After") if spent else 0
    wait = _seconds(reset, headers.get("Retry-After"), said.get("retry_after"))
    if response.is_success:
        return Result(Verdict.SENT, wait=wait)
    if status == 429 and wait:
        everywhere = said.get("global") is True or headers.get("X-RateLimit-Global") == "true"
        return Result(Verdict.LIMITED, wait=wait, everywhere=everywhere)
    if status >= 500 or status in (408, 429):
        return Result(Verdict.FAILED, f"Discord is in trouble, and answered {status}.", wait)
    if code in UNUSABLE:
        return Result(Verdict.STOPPED, UNUSABLE[code], wait)
    if status in (401, 404, 410):
        return Result(Verdict.STOPPED, "Discord says that this webhook is gone. Paste a new address.", wait)
    if status < 400:
        return Result(
            Verdict.STOPPED, "That address redirects, which is not followed. Paste a new one.", wait
        )
    if status not in (400, 413):
        return Result(Verdict.STOPPED, f"Discord will not take posts there, and answered {status}.", wait)
    why = "Its moderation blocked it" if code in FILTERED else f"It answered {status}, with code {code}"
    return Result(Verdict.REFUSED, f"Discord refused a message. {why[:100]}.", wait)


def send(address: str, text: str, mention: str = "") -> Result:
    if not addresses.is_allowed(address):
        return Result(Verdict.STOPPED, "This server’s admin does not allow that host. Paste a new address.")
    pings = {"parse": [], "users": [mention]} if mention else {"parse": []}
    message = {"content": text, "allowed_mentions": pings, "flags": SUPPRESS_EMBEDS}
    try:
        return _judge(*asyncio.run(_exchange(address, message)))
    except httpx.ConnectError:
        return Result(Verdict.FAILED, "This server could not connect to Discord.")
    except TimeoutError:
        return Result(Verdict.UNSURE, f"Discord did not answer within {SECONDS:g} seconds.")
    except Exception as error:
        return Result(Verdict.UNSURE, f"The connection to Discord broke ({type(error).__name__}).")

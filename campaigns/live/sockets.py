"""A page's WebSocket. The page says only what it shows: commands go by POST."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from importlib import import_module
from itertools import chain
from typing import Any
from urllib.parse import urlsplit

import msgspec
from asgiref.sync import sync_to_async
from django.conf import settings
from django.contrib import auth
from django.db import connections
from django.http import HttpRequest
from django.http.cookie import parse_cookie
from django.http.request import split_domain_port, validate_host
from django.urls import Resolver404, resolve

from campaigns.live import pushes, rooms
from campaigns.live.rooms import Drawing, Watch, Watcher
from campaigns.members.seats import posing_key
from campaigns.models import Campaign, Membership
from campaigns.transactions import OUTAGE

Message = dict[str, Any]
Rights = dict[str, Any]
Send = Callable[[Message], Awaitable[None]]
Receive = Callable[[], Awaitable[Message]]

MEMBER_PATH = re.compile(r"/live/campaigns/(\d{1,18})/")
SCREEN_PATH = re.compile(r"/live/screen/([\w-]{1,32})/")
HEARTBEAT_SECONDS = 15
SEND_SECONDS = 10  # a page that reads nothing for so long is dropped, with all that waits for it


def _headers(scope: Message) -> dict[str, str]:
    return {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}


def _same_origin(headers: dict[str, str]) -> bool:
    """Browsers send cookies with a socket from any site, so the Origin is all that tells ours apart."""
    host, origin = headers.get("host", "").lower(), headers.get("origin", "").lower()
    if not (origin and validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)):
        return False
    plain = not settings.PUBLIC_URL.startswith("https://") and origin == f"http://{host}"
    return plain or origin in (settings.PUBLIC_URL, f"https://{host}")


def admit(scope: Message) -> Rights | None:
    if screen := SCREEN_PATH.fullmatch(scope["path"]):
        if (campaign := Campaign.objects.filter(screen_token=screen[1]).first()) is None:
            return None
        return {"campaign_id": campaign.pk, "member_id": None, "screen_token": screen[1]}
    if not (match := MEMBER_PATH.fullmatch(scope["path"])):
        return None
    request = HttpRequest()
    session_key = parse_cookie(_headers(scope).get("cookie", "")).get(settings.SESSION_COOKIE_NAME)
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(session_key)
    user = auth.get_user(request)
    members = Membership.objects.filter(campaign_id=int(match[1]), campaign__deleted=None)
    member = members.select_related("campaign").filter(user_id=user.pk or 0).first()
    if member is None:
        return None
    return {
        "campaign_id": member.campaign_id,
        "member_id": member.pk,
        "password": getattr(user, "password", ""),
        "guides": member.guides,
        "posing_as": request.session.get(posing_key(member.campaign_id)),
        "session": session_key,
    }


@sync_to_async
def _ask(query: Callable[[Any], Any], subject: Any) -> Any:
    """None while the database is away: the page then polls, and its socket tries again later."""
    try:
        return query(subject)
    except OUTAGE:
        return None
    finally:
        connections.close_all()


def _may_watch(watcher: Watcher, address: str) -> bool:
    try:
        named = resolve(urlsplit(address).path).kwargs
    except (Resolver404, ValueError):
        return False
    if watcher.member_id is None:
        return named == {"token": watcher.screen_token} and address.startswith("/screen/")
    return named.get("campaign_id") == watcher.campaign_id


def message_of(drawing: Drawing) -> Message:
    """The fragments that the page lacks. From now on it is taken to hold them."""
    watch = drawing.watch
    message: Message = {"serial": watch.serial, "revision": drawing.revision, "edits": drawing.edits}
    if drawing.fragments is not None:
        held = frozenset(watch.held)
        lacking = (each for drawn in drawing.fragments for each in drawn.lacking_from(held))
        message["fragments"] = {each.id: each.html_for(held) for each in lacking}
        watch.held = tuple(chain.from_iterable(drawn.digests for drawn in drawing.fragments))
    return message


async def _speak(watcher: Watcher, send: Send) -> None:
    news: Message = {}
    while "ended" not in news:
        with suppress(TimeoutError):  # an empty message lets the page tell a quiet table from a dead line
            await asyncio.wait_for(watcher.woken.wait(), HEARTBEAT_SECONDS)
        watcher.woken.clear()
        news, watcher.news = watcher.news, {}
        if (drawing := news.pop("drawing", None)) and "ended" not in news:
            news |= message_of(drawing)
        if watcher.events and "ended" not in news:
            news["events"] = list(watcher.events)
            watcher.events.clear()
        async with asyncio.timeout(SEND_SECONDS):
            await send({"type": "websocket.send", "text": msgspec.json.encode(news).decode()})
    await asyncio.wait_for(send({"type": "websocket.close"}), SEND_SECONDS)


async def _listen(watcher: Watcher, receive: Receive) -> None:
    while (message := await receive())["type"] != "websocket.disconnect":
        try:
            watch = msgspec.json.decode(message.get("text") or "", type=Watch)
        except msgspec.DecodeError:
            watch = None
        if watch is None or not _may_watch(watcher, watch.address):
            rooms.end([watcher])
            continue
        watcher.watch, room = watch, rooms.of(watcher.campaign_id)
        if room and not 0 < room.revision <= watch.revision:  # a new room has yet to read the revision
            await _ask(pushes.push, watcher.campaign_id)


async def serve(
    scope: Message, receive: Receive, send: Send, admit: Callable[[Message], Rights | None]
) -> None:
    await receive()
    rights = await _ask(admit, scope) if _same_origin(_headers(scope)) else None
    if rights is None:
        await send({"type": "websocket.close", "code": 4403})
        return
    watcher = Watcher(**rights)
    await send({"type": "websocket.accept"})
    rooms.join(watcher)
    tasks = [asyncio.create_task(_speak(watcher, send)), asyncio.create_task(_listen(watcher, receive))]
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        rooms.leave(watcher)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

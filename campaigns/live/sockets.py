"""A page's WebSocket. It only listens: commands go by POST."""

import asyncio
import json
import re
from collections.abc import Awaitable, Callable
from importlib import import_module
from typing import Any
from urllib.parse import parse_qs

from asgiref.sync import sync_to_async
from django.conf import settings
from django.contrib import auth
from django.db import InterfaceError, OperationalError, connections
from django.http import HttpRequest
from django.http.cookie import parse_cookie
from django.http.request import split_domain_port, validate_host

from campaigns.live import rooms
from campaigns.members.seats import posing_key
from campaigns.models import Campaign, Membership

Message = dict[str, Any]
Rights = dict[str, Any]
Send = Callable[[Message], Awaitable[None]]
Receive = Callable[[], Awaitable[Message]]

MEMBER_PATH = re.compile(r"/live/campaigns/(\d{1,18})/")
SCREEN_PATH = re.compile(r"/live/screen/([\w-]{1,32})/")
HEARTBEAT_SECONDS = 15
MAX_BACKLOG = 50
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
        return {
            "campaign_id": campaign.pk,
            "revision": campaign.revision,
            "member_id": None,
            "screen_token": screen[1],
        }
    if not (match := MEMBER_PATH.fullmatch(scope["path"])):
        return None
    request = HttpRequest()
    session_key = parse_cookie(_headers(scope).get("cookie", "")).get(settings.SESSION_COOKIE_NAME)
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(session_key)
    user = auth.get_user(request)
    member = (
        Membership.objects.select_related("campaign")
        .filter(campaign_id=int(match[1]), campaign__deleted=None, user_id=user.pk or 0)
        .first()
    )
    if member is None:
        return None
    return {
        "campaign_id": member.campaign_id,
        "revision": member.campaign.revision,
        "member_id": member.pk,
        "password": getattr(user, "password", ""),
        "role_guides": member.guides,
        "guide": member.guides and posing_key(member.campaign_id) not in request.session,
        "session": session_key,
    }


def _revision(campaign_id: int) -> int | None:
    return Campaign.objects.filter(pk=campaign_id).values_list("revision", flat=True).first()


@sync_to_async
def _ask(query: Callable[[Any], Any], subject: Any) -> Any:
    """None while the database is away: the page then polls, and its socket tries again later."""
    try:
        return query(subject)
    except (OperationalError, InterfaceError):
        return None
    finally:
        connections.close_all()


async def _forward(viewer: rooms.Viewer, send: Send) -> None:
    while viewer.outbox.qsize() < MAX_BACKLOG:  # a page that far behind does better to reconnect
        try:
            async with asyncio.timeout(HEARTBEAT_SECONDS):
                message = await viewer.outbox.get()
        except TimeoutError:
            message = "{}"  # lets the page tell a quiet table from a dead line
        await asyncio.wait_for(send({"type": "websocket.send", "text": message}), SEND_SECONDS)
        if message == rooms.ENDED:
            break
    await asyncio.wait_for(send({"type": "websocket.close"}), SEND_SECONDS)


async def _until_closed(receive: Receive) -> None:
    while (await receive())["type"] != "websocket.disconnect":
        pass


async def serve(
    scope: Message, receive: Receive, send: Send, admit: Callable[[Message], Rights | None]
) -> None:
    await receive()
    rights = await _ask(admit, scope) if _same_origin(_headers(scope)) else None
    if rights is None:
        await send({"type": "websocket.close", "code": 4403})
        return
    fight = parse_qs(scope["query_string"].decode("latin-1")).get("fight", [""])[0]
    viewer = rooms.Viewer(**rights, fight=fight if re.fullmatch(r"\w{1,32}", fight, re.ASCII) else "")
    await send({"type": "websocket.accept"})
    rooms.join(viewer)
    tasks = [asyncio.create_task(_forward(viewer, send)), asyncio.create_task(_until_closed(receive))]
    try:
        # Read after joining, so that no change can fall between this and the pushes.
        viewer.outbox.put_nowait(json.dumps({"revision": await _ask(_revision, viewer.campaign_id)}))
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        rooms.leave(viewer)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

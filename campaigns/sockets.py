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
from django.db import connections
from django.http import HttpRequest
from django.http.cookie import parse_cookie
from django.http.request import split_domain_port, validate_host

from campaigns import live
from campaigns.models import Campaign, Membership
from campaigns.seats import posing_key

Message = dict[str, Any]
Send = Callable[[Message], Awaitable[None]]
Receive = Callable[[], Awaitable[Message]]

MEMBER_PATH = re.compile(r"/live/campaigns/(\d{1,18})/")
SCREEN_PATH = re.compile(r"/live/screen/([\w-]{1,32})/")
HEARTBEAT_SECONDS = 15
MAX_BACKLOG = 50


def _same_origin(headers: dict[str, str]) -> bool:
    """Browsers send cookies with a socket from any site, so the Origin is all that tells ours apart."""
    host = headers.get("host", "")
    known = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
    return known and headers.get("origin", "").lower() in (
        f"http://{host}".lower(),
        f"https://{host}".lower(),
    )


def _admit(path: str, cookies: str) -> dict[str, Any] | None:
    try:
        if screen := SCREEN_PATH.fullmatch(path):
            campaign = Campaign.objects.filter(screen_token=screen[1]).first()
            return (
                {"campaign_id": campaign.pk, "member_id": None, "screen_token": screen[1]}
                if campaign
                else None
            )
        if not (match := MEMBER_PATH.fullmatch(path)):
            return None
        request = HttpRequest()
        session_key = parse_cookie(cookies).get(settings.SESSION_COOKIE_NAME)
        request.session = import_module(settings.SESSION_ENGINE).SessionStore(session_key)
        member = Membership.objects.filter(
            campaign_id=int(match[1]), user_id=auth.get_user(request).pk or 0
        ).first()
        if member is None:
            return None
        return {
            "campaign_id": member.campaign_id,
            "member_id": member.pk,
            "user_id": member.user_id,
            "role_guides": member.guides,
            "guide": member.guides and posing_key(member.campaign_id) not in request.session,
            "session": session_key,
        }
    finally:
        connections.close_all()


def _revision(campaign_id: int) -> int | None:
    try:
        return Campaign.objects.filter(pk=campaign_id).values_list("revision", flat=True).first()
    finally:
        connections.close_all()


async def _forward(viewer: live.Viewer, send: Send) -> None:
    while viewer.outbox.qsize() < MAX_BACKLOG:  # a page that far behind does better to reconnect
        try:
            async with asyncio.timeout(HEARTBEAT_SECONDS):
                message = await viewer.outbox.get()
        except TimeoutError:
            message = "{}"  # lets the page tell a quiet table from a dead line
        await send({"type": "websocket.send", "text": message})
        if message == live.ENDED:
            break
    await send({"type": "websocket.close"})


async def _until_closed(receive: Receive) -> None:
    while (await receive())["type"] != "websocket.disconnect":
        pass


async def serve(scope: Message, receive: Receive, send: Send) -> None:
    await receive()
    headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
    rights = (
        await sync_to_async(_admit)(scope["path"], headers.get("cookie", ""))
        if _same_origin(headers)
        else None
    )
    if rights is None:
        await send({"type": "websocket.close", "code": 4403})
        return
    fight = parse_qs(scope["query_string"].decode("latin-1")).get("fight", [""])[0]
    viewer = live.Viewer(**rights, fight=fight if re.fullmatch(r"\w{1,32}", fight, re.ASCII) else "")
    await send({"type": "websocket.accept"})
    live.join(viewer)
    tasks = [asyncio.create_task(_forward(viewer, send)), asyncio.create_task(_until_closed(receive))]
    try:
        # Read after joining, so that no change can fall between this and the pushes.
        viewer.outbox.put_nowait(json.dumps({"revision": await sync_to_async(_revision)(viewer.campaign_id)}))
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        live.leave(viewer)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

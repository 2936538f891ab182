"""Pages are served by a fixed pool of threads, and sockets by the event loop.

Django's own ASGI handler gives each request a new thread, and so a new database connection.
"""

import asyncio
import gc
import os
import sys
import threading
from importlib import import_module
from typing import Any

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application

from campaigns.stack import roomy
from guidepost.environment import THREADS

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "guidepost.settings")
_django: Any = get_wsgi_application()
pages: Any = WSGIMiddleware(roomy(_django), workers=THREADS)

# These need the apps to be loaded.
from campaigns.live import sockets  # noqa: E402
from campaigns.live.relay import Relay  # noqa: E402
from campaigns.outbox import queue, sending  # noqa: E402
from campaigns.play.computer import keep_playing  # noqa: E402
from campaigns.turns import clock  # noqa: E402
from guidepost import spooling  # noqa: E402
from guidepost.gate import throttles  # noqa: E402
from guidepost.hosting.housekeeping import keep_house  # noqa: E402


def _calm_the_collector() -> None:
    """A full collection that walks all of Django stalls every table for a tenth of a second."""
    import_module(settings.ROOT_URLCONF)
    gc.collect()
    gc.freeze()
    gc.set_threshold(50_000)


async def _lifespan(receive: Any, send: Any) -> None:
    await receive()
    _calm_the_collector()
    # After each query a thread waits this long for one that is drawing a page. Python's own is 5 ms.
    sys.setswitchinterval(0.001)
    relay = Relay()
    relay.start()
    stop = threading.Event()
    threading.Thread(target=keep_house, args=[stop], name="housekeeping", daemon=True).start()
    threading.Thread(target=keep_playing, args=[stop, clock.tick], name="computer", daemon=True).start()
    sender = threading.Thread(target=sending.keep_sending, args=[stop], name="outbox", daemon=True)
    sender.start()
    await asyncio.to_thread(relay.ready.wait)
    await send({"type": "lifespan.startup.complete"})
    await receive()
    stop.set()
    queue.stored.set()
    await asyncio.to_thread(sender.join, sending.LAST_SECONDS + 1)
    await asyncio.to_thread(relay.stop)
    await send({"type": "lifespan.shutdown.complete"})


def _admit(scope: dict[str, Any]) -> dict[str, Any] | None:
    """A screen's token can be guessed at here as well as at its page."""
    if not (screen := sockets.SCREEN_PATH.fullmatch(scope["path"])):
        return sockets.admit(scope)
    address = throttles.network((scope.get("client") or [""])[0])
    if throttles.wait_for_token(address, screen[1]):
        return None
    rights = sockets.admit(scope)
    throttles.note_token(address, screen[1], worked=rights is not None)
    return rights


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    if scope["type"] == "websocket":
        await sockets.serve(scope, receive, send, _admit)
    elif scope["type"] == "lifespan":
        await _lifespan(receive, send)
    else:
        await spooling.serve(pages, scope, receive, send)

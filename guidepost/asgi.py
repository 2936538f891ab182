"""Pages are served by a fixed pool of threads, and sockets by the event loop.

Django's own ASGI handler gives each request a new thread, and so a new database connection.
"""

import os
from typing import Any

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application

THREADS = 16

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "guidepost.settings")
pages: Any = WSGIMiddleware(get_wsgi_application(), workers=THREADS)  # type: ignore[arg-type]


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    if scope["type"] == "websocket":
        from campaigns import sockets  # needs the apps to be loaded

        await sockets.serve(scope, receive, send)
    else:
        await pages(scope, receive, send)

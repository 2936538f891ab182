import os
from typing import Any

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "guidepost.settings")
django_application = get_asgi_application()


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    """Sockets are held outside Django's request cycle, so an idle one keeps no thread or connection."""
    if scope["type"] == "websocket":
        from campaigns import sockets  # needs the apps to be loaded

        await sockets.serve(scope, receive, send)
    else:
        await django_application(scope, receive, send)

"""`guidepost serve` and `demo`."""

import argparse
import contextlib
import errno
import gc
import socket
import sys

import uvicorn
from django.conf import settings
from django.db import connection
from uvicorn.supervisors import Multiprocess

from guidepost.hosting import database, network

MAX_SOCKET_MESSAGE = 64 * 1024  # a page sends only its address and its fragments' digests


def _listen(port: int, *, lan: bool, command: str) -> socket.socket:
    try:
        listener = socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port), backlog=1024)
    except OSError as error:
        cause = "is in use" if error.errno == errno.EADDRINUSE else f"cannot be used ({error.strerror})"
        other = port + 1 if 1024 <= port < 65535 else 8000
        sys.exit(
            f"Port {port} {cause}. Pick another: add --port {other} "
            f"(as in `guidepost {command} --port {other}`)."
        )
    # asyncio sets this only on sockets that it made. Without it, small replies can wait 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if hasattr(socket, "TCP_USER_TIMEOUT"):  # or a peer that has stopped reading is never let go
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 30_000)
    return listener


def _set_up(*, demo: bool, workers: int) -> None:
    database.set_up(demo=demo)
    from guidepost.demo import holds_real_data, populate

    if workers > 1 and not database.is_postgresql():
        sys.exit(
            "Several workers need PostgreSQL. SQLite takes one writer at a time, and cannot tell one worker "
            "at once of another’s changes. Set DATABASE_URL, or leave --workers out."
        )
    with database.in_use(), database.exclusively():
        if demo and holds_real_data():
            sys.exit(
                f"{settings.DATA_DIR} holds real data, which the demo will not touch. "
                "Unset GUIDEPOST_DATA, or pick an empty folder."
            )
        database.migrate()
        if demo:
            populate()


def serve(args: argparse.Namespace) -> int:
    lan, demo, workers = args.lan, args.command == "demo", args.workers
    gc.set_threshold(50_000)  # importing makes much that lasts, and little to collect
    listener = _listen(args.port, lan=lan, command=args.command)
    port = listener.getsockname()[1]
    others = network.open_up(port) if lan else []
    _set_up(demo=demo, workers=workers)
    origin = settings.PUBLIC_URL or (lan and settings.LAN_ORIGIN) or f"http://127.0.0.1:{port}"
    from django.urls import reverse

    from guidepost.demo import SIGN_INS
    from guidepost.hosting import links

    if demo:
        for role, username in SIGN_INS.items():
            print(f"{role}: {origin}{links.demo_path(username)}")
        print(f"Play now: {origin}{reverse('play-now')}")
    else:
        behind = f" (from port {port})" if settings.PUBLIC_URL else ""
        kept = f"PostgreSQL and {settings.DATA_DIR}" if database.is_postgresql() else settings.DATA_DIR
        print(f"Guidepost is at {origin}/{behind} and keeps its data in {kept}. Ctrl+C stops it.")
        if not links.admin_exists():
            # A link in a service's log could be read by anyone who reads logs.
            if sys.stdout.isatty():
                links.print_admin_link(origin)
            else:
                print("There is no admin yet. `guidepost admin-link` prints a link that creates one.")
    if lan and origin.startswith("http://"):
        print("This is plain HTTP: others on the network can read what is sent. Use one that you trust.")
        if others and not settings.PUBLIC_URL:
            print(f"If phones cannot reach it, open {' or '.join(others)} instead. QR codes then name that.")
    sys.stdout.flush()
    connection.close()  # this thread needs it no more
    config = uvicorn.Config(
        "guidepost.asgi:application",
        workers=workers,
        timeout_worker_healthcheck=30,  # a worker that is merely busy must not be killed
        lifespan="on",
        http="h11",  # httptools, if it is installed, puts no limit on a request's headers
        proxy_headers=bool(settings.PROXIES),
        forwarded_allow_ips=settings.PROXIES,
        server_header=False,
        log_config=None,  # ours takes the tokens out
        log_level="warning",
        access_log=False,  # paths hold tokens
        ws_max_size=MAX_SOCKET_MESSAGE,
        ws_per_message_deflate=False,  # it would compress the same push anew for each viewer
        timeout_graceful_shutdown=3,
    )
    with contextlib.suppress(KeyboardInterrupt):
        if workers > 1:
            connection.close_pool()  # type: ignore[attr-defined]
            Multiprocess(config, sockets=[listener]).run()
        else:
            uvicorn.Server(config).run(sockets=[listener])
    return 0

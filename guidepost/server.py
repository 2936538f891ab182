"""`guidepost serve`, `demo` and `admin-link`."""

import contextlib
import errno
import gc
import ipaddress
import os
import socket
import sys
from importlib import import_module

import django
import ifaddr
import uvicorn
from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection

MAX_SOCKET_MESSAGE = 1024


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
    return listener


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, those typical of a home network first."""
    found = {ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)}
    usable = [ip for ip in found if not (ipaddress.ip_address(ip).is_loopback or ip.startswith("169.254."))]
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10."), ip))


def _open_to_lan(port: int) -> str | None:
    addresses, name = lan_addresses(), socket.gethostname().lower()
    hosts = [os.environ.get("GUIDEPOST_HOSTS", ""), *addresses, name, f"{name}.local"]
    os.environ["GUIDEPOST_HOSTS"] = ",".join(filter(None, hosts))
    if addresses:
        os.environ.setdefault("GUIDEPOST_LAN_ORIGIN", f"http://{addresses[0]}:{port}")
    return os.environ.get("GUIDEPOST_LAN_ORIGIN")


def _set_up(*, demo: bool) -> None:
    os.environ["GUIDEPOST_DEMO"], os.environ["GUIDEPOST_DEBUG"] = str(demo), "False"
    django.setup()
    from guidepost.demo import holds_real_data

    try:
        if demo and holds_real_data():
            sys.exit(
                f"{settings.DATA_DIR} holds real data, which the demo will not touch. "
                "Unset GUIDEPOST_DATA, or pick an empty folder."
            )
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
    except DatabaseError as error:
        sys.exit(f"Cannot use the database in {settings.DATA_DIR}: {error}.")
    finally:
        connection.close()


def _calm_the_collector() -> None:
    """A full collection that walks all of Django stalls every table for a tenth of a second."""
    import_module(settings.ROOT_URLCONF)
    gc.collect()
    gc.freeze()
    gc.set_threshold(50_000)


def _print_admin_link(origin: str) -> None:
    from guidepost import links

    print(f"Create the admin account within {links.ADMIN_LINK_MINUTES} minutes: {origin}{links.admin_path()}")


def admin_link(port: int) -> int:
    _set_up(demo=False)
    from guidepost import links

    if links.admin_exists():
        sys.exit("An admin exists already. `guidepost changepassword NAME` resets a password.")
    _print_admin_link(f"http://127.0.0.1:{port}")
    return 0


def serve(port: int, *, lan: bool, demo: bool) -> int:
    listener = _listen(port, lan=lan, command="demo" if demo else "serve")
    port = listener.getsockname()[1]
    origin = (_open_to_lan(port) if lan else None) or f"http://127.0.0.1:{port}"
    _set_up(demo=demo)
    from guidepost import links
    from guidepost.demo import SIGN_INS, populate

    if demo:
        populate()
        for role, username in SIGN_INS.items():
            print(f"{role}: {origin}{links.demo_path(username)}")
    else:
        print(f"Guidepost is at {origin}/ and keeps its data in {settings.DATA_DIR}. Ctrl+C stops it.")
        if not links.admin_exists():
            # A link in a service's log could be read by anyone who reads logs.
            if sys.stdout.isatty():
                _print_admin_link(origin)
            else:
                print("There is no admin yet. `guidepost admin-link` prints a link that creates one.")
    sys.stdout.flush()
    connection.close()  # this thread needs it no more
    config = uvicorn.Config(
        "guidepost.asgi:application",
        lifespan="off",
        log_level="warning",
        access_log=False,  # paths hold tokens
        ws_max_size=MAX_SOCKET_MESSAGE,
        ws_per_message_deflate=False,  # it would compress the same push anew for each viewer
        timeout_graceful_shutdown=3,
    )
    config.load()
    _calm_the_collector()
    with contextlib.suppress(KeyboardInterrupt):
        uvicorn.Server(config).run(sockets=[listener])
    return 0

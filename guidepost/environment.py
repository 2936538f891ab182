"""Reads the settings that can be mistyped. A mistake is kept with its fix, for `checks` to report."""

import importlib.util
import ipaddress
import os
import re
import sys
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import environ

THREADS = 16  # that draw pages, in each worker
OTHER_THREADS = 5  # that use the database: for sockets, the relay, housekeeping, the computer and the outbox
SIGN_UP_MODES = ("open", "invitation", "closed")
SMTP_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


class Environment:
    def __init__(self) -> None:
        self.mistakes: list[tuple[str, str]] = []

    def text(self, name: str, default: str = "") -> str:
        return os.environ.get(name, "").strip() or default

    def words(self, name: str) -> list[str]:
        return self.text(name).replace(",", " ").split()

    def origin(self, name: str, example: str) -> str:
        return self._origin(name, self.text(name), example)

    def webhook_hosts(self) -> list[str]:
        """A bare host is reached by https."""
        name = "GUIDEPOST_WEBHOOK_HOSTS"
        given = (each if "://" in each else f"https://{each}" for each in self.words(name))
        return [origin for each in given if (origin := self._origin(name, each, "https://chat.example.org"))]

    def _origin(self, name: str, given: str, example: str) -> str:
        """As a browser writes it in `Origin`."""
        try:
            url = urlsplit(given)
            host, port = (url.hostname or "").encode("idna").decode(), url.port
            plain = not (url.path.strip("/") or url.query or url.fragment or url.username)
            if url.scheme in ("http", "https") and re.fullmatch(r"[a-z\d.:-]+", host) and plain:
                usual = port in (None, 443 if url.scheme == "https" else 80)
                return f"{url.scheme}://{f'[{host}]' if ':' in host else host}{'' if usual else f':{port}'}"
        except ValueError:
            pass
        if given:
            hint = f"Give a scheme and a host with no path, as in {example}."
            self.mistakes.append((f"{name} cannot be “{given}”.", hint))
        return ""

    def proxies(self, default: list[str]) -> list[str]:
        given = self.words("GUIDEPOST_PROXIES")
        for each in given:
            try:
                ipaddress.ip_network(each)
            except ValueError:
                hint = "List addresses or networks, as in 10.0.0.5,172.16.0.0/12."
                self.mistakes.append((f"GUIDEPOST_PROXIES cannot hold “{each}”.", hint))
        return given or default

    def sign_up(self, default: str) -> str:
        mode = self.text("GUIDEPOST_SIGN_UP", default).lower()
        if mode not in SIGN_UP_MODES:
            self.mistakes.append(
                (f"GUIDEPOST_SIGN_UP cannot be “{mode}”.", "Say open, invitation or closed.")
            )
            return "closed"
        return mode

    def _number(self, name: str, default: int, allowed: range, hint: str) -> int:
        given = self.text(name, str(default))
        if re.fullmatch(r"[0-9]{1,9}", given) and int(given) in allowed:
            return int(given)
        self.mistakes.append((f"{name} cannot be “{given}”.", hint))
        return default

    def crowd(self) -> int:
        hint = "Say how many people may share one address: from 10 to 99999."
        return self._number("GUIDEPOST_CROWD", 100, range(10, 100_000), hint)

    def quota(self) -> int:
        hint = "Say how many megabytes each account may use, as in 2000, or 0 for no limit."
        return self._number("GUIDEPOST_QUOTA", 2000, range(10**9), hint)

    def smtp(self) -> tuple[str, str, int, str, str]:
        """The scheme, host, port, user and password. No host means no email.

        A password leaves this machine only after STARTTLS, whatever the address says.
        """
        if given := self.text("GUIDEPOST_SMTP"):
            try:
                url = urlsplit(given)
                if url.hostname and url.scheme in SMTP_PORTS:
                    user, password = unquote(url.username or ""), unquote(url.password or "")
                    exposed = url.scheme == "smtp" and password and not _is_loopback(url.hostname)
                    scheme = "smtp+tls" if exposed else url.scheme
                    return scheme, url.hostname, url.port or SMTP_PORTS[url.scheme], user, password
            except ValueError:
                pass
            hint = (
                "Write smtp+tls://USER:PASSWORD@HOST:587, or smtp+ssl:// or smtp://. Percent-encode / ? # @."
            )
            self.mistakes.append(("GUIDEPOST_SMTP cannot be read.", hint))  # unquoted: it holds a password
        return "", "", 0, "", ""


def sqlite(file: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": file,
        "CONN_MAX_AGE": None,  # one for each thread of the pool in asgi.py
        # With SQLite's defaults, most parallel writes fail as "locked".
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # Each write empties every other connection's page cache, so a large one only takes memory.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA cache_size=-256",
        },
    }


def postgresql(url: str) -> dict[str, Any]:
    """Stops at once, as Django cannot load far enough to run a check without its database's driver."""
    try:
        config = environ.Env.db_url_config(url) if re.match(r"postgres(ql)?://", url) else {}
    except ValueError:
        config = {}
    if not config.get("NAME"):
        sys.exit(
            "DATABASE_URL cannot be read. Write postgresql://USER:PASSWORD@HOST:5432/NAME, "
            "with any / ? # @ in the password percent-encoded, or unset it to use SQLite."
        )
    if not all(map(importlib.util.find_spec, ("psycopg", "psycopg_pool"))):
        sys.exit(
            "DATABASE_URL is set, but the PostgreSQL driver is not installed. "
            'In the checkout, run `pip install ".[postgres]"` or `uv sync --extra postgres`.'
        )
    options = {
        "connect_timeout": 5,
        # Else a cable that is pulled goes unnoticed for many minutes.
        "keepalives_idle": 15,
        "keepalives_interval": 5,
        "tcp_user_timeout": 30_000,
        # The pool's pauses between attempts double, so it starts afresh before they grow long.
        "pool": {"min_size": 2, "max_size": THREADS + OTHER_THREADS, "timeout": 5, "reconnect_timeout": 2},
    }
    return dict(config, CONN_HEALTH_CHECKS=True, OPTIONS=options | config.get("OPTIONS", {}))

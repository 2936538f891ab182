"""What one process tells the others, by PostgreSQL's NOTIFY: ids and digests, never content."""

import secrets

import msgspec
from django.db import connection

CHANNEL = "guidepost_1"  # the number is the format's
PROCESS = secrets.token_hex(8)


class Notice(msgspec.Struct, tag=True, kw_only=True):
    sender: str = PROCESS


class Changed(Notice):
    campaign: int


class Chatted(Notice):
    campaign: int
    line: str  # its key


class SessionEnded(Notice):
    session: str  # a digest of its key


class Present(Notice):
    """The members whose sockets the sender holds."""

    campaign: int
    members: list[int]


class RollCall(Notice):
    """The sender has just begun to listen, and asks who is present."""


class Pinged(Notice):
    campaign: int
    ping: int


AnyNotice = Changed | Chatted | Pinged | SessionEnded | Present | RollCall


def send(notice: AnyNotice) -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, msgspec.json.encode(notice).decode()])


def read(payload: str) -> AnyNotice | None:
    """None for this process's own, and for one that it cannot read."""
    try:
        notice: AnyNotice = msgspec.json.decode(payload, type=AnyNotice)
    except msgspec.DecodeError:
        return None
    return None if notice.sender == PROCESS else notice

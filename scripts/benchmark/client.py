"""Requests to the server under test, with as little work as may be on this side."""

import asyncio
import gzip
import statistics
import time
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import urlencode

HOST = "127.0.0.1"
CSRF = "b" * 32
PATIENCE = 120  # seconds; an overloaded server on a slow machine is late, which is not failing

Figures = dict[str, dict[str, float]]
"""For each thing measured, its values by unit."""


class Failed(Exception):
    pass


@dataclass
class Reply:
    head: str  # in lower case
    body: bytes  # as it was sent
    size: int

    @property
    def text(self) -> str:
        return (gzip.decompress(self.body) if "content-encoding: gzip" in self.head else self.body).decode()


async def request(
    port: int,
    path: str,
    cookie: str = "",
    form: dict[str, str] | None = None,
    extra: dict[str, str] | None = None,
) -> Reply:
    body = urlencode(form or {})
    headers = {"Host": f"{HOST}:{port}", "Cookie": cookie, "Accept-Encoding": "gzip", "Connection": "close"}
    headers |= extra or {}
    if form is not None:
        headers |= {
            "X-CSRFToken": CSRF,
            "HX-Request": "true",
            "Content-Type": "application/x-www-form-urlencoded",
            "Content-Length": str(len(body)),
        }
    lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
    reader, writer = await asyncio.open_connection(HOST, port)
    try:
        writer.write(f"{'GET' if form is None else 'POST'} {path} HTTP/1.1\r\n{lines}\r\n{body}".encode())
        whole = await asyncio.wait_for(reader.read(), PATIENCE)
    finally:
        writer.close()
    head, _, content = whole.partition(b"\r\n\r\n")
    reply = Reply(head.decode("latin-1").lower(), content, len(whole))
    if not head.startswith(b"HTTP/1.1 200"):
        raise Failed(f"{path} answered {head[9:12].decode()}: {reply.text[:300]}")
    return reply


async def timed(port: int, path: str, cookie: str = "", form: dict[str, str] | None = None) -> float:
    start = time.perf_counter()
    await request(port, path, cookie, form)
    return time.perf_counter() - start


def spread(seconds: Sequence[float]) -> dict[str, float]:
    p95 = statistics.quantiles(seconds, n=20, method="inclusive")[-1]
    return {"median ms": round(1000 * statistics.median(seconds), 1), "p95 ms": round(1000 * p95, 1)}

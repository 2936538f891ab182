"""Takes in a request's whole body before Django sees it, and Django's whole reply before a browser does.

So a body that was cut off changes nothing, and a slow phone holds no thread in either direction.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import IO

from campaigns.live.sockets import Message, Receive, Send
from guidepost.gate.sizes import MAX_FORM_MEGABYTES, MEGABYTE, UNREAD

Application = Callable[[Message, Receive, Send], Awaitable[None]]

SILENCE = 30  # seconds
SLOWEST = 1000  # bytes a second, or a byte now and then would never time out
CHUNK = 64 * 1024
BODY_IN_MEMORY = 256 * 1024
REPLY_IN_MEMORY = 4 * MEGABYTE  # pages and pictures, which must be served while the disk is full


@contextmanager
def _spool(in_memory: int) -> Iterator[IO[bytes]]:
    file = SpooledTemporaryFile(in_memory)  # noqa: SIM115
    try:
        yield file
    finally:
        with suppress(OSError):  # on a full disk, closing repeats the write that failed
            file.close()


async def _take_in(receive: Receive, body: IO[bytes]) -> bool:
    """False if the sender has gone."""
    clock = asyncio.get_running_loop().time
    began = clock()
    while True:
        async with asyncio.timeout_at(SILENCE + min(clock(), began + body.tell() / SLOWEST)):
            message = await receive()
        if message["type"] == "http.disconnect":
            return False
        body.write(message.get("body", b""))
        if not message.get("more_body"):
            body.seek(0)
            return True


async def _run(app: Application, scope: Message, body: IO[bytes], reply: IO[bytes]) -> Message:
    """Writes the reply's content, and returns its start."""
    start: Message = {}
    failures: list[OSError] = []

    async def receive() -> Message:
        chunk = body.read(CHUNK)
        return {"type": "http.request", "body": chunk, "more_body": len(chunk) == CHUNK}

    async def send(message: Message) -> None:
        if message["type"] == "http.response.start":
            start.update(message)
        elif not failures:
            try:
                reply.write(message.get("body", b""))
            except OSError as error:  # raised here, it would leave the view's thread waiting for ever
                failures.append(error)

    await app(scope, receive, send)
    if failures:
        raise failures[0]
    reply.seek(0)
    return start


async def _ask(app: Application, scope: Message, why: HTTPStatus | OSError) -> tuple[Message, IO[bytes]]:
    """What Django says to the request without its body. No view runs: see `gate.sizes`."""
    reply = BytesIO()
    return await _run(app, scope | {UNREAD: why}, BytesIO(), reply), reply


async def _hand_out(start: Message, reply: IO[bytes], send: Send) -> None:
    more = True
    with suppress(TimeoutError):
        await send(start)
        while more:
            more = len(chunk := reply.read(CHUNK)) == CHUNK
            async with asyncio.timeout(SILENCE):
                await send({"type": "http.response.body", "body": chunk, "more_body": more})


async def serve(app: Application, scope: Message, receive: Receive, send: Send) -> None:
    headers = dict(scope["headers"])
    if b"transfer-encoding" in headers:  # Django would take its body for an empty one
        return await _hand_out(*await _ask(app, scope, HTTPStatus.LENGTH_REQUIRED), send)
    if int(headers.get(b"content-length", 0)) > MAX_FORM_MEGABYTES * MEGABYTE:
        start, reply = await _ask(app, scope, HTTPStatus.CONTINUE)  # or any stranger could fill the disk
        if start["status"] != HTTPStatus.CONTINUE:
            return await _hand_out(start, reply, send)
    with _spool(BODY_IN_MEMORY) as body, _spool(REPLY_IN_MEMORY) as reply:
        try:
            if not await _take_in(receive, body):
                return None
            start = await _run(app, scope, body, reply)
        except TimeoutError:
            start, reply = await _ask(app, scope, HTTPStatus.REQUEST_TIMEOUT)
            start["headers"].append((b"connection", b"close"))
        except OSError as error:
            start, reply = await _ask(app, scope, error)
        return await _hand_out(start, reply, send)

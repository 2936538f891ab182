"""A phone on a bad line, against the real ASGI application."""

import asyncio
import errno
from tempfile import SpooledTemporaryFile
from urllib.parse import urlencode

import pytest
from django.conf import settings

from campaigns.live import rooms, sockets
from guidepost import spooling
from guidepost.asgi import application
from guidepost.environment import THREADS
from rules.heroes.notes import fingerprint
from tests.cast import Cast

PATIENCE = 20  # seconds; only a failing test waits it out
CSRF = "c" * 32
FORM = "application/x-www-form-urlencoded"
NOTES = "All that Bram knows. " * 450 + "The end."


@pytest.fixture
def cast(transactional_db):
    return Cast()


class Line:
    """One request, whose body the test sends piece by piece."""

    def __init__(self, path, person=None, method="POST", *, reads=True, kind="http", **headers):
        session = person.client.cookies[settings.SESSION_COOKIE_NAME].value if person else ""
        headers |= {"host": "localhost", "origin": "http://localhost", "x_csrftoken": CSRF}
        headers["cookie"] = f"{settings.CSRF_COOKIE_NAME}={CSRF}; {settings.SESSION_COOKIE_NAME}={session}"
        scope = {"type": kind, "http_version": "1.1", "method": method, "path": path, "query_string": b""}
        scope["headers"] = [(name.replace("_", "-").encode(), str(v).encode()) for name, v in headers.items()]
        self.inbox, self.heard, self.reads, self.stuck = asyncio.Queue(), [], reads, asyncio.Event()
        self.task = asyncio.create_task(application(scope, self.inbox.get, self.hear))

    async def hear(self, message):
        if not self.reads and message["type"] in ("http.response.body", "websocket.send"):
            self.stuck.set()
            await asyncio.Future()
        self.heard.append(message)

    def say(self, body=b"", more=False):
        self.inbox.put_nowait({"type": "http.request", "body": body, "more_body": more})
        return self

    async def reply(self):
        await asyncio.wait_for(self.task, PATIENCE)
        return self.heard[0]["status"], b"".join(each["body"] for each in self.heard[1:]).decode()


def notes(cast, padding=0):
    body = urlencode({"seen": fingerprint(""), "text": NOTES, "padding": "x" * padding}).encode()
    path = cast.owner.url("hero", cast.bram) + "notes/"
    return Line(path, cast.owner, content_type=FORM, content_length=len(body)), body


def test_notes_that_are_cut_off_change_nothing(cast):
    async def save(whole):
        line, body = notes(cast)
        line.say(body[:2700], more=True)
        if whole:
            line.say(body[2700:])
        else:
            line.inbox.put_nowait({"type": "http.disconnect"})
        await line.task

    asyncio.run(save(whole=False))
    assert cast.hero(cast.bram).notes == ""
    asyncio.run(save(whole=True))
    assert cast.hero(cast.bram).notes == NOTES


def test_pages_are_served_while_more_phones_than_threads_stall_in_an_upload(cast):
    async def stall():
        stalled = [notes(cast) for _ in range(THREADS + 1)]
        for line, body in stalled:
            line.say(body[:100], more=True)
        status, _ = await Line("/healthz", method="GET").say().reply()
        return status, any(line.task.done() for line, _ in stalled)

    assert asyncio.run(stall()) == (200, False)


def test_pages_are_served_while_more_phones_than_threads_stall_in_a_download(cast):
    async def stall():
        path = "/static/django_htmx/htmx-2.js"
        stalled = [Line(path, method="GET", reads=False).say() for _ in range(THREADS + 1)]
        await asyncio.wait_for(asyncio.gather(*(line.stuck.wait() for line in stalled)), PATIENCE)
        status, _ = await Line("/healthz", method="GET").say().reply()
        return status, {line.heard[0]["status"] for line in stalled}

    assert asyncio.run(stall()) == (200, {200})


def test_a_body_that_stalls_times_out_and_says_so(cast, monkeypatch):
    monkeypatch.setattr(spooling, "SILENCE", 0)

    async def stall():
        line, body = notes(cast)
        return await line.say(body[:2700], more=True).reply()

    status, page = asyncio.run(stall())
    assert (status, "took too long to arrive" in page, cast.hero(cast.bram).notes) == (408, True, "")


def test_a_body_with_no_length_is_not_taken_for_an_empty_one(cast):
    async def send():
        return await Line(cast.owner.url("preferences"), cast.owner, transfer_encoding="chunked").reply()

    assert asyncio.run(send())[0] == 411


def test_a_large_body_is_taken_in_only_from_someone_who_may_send_it(cast):
    path, body = cast.owner.url("preferences"), b'--x\r\nContent-Disposition: form-data; name="%s"'
    body = body % b'f"; filename="f' + b"\r\n\r\n" + b"0" * 3_000_000 + b"\r\n" + body % b"own_dice"
    body += b"\r\n\r\non\r\n--x--\r\n"

    async def send(person, said):
        line = Line(path, person, content_type="multipart/form-data; boundary=x", content_length=len(body))
        return (await (line.say(body) if said else line).reply())[0]

    assert asyncio.run(send(None, said=False)) == 413
    assert asyncio.run(send(cast.owner, said=True)) == 302
    cast.owner.membership.refresh_from_db()
    assert cast.owner.membership.own_dice


@pytest.mark.parametrize(("padding", "reply_in_memory"), [(300_000, 10**6), (None, 100)])
def test_a_full_disk_is_named(cast, monkeypatch, padding, reply_in_memory):
    def fail(file):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(SpooledTemporaryFile, "rollover", fail)
    monkeypatch.setattr(spooling, "REPLY_IN_MEMORY", reply_in_memory)

    async def send():
        line, body = notes(cast, padding) if padding else (Line("/", cast.owner, "GET"), b"")
        return await line.say(body).reply()

    status, page = asyncio.run(send())
    assert (status, "disk is full" in page, cast.hero(cast.bram).notes) == (503, True, "")


@pytest.mark.thorough
def test_a_socket_that_never_reads_is_closed(cast, monkeypatch):
    monkeypatch.setattr(sockets, "SEND_SECONDS", 0.01)

    async def listen():
        line = Line(f"/live/campaigns/{cast.campaign.pk}/", cast.owner, reads=False, kind="websocket")
        line.inbox.put_nowait({"type": "websocket.connect"})
        await asyncio.wait_for(line.task, PATIENCE)
        return line.stuck.is_set()

    assert asyncio.run(listen())
    assert rooms.watchers(cast.campaign.pk) == []

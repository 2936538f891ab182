"""A stand-in for Discord's webhooks, on loopback. It refuses what Discord's documentation says it would."""

import json
import threading
from collections import deque
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

TOKEN = "s3cret-T0ken_" * 5


@dataclass
class Reply:
    status: int = 200
    body: object = field(default_factory=lambda: {"id": "1"})  # JSON, unless it is bytes
    headers: dict = field(default_factory=dict)
    gate: threading.Event | None = None  # it answers only once this is set
    endless: bytes = b""  # sent again and again after the headers, until the caller hangs up


@dataclass
class Request:
    webhook: int
    query: dict
    headers: dict
    message: dict
    status: int


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        mock, url = self.server.mock, urlsplit(self.path)
        message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        with mock.changed:
            reply = mock.replies.popleft() if mock.replies else mock.usual
            if not 0 < len(message["content"].strip()) <= 2000:
                reply = Reply(400, {"message": "Invalid Form Body", "code": 50035})
            query, webhook = dict(parse_qsl(url.query)), int(url.path.split("/")[-2])
            mock.requests.append(Request(webhook, query, dict(self.headers), message, reply.status))
            mock.changed.notify_all()
        while reply.gate and not (reply.gate.wait(0.02) or mock.closed.is_set()):
            pass
        body = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
        try:
            self.send_response(reply.status)
            for name, value in reply.headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)
            while reply.endless and not mock.closed.wait(0.005):
                self.wfile.write(reply.endless)
        except OSError:
            pass

    def log_message(self, *args):
        pass


class MockDiscord:
    """Use it in a `with`. Allow `origin` in GUIDEPOST_WEBHOOK_HOSTS, and paste `address()`.

    It answers with each of `replies` once, and then with `usual`.
    """

    def __init__(self):
        self.replies, self.usual, self.requests = deque(), Reply(), []
        self.changed, self.closed = threading.Condition(), threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.mock = self
        self.origin = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.closed.set()
        self._server.shutdown()
        self._server.server_close()

    def address(self, webhook=1):
        return f"{self.origin}/api/webhooks/{webhook}/{TOKEN}"

    @property
    def texts(self):
        """Of the messages that it has accepted."""
        return [each.message["content"] for each in self.requests if each.status < 300]

    def wait_until(self, condition, seconds=60):
        """`condition` is asked again at each request. Returns what it gave."""
        with self.changed:
            found = self.changed.wait_for(condition, seconds)
        assert found, self.requests
        return found

    def wait_for(self, words):
        """The first message that has them."""
        return self.wait_until(lambda: next((text for text in self.texts if words in text), None))

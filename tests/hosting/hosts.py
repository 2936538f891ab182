"""Real `guidepost` processes, and plain clients for them. Every connection goes to loopback."""

import http.client
import json
import os
import re
import secrets
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlencode

import psycopg
from websockets.sync.client import connect

ROOT = Path(__file__).parents[2]
PATIENCE = 60  # seconds; only a failing test waits it out
CSRF = "c" * 32


def eventually(happened):
    deadline = time.monotonic() + PATIENCE
    while not happened():
        assert time.monotonic() < deadline
        time.sleep(0.05)


class Host:
    """One installation: a data directory, and perhaps a PostgreSQL database."""

    def __init__(self, data, url="", **settings):
        self.data, self.url, self.servers = data, url, []
        kept = {name: value for name, value in os.environ.items() if not name.startswith("GUIDEPOST_")}
        own = {
            "GUIDEPOST_DATA": str(data),
            "DATABASE_URL": url,
            "DJANGO_SETTINGS_MODULE": "guidepost.settings",
        }
        self.env = kept | own | settings

    def python(self, *args, **settings):
        command, env = [sys.executable, *map(str, args)], self.env | settings
        return subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True, timeout=PATIENCE)

    def run(self, *args, **settings):
        done = self.python("manage.py", *args, **settings)
        assert done.returncode == 0, done.stderr
        return done.stdout + done.stderr

    def refusal(self, *args, **settings):
        done = self.python("manage.py", *args, **settings)
        assert (done.returncode, "Traceback" in done.stderr) == (1, False), done.stderr
        return done.stderr

    def stage(self, *job):
        done = self.python("-m", "tests.hosting.stage", *job)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    def seat(self):
        self.scene = SimpleNamespace(**self.stage("seat"))
        return self.scene

    def sql(self, query):
        with closing(
            psycopg.connect(self.url) if self.url else sqlite3.connect(self.data / "guidepost.sqlite3")
        ) as line:
            cursor = line.execute(query)
            rows = cursor.fetchall() if cursor.description else []
            line.commit()
            return rows

    def serve(self, *args, **settings):
        self.servers.append(Server(self, args, settings))
        return self.servers[-1]


class Server:
    def __init__(self, host, args, settings):
        self.host, self.log = host, ""
        self.process = subprocess.Popen(
            [sys.executable, "manage.py", "serve", "--port", "0", *args],
            cwd=ROOT,
            env=host.env | settings,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,  # so that its workers can be killed with it
        )
        greeting = self.process.stdout.readline()
        assert greeting, self.process.stderr.read()
        self.port = int(re.search(r"(?:127\.0\.0\.1:|from port )(\d+)", greeting)[1])
        assert Visitor(self).get("/healthz").status == 200

    def kill(self):
        """Returns its log."""
        if self.process.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.log = self.process.communicate()[1]
        return self.log

    def as_(self, who):
        return Visitor(self, self.host.scene.sessions[who])


class Visitor:
    def __init__(self, server, session=""):
        self.port, self.scene = server.port, getattr(server.host, "scene", None)
        self.cookie = f"guidepost_csrf={CSRF}; guidepost_session={session}"

    def _ask(self, method, path, body, headers):
        if not path.startswith("/"):
            path = f"/campaigns/{self.scene.campaign}/{path}"
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)) as line:
            line.request(method, path, body, {"Cookie": self.cookie} | headers)
            response = line.getresponse()
            text = response.read().decode(errors="replace")
        return SimpleNamespace(status=response.status, text=text, headers=response.headers)

    def get(self, path, **headers):
        return self._ask("GET", path, None, headers)

    def post(self, path, headers=None, /, **fields):
        usual = {
            "X-CSRFToken": CSRF,
            "HX-Request": "true",
            "Content-Type": "application/x-www-form-urlencoded",
        }
        return self._ask("POST", path, urlencode(fields, doseq=True), usual | (headers or {}))

    def send(self, command, /, **fields):
        return self.post(f"do/{command}/", **{"key": secrets.token_hex(16)} | fields)

    def listen(self):
        """The socket of the fight's page."""
        place = f"127.0.0.1:{self.port}"
        url = f"ws://{place}/live/campaigns/{self.scene.campaign}/?fight={self.scene.fight}"
        headers = {"Cookie": self.cookie}
        return connect(url, origin=f"http://{place}", additional_headers=headers, proxy=None, max_queue=None)


def hear(socket, wanted, seconds=PATIENCE):
    """The next message that has this key."""
    deadline = time.monotonic() + seconds
    while wanted not in (message := json.loads(socket.recv(deadline - time.monotonic()))):
        pass
    return message

"""Real `guidepost` processes, and plain clients for them. Every connection goes to loopback."""

import fcntl
import http.client
import json
import os
import re
import secrets
import shutil
import signal
import sqlite3
import time
from contextlib import closing, contextmanager
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlencode, urlsplit

import psycopg
from websockets.sync.client import connect

from tests.guidepost.hosting.cluster import new_database
from tests.guidepost.hosting.processes import PATIENCE, Process, eventually

CSRF = "c" * 32


class Host:
    """One installation: a data directory, and a database in it or on the PostgreSQL server at that URL."""

    def __init__(self, data, postgresql="", **settings):
        self.data, self.postgresql, self.settings, self.servers = data, postgresql, settings, []
        self.url = postgresql and new_database(postgresql)

    @property
    def env(self):
        kept = {name: value for name, value in os.environ.items() if not name.startswith("GUIDEPOST_")}
        own = {
            "GUIDEPOST_DATA": str(self.data),
            "DATABASE_URL": self.url,
            "DJANGO_SETTINGS_MODULE": "guidepost.settings",
        }
        return kept | own | self.settings

    def run(self, *args, **settings):
        done = Process("manage", *args, env=self.env | settings).wait()
        assert done.returncode == 0, done.stderr
        return done.stdout + done.stderr

    def refusal(self, *args, **settings):
        done = Process("manage", *args, env=self.env | settings).wait()
        assert (done.returncode, "Traceback" in done.stderr) == (1, False), done.stderr
        return done.stderr

    def stage(self, *job, module="tests.guidepost.hosting.stage"):
        done = Process(module, *job, env=self.env).wait()
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    def killed_at(self, place, *command, calls=0, **settings):
        done = Process(
            "tests.guidepost.hosting.faults", "killed_at", place, calls, *command, env=self.env | settings
        ).wait()
        assert done.returncode == -signal.SIGKILL, done.stderr

    def start_from(self, job):
        """Becomes a copy of an installation on which that job of stage.py was done."""
        data, url, made = _original(job, self.postgresql)
        shutil.copytree(data, self.data, dirs_exist_ok=True)
        self.url = self.postgresql and new_database(self.postgresql, like=url)
        return made

    def seat(self):
        self.scene = SimpleNamespace(**self.start_from("seat"))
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
        self.servers.append(Server(self, "manage", "serve", "--port", 0, *args, **settings))
        return self.servers[-1]


def _original(job, postgresql):
    """Made once in a run, by the first worker to ask."""
    data = Path(os.environ["TEST_FOLDER"], f"{job}-{urlsplit(postgresql).port if postgresql else 'sqlite'}")
    with data.with_suffix(".json").open("a+") as record:
        fcntl.flock(record, fcntl.LOCK_EX)
        record.seek(0)
        if not (known := record.read()):
            host = Host(data, postgresql)
            if job != "migrate":
                host.start_from("migrate")
            record.write(known := json.dumps([host.url, host.stage(job)]))
    return data, *json.loads(known)


class Server(Process):
    def __init__(self, host, *command, **settings):
        super().__init__(*command, env=host.env | settings)
        self.host = host
        try:
            eventually(lambda: "\n" in self.stdout or self.returncode is not None)
            assert self.stdout, self.stderr
            self.port = int(re.search(r"(?:127\.0\.0\.1:|from port )(\d+)", self.stdout)[1])
            assert Visitor(self).get("/healthz").status == 200
        except BaseException:
            self.kill()
            raise

    def as_(self, who):
        return Visitor(self, self.host.scene.sessions[who])


class Visitor:
    def __init__(self, server, session=""):
        self.port, self.scene = server.port, getattr(server.host, "scene", None)
        self.cookie = f"guidepost_csrf={CSRF}; guidepost_session={session}"

    def ask(self, method, path, body, headers):
        if not path.startswith("/"):
            path = f"/campaigns/{self.scene.campaign}/{path}"
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)) as line:
            line.request(method, path, body, {"Cookie": self.cookie} | headers)
            response = line.getresponse()
            text = response.read().decode(errors="replace")
        return SimpleNamespace(status=response.status, text=text, headers=response.headers)

    def get(self, path, **headers):
        return self.ask("GET", path, None, headers)

    def post(self, path, headers=None, /, **fields):
        usual = {
            "X-CSRFToken": CSRF,
            "HX-Request": "true",
            "Content-Type": "application/x-www-form-urlencoded",
        }
        return self.ask("POST", path, urlencode(fields, doseq=True), usual | (headers or {}))

    def send(self, command, /, **fields):
        return self.post(f"do/{command}/", **{"key": secrets.token_hex(16)} | fields)

    @contextmanager
    def listen(self):
        """The socket of the fight's page. It has been sent the page as it stands, whose `revision` it has."""
        place, home = f"127.0.0.1:{self.port}", f"/campaigns/{self.scene.campaign}/"
        options = {"additional_headers": {"Cookie": self.cookie}, "proxy": None, "max_queue": None}
        with connect(f"ws://{place}/live{home}", origin=f"http://{place}", **options) as socket:
            address = f"{home}fights/{self.scene.fight}/"
            socket.send(json.dumps({"serial": 1, "address": address, "revision": 0, "held": []}))
            socket.revision = hear(socket, "fragments")["revision"]
            yield socket


def hear(socket, wanted, seconds=PATIENCE):
    """The next message that has this key."""
    deadline = time.monotonic() + seconds
    while wanted not in (message := json.loads(socket.recv(deadline - time.monotonic()))):
        pass
    return message


def pushed(socket, seconds=PATIENCE):
    """The markup of the next push that has any."""
    while not (fragments := hear(socket, "fragments", seconds)["fragments"]):
        pass
    return "".join(fragments.values())

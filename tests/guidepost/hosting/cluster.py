"""A throwaway PostgreSQL server on loopback. As a program, it runs a command with the tests set to use it."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import psycopg


def programs():
    """The folder of PostgreSQL's own programs, which Debian keeps off PATH."""
    found = shutil.which("pg_ctl") or max(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), default=None)
    return found and Path(found).parent


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def new_database(url, like="template1"):
    """Another database on the same server: empty, or a copy of the one at the URL `like`."""
    name = f"guidepost_{secrets.token_hex(6)}"
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} TEMPLATE {like.rpartition('/')[2]}")
    return f"{url.rpartition('/')[0]}/{name}"


class Cluster:
    def __enter__(self):
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="guidepost-postgresql-")), free_port()
        self.owner = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None  # it refuses root
        password = secrets.token_hex(12)
        (self.folder / "password").write_text(password)
        if self.owner:
            shutil.chown(self.folder, self.owner)
        self.url = f"postgresql://guidepost:{password}@127.0.0.1:{self.port}/postgres"
        self._run(
            "initdb", "-U", "guidepost", "-A", "password", "--pwfile=password", "-E", "UTF8", "--no-sync"
        )
        self.start()
        return self

    def __exit__(self, *error):
        if (self.folder / "data" / "postmaster.pid").exists():
            self.stop()
        shutil.rmtree(self.folder)

    def _run(self, program, *args):
        command = [programs() / program, "-D", self.folder / "data", *args]
        done = subprocess.run(command, cwd=self.folder, user=self.owner, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr

    def start(self):
        options = (
            f"-h 127.0.0.1 -p {self.port} -c unix_socket_directories= -c max_connections=300 -c fsync=off"
        )
        self._run("pg_ctl", "start", "--wait", "-l", "log", "-o", options)

    def stop(self):
        """As abruptly as a crash."""
        self._run("pg_ctl", "stop", "--wait", "-m", "immediate")


if __name__ == "__main__":
    if not programs():
        sys.exit("PostgreSQL is not installed. On Debian and Ubuntu: sudo apt install postgresql")
    with Cluster() as cluster:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | {"TEST_DATABASE_URL": cluster.url}))

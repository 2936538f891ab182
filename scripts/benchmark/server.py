"""`guidepost serve` on loopback, and the throwaway database behind it."""

import os
import re
import secrets
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from .client import HOST, Failed

GUIDEPOST = str(Path(sys.executable).with_name("guidepost"))
WORKERS = "BENCH_WORKERS"  # in this process's environment


@dataclass
class Server:
    port: int
    pid: int

    @property
    def processes(self) -> list[Path]:
        """Its own folder under /proc, and its workers'."""
        children = Path(f"/proc/{self.pid}/task/{self.pid}/children").read_text().split()
        return [Path(f"/proc/{pid}") for pid in (self.pid, *children)]

    def status(self, name: str) -> int:
        """A number from Linux's account of the processes."""
        lines = [line for each in self.processes for line in (each / "status").read_text().splitlines()]
        return sum(int(line.split()[1]) for line in lines if line.startswith(f"{name}:"))

    @property
    def cpu_seconds(self) -> float:
        stats = [(each / "stat").read_text().rpartition(")")[2].split() for each in self.processes]
        return sum(int(fields[11]) + int(fields[12]) for fields in stats) / os.sysconf("SC_CLK_TCK")


@contextmanager
def serving(**environment: str) -> Iterator[Server]:
    """The port listens at once, and answers when the server is ready."""
    command = [GUIDEPOST, "serve", "--port", "0", "--workers", os.environ.get(WORKERS, "1")]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, env=os.environ | environment
    ) as process:
        try:
            port = re.search(rf"{HOST}:(\d+)", process.stdout.readline() if process.stdout else "")
            if port is None:
                raise Failed("The server did not start.")
            yield Server(int(port[1]), process.pid)
        finally:
            process.terminate()


@contextmanager
def _postgresql(url: str) -> Iterator[str]:
    """A database of its own on that server, so that no real one is written to."""
    import psycopg  # an optional extra

    name = f"guidepost_bench_{secrets.token_hex(6)}"
    try:
        connection = psycopg.connect(url, autocommit=True)
    except psycopg.Error as error:
        raise Failed(f"Cannot use PostgreSQL: {error}") from error
    with connection:
        connection.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(url)._replace(path=f"/{name}").geturl()
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def throwaway_data(postgresql: str | None) -> Iterator[None]:
    """Sets this process's environment, which the servers inherit, to an empty installation."""
    for name in [name for name in os.environ if name.startswith("GUIDEPOST_") and "CHROMIUM" not in name]:
        del os.environ[name]
    with tempfile.TemporaryDirectory(prefix="guidepost-bench-") as data:
        os.environ |= {"GUIDEPOST_DATA": data, "DJANGO_SETTINGS_MODULE": "guidepost.settings"}
        if os.environ.pop("PYTHONDONTWRITEBYTECODE", None):  # an installation has its bytecode
            os.environ["PYTHONPYCACHEPREFIX"] = f"{data}/bytecode"
        os.environ["DATABASE_URL"] = ""
        if postgresql is None:
            yield
            return
        with _postgresql(postgresql) as os.environ["DATABASE_URL"]:
            yield

"""The `guidepost` command, as real processes. Every connection goes to 127.0.0.1."""

import http.client
import io
import os
import pty
import re
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import closing, contextmanager
from http.cookies import SimpleCookie
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlencode, urlsplit

import pytest

from guidepost import cli
from guidepost.hosting import datadir, network, server
from tests import ROOT

GUIDEPOST = [shutil.which("guidepost", path=Path(sys.executable).parent)]
MANAGE = [sys.executable, str(ROOT / "manage.py")]
PATIENCE = 60


def environment(data, **extra):
    kept = {k: v for k, v in os.environ.items() if not k.startswith(("GUIDEPOST_", "DJANGO_"))}
    kept.pop("PYTHONUNBUFFERED", None)  # the links must show without it
    return kept | {"GUIDEPOST_DATA": str(data)} | extra


def run(data, *args, program=GUIDEPOST, **extra):
    return subprocess.run(
        [*program, *args], env=environment(data, **extra), capture_output=True, text=True, timeout=PATIENCE
    )


@contextmanager
def running(data, *args, terminal=False, count=2, **extra):
    """Yields the server's first lines. It must then stop at Ctrl+C, having printed nothing more."""
    ours, theirs = pty.openpty() if terminal else os.pipe()
    process = subprocess.Popen(
        [*GUIDEPOST, *args, "--port", "0"],
        env=environment(data, **extra),
        stdout=theirs,
        stderr=subprocess.PIPE,
        text=True,
    )
    os.close(theirs)
    with process, os.fdopen(ours) as output:
        try:
            lines = [output.readline().strip() for _ in range(count)]
            assert all(lines), process.stderr.read()
            yield lines
            process.send_signal(signal.SIGINT)
            assert (process.communicate(timeout=PATIENCE)[1], process.returncode) == ("", 0)
            assert terminal or output.read() == ""
        finally:
            process.kill()


def url_in(line):
    return urlsplit(re.search(r"http://\S+", line)[0])


class Browser:
    def __init__(self, port, host="127.0.0.1"):
        self.port, self.host, self.cookies = port, host, SimpleCookie()

    def open(self, path, data=None):
        cookies = "; ".join(f"{name}={cookie.value}" for name, cookie in self.cookies.items())
        headers = {"Host": f"{self.host}:{self.port}", "Cookie": cookies}
        headers["Content-Type"] = "application/x-www-form-urlencoded"
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)) as connection:
            connection.request("POST" if data else "GET", path, data and urlencode(data), headers)
            response = connection.getresponse()
            text = response.read().decode()
        for cookie in response.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        if response.status == 302:
            return self.open(response.headers["Location"])
        return SimpleNamespace(status=response.status, path=path, text=text, headers=response.headers)


def contents(directory):
    return {file.name: file.read_bytes() for file in directory.iterdir() if file.is_file()}


def test_serve_from_an_empty_directory_to_an_admin_and_real_data(tmp_path):
    data = tmp_path / "new" / "data"
    with running(data, "serve", terminal=True, GUIDEPOST_DEBUG="True") as (greeting, invitation):
        assert str(data) in greeting
        link = url_in(invitation)
        assert link.hostname == "127.0.0.1"
        browser = Browser(link.port)
        assert browser.open("/healthz").status == 200
        for page in ("/", "/admin/login/"):
            style = re.search(r'href="(/static/[^"]+\.css)"', browser.open(page).text)[1]
            assert browser.open(style).headers["Content-Type"].startswith("text/css")
        assert "Nothing here" in browser.open("/nowhere/").text  # and not Django's debug page

        spare = url_in(run(data, "admin-link", "--port", str(link.port)).stdout)
        assert (spare.port, browser.open(spare.path).status) == (link.port, 200)
        account = {"username": "ada", "password1": "seven dry wells", "password2": "seven dry wells"}
        browser.open(link.path, account | {"csrfmiddlewaretoken": browser.cookies["guidepost_csrf"].value})
        assert browser.open("/admin/").path == "/admin/"
        assert (browser.open(link.path).status, browser.open(spare.path).status) == (404, 404)
        assert set(browser.cookies) == {"guidepost_csrf", "guidepost_session"}
    assert (data / "secret-key").stat().st_mode & 0o077 == 0

    refused = run(data, "admin-link")
    assert (refused.returncode, refused.stdout) == (1, "")
    assert "An admin exists already" in refused.stderr

    before = contents(data)
    refused = run(data, "demo", "--port", "0")
    assert (refused.returncode, refused.stdout) == (1, "")
    assert "holds real data" in refused.stderr
    assert contents(data) == before


def test_demo_prints_three_links_that_work_again_next_time_and_never_under_serve(tmp_path):
    with running(tmp_path, "demo", count=3) as said:
        *lines, play = said
        assert play.startswith("Play now: http://127.0.0.1:")
        assert "Pick your hero" in Browser(url_in(play).port).open(url_in(play).path).text
        assert re.fullmatch(
            r"Guide: http://127\.0\.0\.1:\S+\nPlayer: http://127\.0\.0\.1:\S+", "\n".join(lines)
        )
        links = [url_in(line) for line in lines]
        for link, guides in zip(links, (True, False), strict=True):
            browser = Browser(link.port)
            page = browser.open(link.path)
            assert "The Salt Road" in page.text
            assert ("Campaign settings" in page.text) == guides
            assert browser.open("/admin/").path.startswith("/admin/login/")
            assert set(browser.cookies) == {"guidepost_demo_csrf", "guidepost_demo_session"}

    addresses = network.addresses()
    with running(tmp_path, "demo", "--lan", count=4 + (len(addresses) > 1)) as said:
        lines, (warning, *offer) = said[:2], said[3:]
        assert warning.startswith("This is plain HTTP")
        assert all(address in offer[0] for address in addresses[1:])
        assert [url_in(line).path for line in lines] == [link.path for link in links]
        link = url_in(lines[0])
        assert link.hostname == next(iter(addresses), "127.0.0.1")
        phone = Browser(link.port, host=link.hostname)
        members = phone.open(link.path).path.partition("places/")[0] + "members/"
        assert phone.open("/").text.count("The Salt Road") == 1
        phone.host = "localhost"
        assert f'value="http://{link.netloc}/join/' in phone.open(members).text

    with running(tmp_path, "serve", GUIDEPOST_DEMO="True") as (greeting, hint):
        assert hint == "There is no admin yet. `guidepost admin-link` prints a link that creates one."
        browser = Browser(url_in(greeting).port)
        assert [browser.open(link.path).status for link in links] == [404, 404]


def test_a_busy_port_gets_its_fix_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        result = run(tmp_path, "demo", "--port", str(port))
    assert (result.returncode, result.stdout, contents(tmp_path)) == (1, "", {})
    assert result.stderr.startswith(f"Port {port} is in use. Pick another: add --port")


@pytest.mark.parametrize("port", ["eighty", "65536"])
def test_a_bad_port_is_named(tmp_path, port):
    result = run(tmp_path, "serve", "--port", port)
    assert result.returncode == 2
    assert f"not “{port}”" in result.stderr


def test_a_data_directory_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    result = run(tmp_path / "file" / "data", "check")
    assert result.returncode == 1
    assert result.stderr.startswith(f"Cannot keep data in {tmp_path}")


def test_a_damaged_database_is_named_and_left_alone(tmp_path):
    database = tmp_path / "guidepost.sqlite3"
    database.write_text("This is no database. " * 20)
    result = run(tmp_path, "serve", "--port", "0")
    assert result.returncode == 1
    assert result.stderr.startswith(f"Cannot use the database in {tmp_path}")
    assert database.read_text() == "This is no database. " * 20


@pytest.mark.parametrize("program", [GUIDEPOST, MANAGE], ids=["guidepost", "manage.py"])
def test_djangos_commands_pass_through(tmp_path, program):
    result = run(tmp_path, "diffsettings", program=program)
    assert result.returncode == 0
    assert str(tmp_path / "guidepost.sqlite3") in result.stdout


def test_a_terminal_that_lacks_a_letter_gets_its_code(monkeypatch):
    terminal = io.TextIOWrapper(io.BytesIO(), "ascii", write_through=True)
    monkeypatch.setattr(sys, "stdout", terminal)
    monkeypatch.setattr("guidepost.commands.import_.run", lambda args: print("Zoë") or 0)
    assert cli.main(["import", "hero.json"]) == 0
    assert terminal.buffer.getvalue().strip() == rb"Zo\xeb"


def test_the_rival_rules_package_is_detected(tmp_path):
    (tmp_path / "rules-3.5.dist-info").mkdir()
    (tmp_path / "rules-3.5.dist-info" / "METADATA").write_text("Name: rules\nVersion: 3.5\n")
    result = run(tmp_path / "data", "check", PYTHONPATH=str(tmp_path))
    assert result.returncode == 1
    assert "environment of its own" in result.stderr


@pytest.mark.parametrize(("lan", "address"), [(False, "127.0.0.1"), (True, "0.0.0.0")])
def test_only_lan_listens_beyond_loopback_and_replies_are_never_held_back(lan, address):
    with server._listen(0, lan=lan, command="serve") as listener:
        host, port = listener.getsockname()
        with socket.create_connection(("127.0.0.1", port)), listener.accept()[0] as accepted:
            assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
    assert host == address


def test_the_demo_has_a_data_directory_of_its_own_unless_one_is_chosen(monkeypatch):
    assert datadir.locate(demo=True) == datadir.locate(demo=False)
    monkeypatch.delenv("GUIDEPOST_DATA")
    assert (datadir.locate(demo=True).name, datadir.locate(demo=False).name) == (
        "guidepost-demo",
        "guidepost",
    )

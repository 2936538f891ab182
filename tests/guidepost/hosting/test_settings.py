import errno
import logging
import re
import socket
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.db import OperationalError

from guidepost import environment
from guidepost.logs import WithoutTokens
from tests.guidepost.hosting.hosts import Visitor
from tests.guidepost.hosting.processes import PATIENCE, ROOT

pytestmark = pytest.mark.once


def test_the_public_url_alone_makes_the_deploy_check_clean(install):
    host = install()
    assert "Set GUIDEPOST_URL" in host.run("check", "--deploy")
    said = host.run("check", "--deploy", "--fail-level", "WARNING", GUIDEPOST_URL="https://table.example.org")
    assert "no issues" in said


@pytest.mark.parametrize(
    ("given", "origin"),
    [
        (" HTTPS://Table.Example.org:443/ ", "https://table.example.org"),
        ("https://würfel.example:8443", "https://xn--wrfel-kva.example:8443"),
        ("http://[::1]:8000", "http://[::1]:8000"),
        *(
            (bad, "")
            for bad in (
                "table.example.org",
                "https://x.org/play",
                "https://x.org:port",
                "https://",
                "https://*",
            )
        ),
    ],
)
def test_the_public_url_is_read_as_a_browser_would_write_it(monkeypatch, given, origin):
    monkeypatch.setenv("GUIDEPOST_URL", given)
    reader = environment.Environment()
    assert (reader.origin("GUIDEPOST_URL", ""), len(reader.mistakes)) == (origin, 0 if origin else 1)


def test_every_bad_setting_is_named_with_its_fix_and_no_password_is_shown(install):
    bad = {
        "GUIDEPOST_URL": "table.example.org",
        "GUIDEPOST_SIGN_UP": "invite",
        "GUIDEPOST_PROXIES": "nginx",
        "GUIDEPOST_CROWD": "many",
        "GUIDEPOST_QUOTA": "2 GB",
        "GUIDEPOST_LAN_ORIGIN": "192.168.1.20",
        "GUIDEPOST_SMTP": "mail://ada:hunter2@127.0.0.1",
        "GUIDEPOST_UPLOADS": "/nowhere/uploads",
    }
    host = install(**bad, GUIDEPOST_SECRET_KEY="short")
    checked, served = host.refusal("check"), host.refusal("serve", "--port", "0")
    assert checked.count("HINT") == len(served.splitlines()) == len(bad) + 1
    assert [name for name in bad if name not in served] == []
    assert "hunter2" not in checked + served


def test_a_database_url_that_cannot_be_used_is_explained(install, monkeypatch):
    with socket.socket() as held:  # bound, so that it is ours, but not listening
        held.bind(("127.0.0.1", 0))
        url = f"postgresql://ada:hunter2@127.0.0.1:{held.getsockname()[1]}/table"
        said = install(DATABASE_URL=url).refusal("serve", "--port", "0")
    assert said.startswith("Cannot use the PostgreSQL database “table”")
    assert ("refused" in said, "hunter2" in said) == (True, False)
    with pytest.raises(SystemExit, match="Write postgresql://"):
        environment.postgresql("mysql://ada@127.0.0.1/table")
    monkeypatch.setattr("importlib.util.find_spec", lambda name: None)
    with pytest.raises(SystemExit, match=r"pip install \"\.\[postgres\]\""):
        environment.postgresql(url)


def test_forwarded_addresses_are_believed_only_from_a_proxy(install):
    host = install(GUIDEPOST_CROWD="10")
    for name, settings, last in (("a", {"GUIDEPOST_PROXIES": "127.0.0.1"}, 404), ("b", {}, 429)):
        visitor = Visitor(host.serve(**settings))
        replies = [visitor.get(f"/join/{name}{n}/", **{"X-Forwarded-For": f"192.0.2.{n}"}) for n in range(11)]
        assert replies[-1].status == last


def test_email_goes_to_the_mail_server_that_is_set(install):
    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor() as pool:
        listener.settimeout(PATIENCE)

        def mail_server():
            with listener.accept()[0] as line, line.makefile("rb") as lines:
                line.sendall(b"220 ready\r\n")
                heard, in_letter = b"", False
                for said in lines:
                    heard += said
                    if not in_letter or said == b".\r\n":
                        in_letter = said.lower() == b"data\r\n"
                        line.sendall(
                            b"354 go on\r\n"
                            if in_letter
                            else b"221 bye\r\n"
                            if b"quit" in said.lower()
                            else b"250 ok\r\n"
                        )
                return heard.decode()

        host = install(
            GUIDEPOST_SMTP=f"smtp://127.0.0.1:{listener.getsockname()[1]}",
            GUIDEPOST_EMAIL_FROM="table@example.org",
        )
        host.seat()
        host.sql("UPDATE campaigns_user SET email = 'ada@example.org' WHERE id = 1")
        visitor, heard = Visitor(host.serve()), pool.submit(mail_server)
        assert visitor.post("/password/forgot/", who="ada@example.org").headers["HX-Redirect"]
        assert "From: table@example.org" in heard.result()
        assert "Choose a new password" in visitor.get(re.search(r"/reset/\S+", heard.result())[0]).text


def test_a_crash_on_a_page_with_a_token_is_logged_without_it(cast, client, caplog, monkeypatch):
    token = cast.campaign.invites.create().token

    def crash(*args, **kwargs):
        raise ValueError(f"{token} and ?next=%2Fsetup%2FIkFCQ0RFRkdIIg%3A1vAbCd%3Aab_c-d")

    monkeypatch.setattr("campaigns.middleware.patch_vary_headers", crash)
    client.raise_request_exception = False
    assert client.get(f"/join/{token}/").status_code == 500
    (handler,) = [each for each in logging.getLogger().handlers if isinstance(each.formatter, WithoutTokens)]
    logged = handler.format(caplog.records[0])
    assert "Internal Server Error: /join/[token]/" in logged
    assert "ValueError: [token] and ?next=%2Fsetup%2F[token]" in logged
    assert token not in logged
    assert __file__ in logged


def full_sqlite():
    with closing(sqlite3.connect(":memory:")) as line:
        try:
            line.executescript("PRAGMA max_page_count=1; CREATE TABLE t (x)")
        except sqlite3.OperationalError as error:
            raise OperationalError from error


def full_folder():
    raise OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.parametrize("fail", [full_sqlite, full_folder])
def test_a_full_disk_is_called_that(cast, monkeypatch, fail):
    monkeypatch.setattr("campaigns.loot.ledger.record", lambda *args: fail())
    cast.owner.client.raise_request_exception = False
    response = cast.owner.send("damage", target=cast.bram, amount=4)
    assert (response.status_code, "disk is full" in response.text, cast.hero(cast.bram).hp) == (503, True, 23)


@pytest.mark.parametrize(
    ("given", "mode"),
    [
        ({}, "open"),
        ({"GUIDEPOST_URL": "https://table.example.org"}, "invitation"),
        ({"GUIDEPOST_URL": "https://table.example.org", "GUIDEPOST_SIGN_UP": "open"}, "open"),
    ],
)
def test_with_a_public_address_strangers_cannot_sign_up_unless_that_is_asked_for(install, given, mode):
    assert f"SIGN_UP = '{mode}'" in install(**given).run("diffsettings")


@pytest.mark.parametrize(
    ("given", "scheme", "port"),
    [
        ("smtp://ada:hunter2@mail.example.org", "smtp+tls", 25),
        ("smtp://ada:hunter2@127.0.0.1.example.org:587", "smtp+tls", 587),
        ("smtp://ada:hunter2@192.0.2.1", "smtp+tls", 25),
        ("smtp+ssl://ada:hunter2@mail.example.org", "smtp+ssl", 465),
        ("smtp://mail.example.org", "smtp", 25),
        *((f"smtp://ada:hunter2@{host}", "smtp", 25) for host in ("LocalHost", "127.0.0.1", "[::1]")),
    ],
)
def test_a_mail_password_goes_in_the_clear_only_to_this_machine(monkeypatch, given, scheme, port):
    monkeypatch.setenv("GUIDEPOST_SMTP", given)
    assert environment.Environment().smtp()[0:3:2] == (scheme, port)


def test_the_service_has_a_home_that_it_can_look_into():
    """libpq looks there for a client certificate, and gives TLS up if it is barred."""
    lines = (ROOT / "deploy" / "guidepost.service").read_text().splitlines()
    assert {"StateDirectory=guidepost", "Environment=HOME=/var/lib/guidepost", "ProtectHome=tmpfs"} <= set(
        lines
    )

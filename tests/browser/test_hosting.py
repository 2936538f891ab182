"""deploy/nginx.conf with TLS and sockets, and the CSP on the admin's and the account's pages."""

import http.client
import re
import shutil
import socket
import ssl
import subprocess
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.hands import menu, press
from tests.factories import PASSWORD
from tests.guidepost.hosting.cluster import free_port
from tests.guidepost.hosting.hosts import Host
from tests.guidepost.hosting.processes import ROOT, eventually

pytestmark = pytest.mark.once


class Nginx:
    """The shipped configuration, with only its names, ports and paths changed."""

    def __init__(self, folder):
        self.folder, self.secure, self.plain = folder, free_port(), free_port()
        self.url = f"https://localhost:{self.secure}"
        request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=DNS:localhost"
        files = "-keyout privkey.pem -out fullchain.pem"
        subprocess.run(
            ["openssl", *request.split(), *files.split()], cwd=folder, check=True, capture_output=True
        )
        self.trust = ssl.create_default_context(cafile=folder / "fullchain.pem")

    def start(self, program, port):
        site = re.sub(r".*\[::\].*\n", "", (ROOT / "deploy" / "nginx.conf").read_text())
        for old, new in {
            "/etc/letsencrypt/live/table.example.org": self.folder,
            "/var/log/nginx": self.folder,
            "table.example.org": "localhost",
            "127.0.0.1:8000": f"127.0.0.1:{port}",
            "listen 443": f"listen 127.0.0.1:{self.secure}",
            "listen 80": f"listen 127.0.0.1:{self.plain}",
        }.items():
            site = site.replace(old, str(new))
        spill = "".join(
            f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        main = "daemon off; master_process off; pid nginx.pid; error_log main.log; events {}"
        (self.folder / "nginx.conf").write_text(f"{main} http {{ access_log off; {spill}\n{site} }}")
        self.process = subprocess.Popen([program, "-p", self.folder, "-c", "nginx.conf", "-e", "main.log"])
        eventually(self.listening)

    def listening(self):
        assert self.process.poll() is None, (self.folder / "main.log").read_text()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.plain)) == 0

    def get(self, path, source="127.0.0.1", **headers):
        line = http.client.HTTPSConnection(
            "localhost", self.secure, context=self.trust, source_address=(source, 0)
        )
        with closing(line):
            line.request("GET", path, headers=headers)
            return line.getresponse()


@pytest.fixture
def site(chromium, tmp_path):
    program = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
    if not (program and shutil.which("openssl")):
        pytest.skip("needs nginx and openssl")
    nginx = Nginx(tmp_path)
    nginx.host = Host(tmp_path / "data", GUIDEPOST_URL=nginx.url, GUIDEPOST_CROWD="10")
    nginx.host.seat()
    nginx.server = nginx.host.serve()
    try:
        nginx.start(program, nginx.server.port)
        yield nginx
    finally:
        nginx.server.kill()
        nginx.process.terminate()
        nginx.process.wait()


def test_behind_nginx_a_guest_joins_over_tls_and_is_pushed_to_and_no_log_holds_the_token(site, visit):
    scene = site.host.scene
    fight = f"{site.url}/campaigns/{scene.campaign}/fights/{scene.fight}/"
    phone = visit(f"{site.url}/sign-in/?next=/join/{scene.invite}/", phone=True, ignore_https_errors=True)
    phone.goto(f"{site.url}/join/{scene.invite}/")
    phone.get_by_label("Your name").fill("Kit")
    press(phone, "Join")
    phone.goto(fight)
    expect(phone.locator("body")).to_have_attribute("data-live", "pushed")
    assert {cookie["secure"] for cookie in phone.context.cookies()} == {True}
    proxied = {"X-Forwarded-Proto": "https", "Origin": site.url}
    hurt = site.server.as_("guide").post("do/damage/", proxied, target=scene.bram, amount=4)
    assert hurt.status == 200
    expect(phone.get_by_text("19 / 23").first).to_be_attached()
    phone.close()

    headers = site.get("/").headers
    assert (headers["Strict-Transport-Security"], headers["Referrer-Policy"]) == (
        "max-age=31536000",
        "same-origin",
    )
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert f"{site.url}/setup/" in site.host.run("admin-link")
    assert site.get("/", Host="elsewhere.example").status == 400
    assert site.server.as_("guide").get("/sign-in/").headers["Location"] == f"{site.url}/sign-in/"
    upgrade = {"Upgrade": "websocket", "Connection": "Upgrade", "Sec-WebSocket-Version": "13"}
    upgrade |= {"Sec-WebSocket-Key": "A" * 22 + "==", "Cookie": site.server.as_("guide").cookie}
    origins = (site.url, "https://elsewhere.example", site.url.replace("https", "http"))
    opened = [site.get(f"/live/campaigns/{scene.campaign}/", Origin=each, **upgrade) for each in origins]
    assert [each.status for each in opened] == [101, 403, 403]

    guesses = [
        site.get(f"/join/guess{n}/", "127.0.0.2", **{"X-Forwarded-For": f"192.0.2.{n}"}) for n in range(11)
    ]
    assert (guesses[-1].status, site.get("/join/guess/", "127.0.0.3").status) == (429, 404)

    logs = site.server.kill()
    assert site.get(f"/join/{scene.invite}/").status == 502
    site.get("/healthz")  # by which time that one is logged
    logs += "".join(file.read_text() for file in site.folder.glob("*.log"))
    assert ("POST /join 302" in logs, "GET /join 502" in logs, scene.invite in logs) == (True, True, False)


@pytest.fixture
def plain(chromium, tmp_path):
    """Without TLS, as Chromium caches nothing from a site whose certificate it does not trust."""
    host = Host(tmp_path)
    host.seat()
    server = host.serve()
    yield server
    server.kill()


def test_no_page_of_the_admin_or_the_account_breaks_the_csp(plain, visit):
    url = f"http://127.0.0.1:{plain.port}"
    laptop = visit(re.search(r"http://\S+", plain.host.run("admin-link", "--port", plain.port))[0])
    laptop.get_by_label("Username").fill("ada")
    for field in laptop.locator("[type=password]").all():
        field.fill(PASSWORD)
    press(laptop, "Create it")
    menu(laptop, "Account", "Your account")
    press(laptop, "Add email address")
    laptop.goto(f"{url}/admin/")
    for listing in laptop.locator("#content-main th a").evaluate_all("links => links.map(link => link.href)"):
        laptop.goto(listing)
        for page in laptop.evaluate(
            """['#result_list tbody th a', '.object-tools .addlink'].flatMap(
                selector => document.querySelector(selector)?.href ?? [])"""
        ):
            laptop.goto(page)
    laptop.goto(f"{url}/admin/campaigns/campaign/1/change/")
    laptop.locator("#memberships-group .add-row a").click()
    laptop.locator("#memberships-group .select2:visible").last.click()
    expect(laptop.locator(".select2-results").get_by_text("ada")).to_be_visible()
    laptop.goto(f"{url}/admin/campaigns/campaign/1/delete/")
    assert visit.errors == []

    laptop.evaluate(
        "document.body.append(Object.assign(document.createElement('script'), {text: 'ran = 1'}))"
    )
    assert laptop.evaluate("window.ran") is None
    assert "inline script" in visit.errors.pop()

import os
import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.hands import PATIENCE
from tests.guidepost.hosting import hosts, processes

ROOT = processes.ROOT
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
CSP = re.compile("Content.Security.Policy")  # in the console, where Chromium reports each violation
# Or a slow machine would turn a drag into a long press. A test of those sets the time itself.
NO_LONG_PRESS = """
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(":root { --long-press: 1000000 }");
    document.adoptedStyleSheets = [sheet];
"""
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # Each of these saves CPU time, and no page can tell.
    "--disable-gpu",
    "--disable-site-isolation-trials",
    "--enable-features=RenderDocument:level/crashed-frame",
    "--js-flags=--single-threaded-gc --no-flush-bytecode",
]


# Playwright keeps an event loop running, in which Django refuses to query: so it stops with this package.
@pytest.fixture(scope="package")
def chromium():
    # The headless shell does the same work for half the CPU time.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
    path = os.environ.get("GUIDEPOST_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    if not path:
        pytest.skip("browser tests need Chromium: put it on PATH, or name it in GUIDEPOST_CHROMIUM")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


class Server:
    """`guidepost serve` or `demo`, on the kind of database that the suite runs on."""

    def __init__(self, command, data, sample="plain_demo"):
        self.command, self.data, self.port = command, data, 0
        self.host = hosts.Host(data, os.environ.get("TEST_DATABASE_URL", ""))
        self.host.start_from(sample if command == "demo" else "migrate")
        self.env = self.host.env
        self.start()

    def start(self):
        self.process = hosts.Server(self.host, "tests.browser.seeded", self.command, "--port", self.port)
        self.port, self.errors = self.process.port, self.process.errors
        self.url = f"http://127.0.0.1:{self.port}"
        self.links = dict(re.findall(r"(Guide|Player): (\S+)", self.process.stdout))

    def kill(self):
        log = self.process.kill()
        assert "Traceback" not in log, log


def served(*args):
    server = Server(*args)
    yield server
    server.kill()


@pytest.fixture
def server(chromium, tmp_path):
    yield from served("serve", tmp_path)


@pytest.fixture
def demo(chromium, tmp_path):
    yield from served("demo", tmp_path)


@pytest.fixture
def visit(chromium):
    """Opens a URL in a browser of its own. A script error or a CSP violation on any page fails the test."""
    contexts, errors = [], []

    def open_page(url, phone=False, before=None, **options):
        options = {"reduced_motion": "reduce"} | options
        context = chromium.new_context(**PHONE if phone else LAPTOP, **options)
        context.set_default_timeout(PATIENCE)
        context.on("weberror", lambda each: errors.append((each.page, each.error.message, each.error.stack)))
        context.on("console", lambda said: CSP.search(said.text) and errors.append(said.text))
        context.add_init_script(NO_LONG_PRESS)
        contexts.append(context)
        page = context.new_page()
        if before:
            before(page)
        page.goto(url)
        return page

    open_page.errors = errors
    yield open_page
    for context in contexts:
        context.close()
    assert not errors

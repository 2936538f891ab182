import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import Page, expect, sync_playwright

from tests.hosting.cluster import new_database

ROOT = Path(__file__).parents[2]
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PATIENCE = 15_000
CSP = re.compile("Content.Security.Policy")  # in the console, where Chromium reports each violation
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker("browser")


@pytest.fixture(autouse=True)
def _wait_without_eval(monkeypatch):
    """Playwright polls a bare expression with `eval`, which the CSP forbids. A function it compiles once."""
    wait = Page.wait_for_function

    def wait_for_function(page, script, **options):
        is_function = re.match(r"\s*(async\s*)?(function\b|(\w+|\([^()]*\))\s*=>)", script)
        return wait(page, script if is_function else f"() => ({script})", **options)

    monkeypatch.setattr(Page, "wait_for_function", wait_for_function)


# Playwright keeps an event loop running, in which Django refuses to query: so it stops with this package.
@pytest.fixture(scope="package")
def chromium():
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    path = os.environ.get("GUIDEPOST_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    if not path:
        pytest.skip("browser tests need Chromium: put it on PATH, or name it in GUIDEPOST_CHROMIUM")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


class Server:
    """The real server, in a process of its own."""

    def __init__(self, command, data):
        self.command, self.data, self.port = command, data, 0
        self.errors = data / "stderr.txt"
        postgresql = os.environ.get("TEST_DATABASE_URL")
        self.env = {"DATABASE_URL": new_database(postgresql)} if postgresql else {}
        self.start()

    def start(self):
        env = os.environ | {"GUIDEPOST_DATA": str(self.data), "DJANGO_SETTINGS_MODULE": "guidepost.settings"}
        with self.errors.open("a") as errors:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "tests.browser.seeded", self.command, "--port", str(self.port)],
                cwd=ROOT,
                env=env | self.env,
                stdout=subprocess.PIPE,
                stderr=errors,
                text=True,
            )
        said = self.process.stdout.readline() + self.process.stdout.readline()
        assert "http" in said, self.errors.read_text()
        self.url, self.port = re.search(r"(http://127.0.0.1:(\d+))", said).groups()
        self.links = dict(re.findall(r"(Guide|Player): (\S+)", said))

    def kill(self):
        self.process.kill()
        self.process.communicate()


def served(command, data):
    server = Server(command, data)
    try:
        yield server
    finally:
        server.kill()
    assert "Traceback" not in server.errors.read_text(), server.errors.read_text()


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
        context = chromium.new_context(**PHONE if phone else LAPTOP, reduced_motion="reduce", **options)
        context.set_default_timeout(PATIENCE)
        context.on(
            "weberror", lambda error: errors.append(f"{error.page and error.page.url}: {error.error.stack}")
        )
        context.on("console", lambda said: CSP.search(said.text) and errors.append(said.text))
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

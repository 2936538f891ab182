"""Firefox and WebKit, each through the WebDriver protocol that it speaks.

Playwright drives only its own builds of them, and Selenium needs geckodriver, which Debian lacks.
"""

import json
import os
import re
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress
from http.client import HTTPConnection

import pytest
from websockets.sync.client import connect

PATIENCE = 30  # seconds
# Firefox's own calls home are off under automation. These keep it to few processes.
FIREFOX_PREFERENCES = """
user_pref("fission.autostart", false);
user_pref("dom.ipc.processPrelaunch.enabled", false);
"""


class DriverError(Exception):
    pass


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"needs {names[0]} on PATH")


@contextmanager
def running(*command, log, **environment):
    with log.open("w") as output:
        process = subprocess.Popen(command, stdout=output, stderr=output, env=os.environ | environment)
    try:
        yield
    finally:
        process.terminate()
        try:
            process.wait(10)
        except subprocess.TimeoutExpired:
            process.kill()


def eventually(attempt, failure):
    """Its first true result."""
    deadline, last = time.monotonic() + PATIENCE, None
    while time.monotonic() < deadline:
        try:
            if result := attempt():
                return result
        except (DriverError, ConnectionRefusedError) as error:  # still starting, or between two pages
            last = error
        time.sleep(0.05)
    raise AssertionError(failure()) from last


def logged(log, pattern):
    return eventually(lambda: re.search(pattern, log.read_text(), re.MULTILINE), log.read_text)[1]


class FirefoxWindow:
    """WebDriver BiDi."""

    def __init__(self, connection, width, height):
        self.connection = connection
        person = ask(connection, "browser.createUserContext")
        self.context = ask(connection, "browsingContext.create", type="window", **person)["context"]
        self.send("browsingContext.setViewport", viewport={"width": width, "height": height})

    def send(self, method, **params):
        return ask(self.connection, method, context=self.context, **params)

    def go(self, url):
        self.send("browsingContext.navigate", url=url, wait="complete")

    def evaluate(self, expression):
        script = {"expression": f"JSON.stringify(({expression}) ?? null)", "awaitPromise": False}
        reply = ask(self.connection, "script.evaluate", target={"context": self.context}, **script)
        if reply["type"] != "success":
            raise DriverError(reply["exceptionDetails"]["text"])
        return json.loads(reply["result"]["value"])

    def perform(self, source):
        self.send("input.performActions", actions=[source])


def ask(connection, method, **params):
    connection.send(json.dumps({"id": 1, "method": method, "params": params}))
    reply = json.loads(connection.recv(PATIENCE))
    if reply["type"] == "error":
        raise DriverError(reply["message"])
    return reply["result"]


@contextmanager
def firefox(folder):
    """Yields what opens a window, with cookies of its own."""
    (folder / "user.js").write_text(FIREFOX_PREFERENCES)
    log = folder / "firefox.log"
    command = (
        program("firefox-esr", "firefox"),
        "--headless",
        "--profile",
        folder,
        "--remote-debugging-port=0",
    )
    with running(*command, log=log, HOME=str(folder)):
        address = logged(log, r"BiDi listening on (\S+)\n")
        with connect(f"{address}/session", proxy=None, ping_interval=None, max_size=None) as connection:
            ask(connection, "session.new", capabilities={})
            yield lambda width, height: FirefoxWindow(connection, width, height)


class WebKitWindow:
    """Classic WebDriver, where a driver has one session."""

    def __init__(self, port, width, height):
        self.port, self.path = port, "/session"
        session = eventually(lambda: self.send("", capabilities={}), lambda: "WebKit did not start")
        self.path += f"/{session['sessionId']}"
        self.send("/window/rect", width=width, height=height)

    def send(self, command, method="POST", **body):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        connection.request(method, self.path + command, json.dumps(body))
        with connection.getresponse() as response:
            value = json.load(response)["value"]
        connection.close()
        if response.status != 200:
            raise DriverError(value)
        return value

    def go(self, url):
        self.send("/url", url=url)

    def evaluate(self, expression):
        return self.send("/execute/sync", script=f"return ({expression})", args=[])

    def perform(self, source):
        self.send("/actions", actions=[source])

    def close(self):
        with suppress(DriverError):  # it has crashed, which the test has said
            self.send("", "DELETE")


@contextmanager
def webkit(folder):
    """Yields what opens a window, with cookies of its own."""
    driver, log = program("WebKitWebDriver"), folder / "screen.log"
    with ExitStack() as stack:
        stack.enter_context(
            running(program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24", log=log)
        )
        display = ":" + logged(log, r"^(\d+)\n")
        environment = {"DISPLAY": display, "HOME": str(folder)}

        def open_window(width, height):
            with socket.create_server(("127.0.0.1", 0)) as free:
                port = free.getsockname()[1]
            stack.enter_context(running(driver, f"--port={port}", log=folder / f"{port}.log", **environment))
            window = WebKitWindow(port, width, height)
            stack.callback(window.close)
            return window

        yield open_window

"""A round of the sample fight in Firefox and in WebKit, with a real pointer and real keys."""

import json

import pytest

from tests.browser import engines
from tests.browser.conftest import served
from tests.browser.hands import IDLE

pytestmark = pytest.mark.once

# The middle of the first such control, once it is at rest and nothing covers it.
FIND = """((selector, words) => {
    const name = (each) => (each.getAttribute("aria-label") ?? each.textContent).trim();
    const found = [...document.querySelectorAll(selector)].find(
        (each) => name(each).startsWith(words) && each.getClientRects().length);
    if (!found || found.closest("[data-moved]")) return null;
    found.scrollIntoView({ block: "nearest", inline: "nearest" });
    const box = found.getBoundingClientRect();
    const [x, y] = [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)];
    const isStill = found.lastPlace === `${x},${y}`;
    found.lastPlace = `${x},${y}`;
    const isClear = (found.closest("#map") ?? found).contains(document.elementFromPoint(x, y));
    return isStill && isClear ? { x, y } : null;
})"""
LISTEN = """window.isHeard ??= ["error", "unhandledrejection", "securitypolicyviolation"].map((kind) =>
    addEventListener(kind, (event) => sessionStorage.faults = `${event.message ?? event.reason ?? kind}`))"""
REVISION = "Number(document.getElementById('page').dataset.revision)"


class Person:
    def __init__(self, window, link):
        self.window, self.evaluate = window, window.evaluate
        window.go(link)
        self.settle()

    def until(self, expression):
        def failure():
            return f"Never came to {expression[-200:]}, with {self.evaluate('document.body.innerText')!r}"

        return engines.eventually(lambda: self.evaluate(expression), failure)

    def settle(self):
        self.until(f"document.body.dataset.live === 'pushed' && {IDLE}")
        self.evaluate(LISTEN)

    def sees(self, words, within="body"):
        self.until(f"document.querySelector({json.dumps(within)})?.textContent.includes({json.dumps(words)})")

    def press(self, words, among="a, button"):
        place = self.until(f"{FIND}({json.dumps(among)}, {json.dumps(words)})")
        steps = [{"type": "pointerMove", **place}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.window.perform({"type": "pointer", "id": "mouse", "actions": steps})
        self.settle()

    def tab(self, name):
        self.press(name, ".tab")
        self.sees(name, ".tab[aria-current]")
        self.settle()

    def type(self, text):
        steps = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self.window.perform({"type": "key", "id": "keyboard", "actions": steps})


def play_out(deed, *people):
    """Does it, and gives the plain answer to each question that follows, until all pages agree."""
    while deed:
        before = max(each.evaluate(REVISION) for each in people)
        person, *control = deed
        person.press(*control)
        latest = person.until(f"{REVISION} > {before} && {IDLE} && {REVISION}")
        for each in people:
            each.until(f"{REVISION} >= {latest} && {IDLE}")
        asked = [each for each in people if each.evaluate("!!document.querySelector('.question')")]
        deed = asked and (asked[0], "", ".question .button.primary")


@pytest.fixture
def demo(tmp_path):
    yield from served("demo", tmp_path)


@pytest.fixture(params=[engines.firefox, engines.webkit])
def open_window(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("browser")) as opener:
        yield opener


def test_a_round_of_the_sample_fight(demo, open_window):
    guide = Person(open_window(1366, 768), demo.links["Guide"])
    wren = Person(open_window(390, 844), demo.links["Player"])
    for person in (guide, wren):
        person.tab("Fight")
        assert person.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(23, 18, 15)"
        assert person.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert person.evaluate("document.getElementById('map-window').clientHeight > innerHeight / 3")
        person.until("[...document.fonts].some((f) => f.status === 'loaded' && /Fantasy/.test(f.family))")
    widths = guide.evaluate("[...document.querySelectorAll('#map text')].map((each) => each.getBBox().width)")
    assert min(widths) > 0

    wren.press("", "#map .token:not(.hero)")
    wren.sees("Attack", "#plan h2")
    play_out((wren, "", "#plan .button.primary"), wren, guide)
    guide.until("/Wren (hits|misses)/.test(document.getElementById('log').textContent)")

    play_out((guide, "End the phase"), wren, guide)
    guide.press("Propose the enemy phase")
    play_out((guide, "Send"), wren, guide)
    for person in (guide, wren):
        person.sees("Evasion", "#log")

    wren.press("Dice", ".tab")
    play_out((wren, "", "#dialog .form-foot button"), wren, guide)
    wren.until("!document.getElementById('dialog').open")

    wren.tab("My hero")
    wren.press("", "#vitals .explained.number")
    wren.sees("Total", "#explanation[open]")
    wren.press("Close", "#explanation button")
    wren.press("", ".amount [name=amount]")
    wren.type("2")
    play_out((wren, "Damage", ".amount button"), wren, guide)
    guide.sees("Wren takes 2", "#log")
    assert [person.evaluate("sessionStorage.faults") for person in (guide, wren)] == [None, None]

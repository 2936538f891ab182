"""A long press, the Guide's call, the ruler and Show now, between a laptop and a phone."""

from itertools import product

import pytest
from playwright.sync_api import expect

from rules.ground.grid import distance
from tests.browser.hands import drag, in_step, point, press, revision, tab, until

pytestmark = pytest.mark.once

# A ping soon fades, so they are noted as they come.
NOTE_PINGS = """() => {
    window.pinged = [];
    const note = ({ addedNodes }) => addedNodes.forEach((each) => pinged.push(each.textContent));
    const layer = document.getElementById("map-pointing");
    new MutationObserver((changes) => changes.forEach(note)).observe(layer, { childList: true });
}"""
COUNT = """async (pairs) => {
    const { distance } = await import("/static/js/ruler.js");
    return pairs.map((pair) => distance(...pair));
}"""


def test_people_point_measure_and_are_shown_a_page(demo, visit):
    guide, wren = visit(demo.links["Guide"]), visit(demo.links["Player"], phone=True)
    for page in (guide, wren):
        tab(page, "Fight")
        until(page, "document.body.dataset.live === 'pushed'")
    in_step(guide, wren)
    before = wren.url, revision(wren)

    guide.evaluate(NOTE_PINGS)
    wren.evaluate("document.documentElement.style.setProperty('--long-press', 1)")
    finger, (x, y) = wren.context.new_cdp_session(wren), point(wren, 6, 2)  # where a tap would aim at a foe
    finger.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
    until(guide, "pinged.includes('Demo Player')")
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(guide.locator("#map-voice")).to_contain_text("Demo Player pings G3: Minion 1")

    press(guide, "Measure")
    expect(guide.locator("#map-bar")).to_be_visible()
    drag(guide, (6, 2), (2, 5))  # from a token, which stays
    expect(guide.locator("#map-ruler text")).to_have_text("4 paces")
    pairs = list(product([(0, 0), (3, 1), (2, 7), (149, 5), (5, 5)], repeat=2))
    assert guide.evaluate(COUNT, pairs) == [distance(*pair) for pair in pairs]
    press(guide, "Done")
    in_step(guide, wren)
    assert (wren.url, revision(wren)) == before

    tab(wren, "Loot")
    until(wren, "document.body.dataset.live === 'pushed'")
    guide.locator("#map").press("Shift+X")
    press(wren, "Go there")
    expect(wren.locator("#map")).to_be_visible()

    tab(guide, "Journal")
    guide.locator(".leaves a").first.click()
    title = guide.locator("#leaf h1").text_content()
    press(guide, "Show now", "#readers")
    guide.locator("#show-now .primary").click()
    expect(wren.locator("#shown .shown > h2")).to_have_text(title)
    expect(wren.locator("#shown")).to_be_visible()
    press(guide, "Take it down")
    expect(wren.locator("#shown")).to_have_count(0)
